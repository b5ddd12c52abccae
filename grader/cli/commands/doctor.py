"""`doctor`."""

import sys

import click

from grader.cli import common


@click.command()
@common.lang_option
def doctor() -> None:
    """Say which protections hold on this machine, by trying each one."""
    from grader.grading.doctor import examine
    from grader.rendering.columns import table
    from grader.sandbox.backend import Sandbox

    with Sandbox(for_many=True) as sandbox:
        examination = examine(sandbox)
    language = common.terminal_language()
    click.echo("\n".join(table([(row.verdict.say(language), row.guard.say(language)) for row in examination.rows])))
    click.echo()
    common.say(examination.summary)
    sys.exit(0 if examination.sound else common.GRADER_FAULT)

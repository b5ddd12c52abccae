"""`check`."""

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import common
from grader.rendering.formats import FORMATS, render

if TYPE_CHECKING:
    from grader.model.report import Report


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@common.exercise_option
@click.option("--format", "format_name", type=click.Choice(FORMATS), default="text", show_default=True)
@common.seed_option
@click.option("--min-score", type=click.FloatRange(0, 100), default=100, metavar="P", help="Exit with 1 below this.")
@click.option("--watch", is_flag=True, help="Check again after every save, until Ctrl-C.")
@common.config_option
@common.lang_option
def check(
    files: tuple[Path, ...],
    exercise_ids: tuple[str, ...],
    format_name: str,
    seed: int | None,
    min_score: float,
    watch: bool,
    config: Path | None,
) -> None:
    """Grade one student's work: scripts or notebooks."""
    from grader.sandbox.backend import Sandbox

    # The sandbox starts first, so that it imports NumPy while we do.
    with Sandbox(for_many=watch) as sandbox:
        course = common.open_course(config)
        from grader.grading.engine import Options
        from grader.grading.self_check import SelfCheck

        language = common.terminal_language() if format_name == "text" else common.language()
        seed = course.config.public_seed if seed is None else seed
        options = Options(seed, language, plots="always" if format_name == "html" else "never")
        self_check = SelfCheck(course, sandbox, files, exercise_ids, options)
        if watch:
            from grader.cli.watching import watch_and_show

            watch_and_show(self_check, lambda report: _write(report, format_name))
        report = self_check.run()
    _write(report, format_name)
    sys.exit(common.GRADER_FAULT if report.score is None else common.BELOW_MINIMUM if report.score < min_score else 0)


def _write(report: "Report", format_name: str) -> None:
    if format_name == "text":
        from grader.rendering import text

        columns = max(40, min(100, shutil.get_terminal_size((100, 0)).columns - 1))
        click.echo(text.render(report, common.uses_colour(), columns), nl=False)
    else:  # These are files, and UTF-8 whatever the console is.
        click.echo(render(report, format_name).encode(), nl=False)

"""`verify`, `new` and `init`."""

import os
import sys
from pathlib import Path

import click

from grader.cli import common


@click.command()
@click.argument("exercise_ids", nargs=-1, metavar="[ID]...")
@click.option("--seeds", type=click.IntRange(1, 10_000), default=20, metavar="N", help="How many seeds. Default: 20.")
@click.option("--jobs", type=click.IntRange(1, 60), metavar="N", help="How many processes. Default: one a core, to 8.")
@common.config_option
@common.lang_option
def verify(exercise_ids: tuple[str, ...], seeds: int, jobs: int | None, config: Path | None) -> None:
    """Prove an exercise sound; with no ID, every exercise of the course."""
    from grader.verifying import showing, verifier

    course = common.open_course(config)
    status = 0
    for position, exercise in enumerate(list(map(course.exercise, exercise_ids or course.exercises))):
        parts = verifier.verify(course, exercise, seeds, jobs or min(8, os.cpu_count() or 1))
        click.echo("\n" * bool(position) + showing.show(exercise.id, parts, common.terminal_language()))
        statuses = (common.WRONG_USAGE if p.is_fault else common.BELOW_MINIMUM for p in parts if p.problems)
        status = max([status, *statuses])
    sys.exit(status)

"""`grade`."""

from pathlib import Path

import click

from grader.cli import common


@click.command()
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@common.exercise_option
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The results folder.")
@common.seed_option
@common.config_option
@common.lang_option
@click.option("--jobs", type=click.IntRange(1), default=2)
def grade(
    source: Path, exercise_ids: tuple[str, ...], out: Path, seed: int | None, config: Path | None, jobs: int
) -> None:
    """Grade a class: each file in the folder is one student."""
    from grader.classroom.plain import grade_folder

    grade_folder(common.open_course(config, (source,)), exercise_ids, seed or 0, source, out, jobs)

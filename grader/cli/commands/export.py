"""`export`."""

from collections.abc import Callable
from pathlib import Path

import click

from grader.cli import common


@click.group()
def export() -> None:
    """Build what is handed out or uploaded. Without -e, it has the assigned exercises."""


def _export_options(command: Callable[..., None]) -> Callable[..., None]:
    out_option = click.option("--out", required=True, type=click.Path(path_type=Path), help="A new folder or .zip.")
    return out_option(common.exercise_option(common.config_option(common.lang_option(command))))


@export.command()
@_export_options
def student(out: Path, exercise_ids: tuple[str, ...], config: Path | None) -> None:
    """Statements, starters and a self-check, with no solution or hidden check."""
    from grader.exporting.exports import export_student, narrowed

    common.say(export_student(narrowed(common.open_course(config), exercise_ids), common.language(), out))


@export.command()
@_export_options
def github(out: Path, exercise_ids: tuple[str, ...], config: Path | None) -> None:
    """A template repository for GitHub, GitLab and Classroom 50."""
    from grader.exporting.exports import export_github, narrowed

    common.say(export_github(narrowed(common.open_course(config), exercise_ids), common.language(), out))


@export.command()
@_export_options
@common.seed_option
@click.option(
    "--points", type=click.FloatRange(0.01, 1e6), default=100, show_default=True, help="What full marks are worth."
)
@click.option(
    "--hidden-visibility",
    type=click.Choice(["after_published", "after_due_date", "hidden"]),
    default="after_published",
    show_default=True,
    help="When students see their marks for hidden checks.",
)
def gradescope(
    out: Path,
    exercise_ids: tuple[str, ...],
    config: Path | None,
    seed: int | None,
    points: float,
    hidden_visibility: str,
) -> None:
    """The autograder's zip, with hidden checks and a secret seed."""
    from grader.exporting.exports import export_gradescope, narrowed

    course = narrowed(common.open_course(config), exercise_ids)
    common.say(export_gradescope(course, common.language(), out, seed, points, hidden_visibility))

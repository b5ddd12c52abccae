"""`grade`."""

import csv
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
def grade(source: Path, exercise_ids: tuple[str, ...], out: Path, seed: int | None, config: Path | None) -> None:
    """Grade a class: each file in the folder is one student."""
    from grader.sandbox.backend import Sandbox

    with Sandbox(for_many=True) as sandbox:
        from grader.grading.engine import Grader, Options
        from grader.loading.folders import is_source
        from grader.loading.sources import read_source
        from grader.model.submission import Submission
        from grader.rendering import json

        course = common.open_course(config, (source,))
        grader, rows = Grader(course, sandbox), []
        for path in sorted(path for path in source.iterdir() if is_source(path.name)):
            submission = Submission(path.stem, (read_source(path),))
            report = grader.grade(submission, list(map(course.exercise, exercise_ids)), Options(seed or 0, hidden=True))
            (out / "students" / path.stem).mkdir(parents=True, exist_ok=True)
            (out / "students" / path.stem / "result.json").write_text(json.render(report), encoding="utf-8")
            rows.append((path.stem, report.score))
    with (out / "grades.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([("student", "score"), *rows])

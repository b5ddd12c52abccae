"""Grades a plain folder in parallel."""

import csv
import multiprocessing
from pathlib import Path

from grader.model.course import Course


def _grade_share(
    course: Course,
    ids: tuple[str, ...],
    seed: int,
    out: Path,
    paths: "multiprocessing.Queue[Path | None]",
    rows: "multiprocessing.Queue[tuple[str, float | None]]",
) -> None:
    from grader.sandbox.backend import Sandbox

    with Sandbox(for_many=True) as sandbox:
        from grader.grading.engine import Grader, Options
        from grader.loading.sources import read_source
        from grader.model.submission import Submission
        from grader.rendering import html, json
        from grader.rendering.handing_back import for_student

        grader = Grader(course, sandbox)
        for path in iter(paths.get, None):
            assert path
            options = Options(seed, hidden=True, plots="after-failure")
            report = grader.grade(Submission(path.stem, (read_source(path),)), list(map(course.exercise, ids)), options)
            (out / "students" / path.stem).mkdir(parents=True, exist_ok=True)
            (out / "students" / path.stem / "result.json").write_text(json.render(report), encoding="utf-8")
            (out / "feedback" / f"{path.stem}.html").write_text(html.render(for_student(report)), encoding="utf-8")
            rows.put((path.stem, report.score))


def grade_folder(course: Course, ids: tuple[str, ...], seed: int, source: Path, out: Path, jobs: int) -> None:
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    files = sorted(path for path in source.iterdir() if path.suffix in (".py", ".ipynb"))
    paths: multiprocessing.Queue[Path | None] = multiprocessing.Queue()
    rows: multiprocessing.Queue[tuple[str, float | None]] = multiprocessing.Queue()
    for _ in range(jobs):
        multiprocessing.Process(target=_grade_share, args=(course, ids, seed, out, paths, rows)).start()
    for path in (*files, *[None] * jobs):
        paths.put(path)
    with (out / "grades.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([("student", "score"), *sorted(rows.get(timeout=120) for _ in files)])

"""What the guards cost, and how often a right solution loses a mark."""

import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, repeat

from benchmarks.solutions import right_solutions
from benchmarks.timing import Row
from grader.grading.engine import Grader, Options
from grader.loading.course import built_in_root, find_course
from grader.model.submission import Cell, SourceFile, Submission
from grader.sandbox.backend import Sandbox

_BATCH = 2304


def _score(grader: Grader, code: str, seed: int) -> float | None:
    submission = Submission("work", (SourceFile("work.py", (Cell(None, code),)),))
    return grader.grade(submission, [grader.course.exercise("kmeans")], Options(seed, diagnose=False)).score


def cost_of_guards(seed: int) -> Iterator[Row]:
    course, extra = find_course(built_in_root()), []
    with Sandbox(mode="guarded") as guarded, Sandbox(mode="unguarded") as unguarded:
        graders = [Grader(course, guarded), Grader(course, unguarded)]
        for code in right_solutions(200, seed).values():
            marks = [time.perf_counter()]
            for grader in graders:
                _score(grader, code, seed)
                marks.append(time.perf_counter())
            extra.append(2 * marks[1] - marks[0] - marks[2])
    yield Row("Landlock and seccomp", f"{statistics.median(extra) * 1000:.1f} ms a submission", "5", "median of 200")


def _false_failures(batch: int, seed: int) -> list[str]:
    with Sandbox(for_many=True) as sandbox:
        grader = Grader(find_course(built_in_root()), sandbox)
        seeded = enumerate(right_solutions(_BATCH, seed).items(), (seed * 1000 + batch) * _BATCH)
        return [f"{name} --seed {each}" for each, (name, code) in seeded if _score(grader, code, each) != 100]


def false_failures(batches: int, seed: int) -> Iterator[Row]:
    """Every one of the 2,304 right solutions, `batches` times over, each time on a seed of its own."""
    with ProcessPoolExecutor() as pool:
        failed = [each for found in pool.map(_false_failures, range(batches), repeat(seed)) for each in found]
    yield Row("right files that lost a mark", f"{len(failed)} of {batches * _BATCH}", "", ", ".join(islice(failed, 5)))

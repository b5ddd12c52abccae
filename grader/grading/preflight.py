"""Grades the reference before a class. A check that misspells a name or a keyword raises nothing of its own: it would
fail every student, and only the reference failing it too shows whose mistake it is.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.grading.engine import Grader, Options
from grader.loading.course_files import read_text
from grader.loading.scheme import Scheme
from grader.loading.sources import source_from_bytes
from grader.model.course import Course, Exercise
from grader.model.errors import UsageError
from grader.model.submission import Submission
from grader.model.text import Text
from grader.sandbox.backend import Sandbox

_FAILS = Text(
    "Nothing was graded, as the reference solution of '{id}' fails the check '{check}' (reference/{id}/checks.py).\n"
    "{feedback}\nRun `grader verify {id}`.",
    "没有评分，因为“{id}”的参考答案没有通过检查“{check}”（reference/{id}/checks.py）。\n"
    "{feedback}\n请运行 `grader verify {id}`。",
)


def refuse_failing_reference(course: Course, sandbox: Sandbox, exercises: Sequence[Exercise], seed: int) -> None:
    """Raises UsageError unless each reference gets full marks on this seed, hidden checks included."""
    grader = Grader(course, sandbox)
    for configured in exercises:
        path = configured.reference_folder / "solution.py"
        if Scheme(course, configured).is_recorded:
            continue
        exercise = replace(configured, settings=replace(configured.settings, rename={}, results={}))
        submission = Submission(path.name, (source_from_bytes(path.name, read_text(path).encode()),))
        [result] = grader.grade(submission, [exercise], Options(seed, hidden=True, diagnose=False)).exercises
        for check in (check for check in result.checks if check.verdict not in ("passed", "skipped")):
            raise UsageError(_FAILS.format(id=exercise.id, check=check.id, feedback=check.feedback))

"""A student's check of their own files."""

from collections.abc import Sequence
from pathlib import Path

from grader.grading.choosing import exercises_to_check
from grader.grading.engine import Grader, Options
from grader.loading.sources import read_submission
from grader.model.course import Course
from grader.model.report import Report
from grader.sandbox.backend import Sandbox


class SelfCheck:
    """Each `run` reads the files afresh. `files_read` has them, and the modules that they import."""

    def __init__(
        self, course: Course, sandbox: Sandbox, paths: Sequence[Path], exercise_ids: Sequence[str], options: Options
    ) -> None:
        self._grader = Grader(course, sandbox)
        self._paths = self.files_read = list(dict.fromkeys(paths))
        self._exercise_ids = exercise_ids
        self._options = options

    def run(self) -> Report:
        submission = read_submission(self._paths)
        self.files_read = [*self._paths, *(Path(file.name) for file in submission.files[len(self._paths) :])]
        named = submission.files[: len(self._paths)]
        exercises = exercises_to_check(self._grader.course, named, self._exercise_ids)
        return self._grader.grade(submission, exercises, self._options)

"""What a worker does with each message."""

import os
import traceback
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from grader.authoring import mistakes
from grader.classroom.download.source import Download
from grader.classroom.download.versions import Versions
from grader.classroom.folder import ResultsFolder
from grader.classroom.grading import likeness, student_files
from grader.classroom.grading.messages import Briefing, Preflight, Ready, Replay, Task
from grader.classroom.grading.mismatches import Comparer
from grader.classroom.records import CheckList, ExerciseRecord, Notice, Record, Status
from grader.grading.engine import Grader, Options
from grader.grading.folder_check import grade_work
from grader.grading.preflight import refuse_failing_reference
from grader.loading.matching import exercises_of
from grader.loading.outline import outline
from grader.model.course import Exercise
from grader.model.errors import UsageError
from grader.model.report import ExerciseResult, Report, overall_score
from grader.model.submission import SourceFile, Submission
from grader.model.text import Text
from grader.rendering import words
from grader.sandbox.backend import Sandbox

_NO_CODE = Text("No Python file or notebook was handed in.", "没有提交 Python 文件或笔记本。")
_ONLY = Text("There is only: {files}.", "只有：{files}。")
_SUPPLY_IT = Text(
    "If you handed it out, put it in the exercise's given/ folder; if it is a library, list it under `libraries`. "
    "If it is the student's, add it with --student ID, and --file for it and for their answer.",
    "如果它是你发给学生的，请放进练习的 given/ 文件夹；如果它是一个库，请写进 `libraries`。"
    "如果它是学生自己的文件，请用 --student 学生，并用 --file 给出它和答案文件。",
)


class Desk:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox

    def answer(self, message: object) -> object:
        if isinstance(message, Briefing):
            return self._prepare(message)
        if isinstance(message, Preflight):
            briefing = self._briefing
            refuse_failing_reference(briefing.course, self._sandbox, briefing.exercises, briefing.seed)
            return message
        if isinstance(message, Replay):
            options = Options(message.seed, self._briefing.language, message.hidden, failing_inputs=message.hidden)
            return self._report(message.task, self._work(message.task), options)
        assert isinstance(message, Task)
        try:
            return self._grade(message)
        except UsageError:
            raise
        except Exception as error:  # Whatever went wrong, it is one student's row and not the class.
            if os.environ.get("GRADER_DEBUG"):
                traceback.print_exc()
            return student_files.file_fault(self._folder, message, self._briefing, f"{type(error).__name__}: {error}")

    def _prepare(self, briefing: Briefing) -> Ready:
        self._briefing = briefing
        # Only these exercises compete for a student's files.
        course = replace(briefing.course, exercises={exercise.id: exercise for exercise in briefing.exercises})
        self._grader = Grader(course, self._sandbox)
        self._download = Download(briefing.source)
        self._folder = ResultsFolder(briefing.out)
        self._comparers = {exercise.id: Comparer(exercise) for exercise in briefing.exercises}
        outlines = tuple(map(self._outline, briefing.exercises))
        try:
            return Ready(self._sandbox.isolation, self._sandbox.why_not_full, outlines)
        except OSError as error:  # Each report will say so.
            return Ready("none", str(error), outlines)

    def _outline(self, exercise: Exercise) -> CheckList:
        scheme = self._grader.scheme(exercise)
        checks = {each.id: each.title.edited(exercise.renamed) for each in scheme.checks if scheme.points[each.id]}
        return CheckList(exercise.id, exercise.description.title, checks)

    def _work(self, task: Task) -> Versions:
        return Versions(self._download.versions(task.handin), self._briefing.exercises)

    def _report(self, task: Task, work: Versions, options: Options) -> Report:
        key, reports = task.handin.student.key, []
        for files, exercises in groupby(self._briefing.exercises, work.files_for):
            reports.append(grade_work(self._grader, Submission(key, files), list(exercises), options))
        results = tuple(result for report in reports for result in report.exercises)
        return replace(reports[-1], exercises=results, score=overall_score(results))

    def _grade(self, task: Task) -> Record:
        briefing, work = self._briefing, self._work(task)
        notices = [Notice("unreadable", refusal) for refusal in work.refusals]
        if not work.files or (work.refusals and not self._answers_everything(work)):
            status: Status = "unreadable" if work.refusals else "no-code"
            only = [_ONLY.format(files=", ".join(work.others))] if work.others else []
            notices = notices or [Notice("no-code", Text.join([_NO_CODE, *only], " "))]
            return student_files.file_ungraded(self._folder, task, briefing, status, notices)
        report = self._report(task, work, Options(briefing.seed, briefing.language, True, "after-failure"))
        notices += (notice for result in report.exercises for notice in _notices(result))
        return student_files.file_report(
            self._folder, task, report, tuple(map(self._summary, report.exercises)), notices
        )

    def _answers_everything(self, work: Versions) -> bool:
        """If not, the answer may be in what could not be read. So may the real one, if this is the starter."""
        return all(
            any(exercises_of(file, [each]) and not any(outline(file).unwritten(each.required)) for file in work.files)
            for each in self._briefing.exercises
        )

    def _summary(self, result: ExerciseResult) -> ExerciseRecord:
        file = SourceFile(result.file, result.cells)
        named = {mistake.id: mistake.title for mistake in result.mistakes}
        is_starter = not result.score and mistakes.NOT_IMPLEMENTED.id in named
        may_mismatch = 2 * (result.score or 0) < result.max_score and not is_starter
        return ExerciseRecord(
            result.id,
            None if result.score is None else round(100 * result.score / result.max_score, 2),
            tuple(check.id for check in result.checks if check.verdict not in ("passed", "skipped")),
            tuple(check.id for check in result.checks if check.verdict == "skipped"),
            named,
            "" if is_starter else likeness.shape(file),
            self._comparers[result.id].mismatches(file) if may_mismatch else (),
        )


def _notices(result: ExerciseResult) -> Iterator[Notice]:
    if result.rivals:
        yield from (Notice("ambiguous", remark) for remark in words.remarks(result))
    for check in result.checks:
        if check.verdict == "grader_error":
            yield Notice("grader-error", check.feedback or check.title)
            return
    for mistake in (each for each in result.mistakes if each.id == mistakes.MISSING_MODULE.id):
        feedback = next(check.feedback for check in result.checks if check.id == mistake.check)
        yield Notice("missing-module", Text.join([feedback or mistake.title, _SUPPLY_IT], " "))
    if timed_out := [check.title for check in result.checks if check.verdict == "timed_out"]:
        yield Notice("time-out", Text.join(timed_out, "; "))

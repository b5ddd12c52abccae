"""Imports an exercise's checks and diagnosis: the teacher's code, which runs in the grader's own process."""

import hashlib
import importlib
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

import msgspec

from grader.authoring import Case, Check, Finding
from grader.authoring.checks import Scenario, parameters
from grader.authoring.diagnosing import TinyExample
from grader.authoring.reference import Answers, Reference
from grader.loading.settings import SettingsFile
from grader.model.course import Course, Exercise
from grader.model.errors import UsageError
from grader.model.spelling import suggestion
from grader.model.text import Text, printable

RECORDING_NAME = "answers.msgpack"
_PARAMETERS = ("student", "reference", "rng")


class Recording(msgspec.Struct):
    """What a student's kit holds in place of the solution and the hidden checks."""

    answers: Answers
    hidden_checks: int


class Scheme:
    """An exercise's marking scheme, with the course's points. Raises UsageError for a mistake in it."""

    def __init__(self, course: Course, exercise: Exercise) -> None:
        self.exercise = exercise
        found = {id(value): value for value in vars(self._import("checks")).values() if isinstance(value, Check)}
        self._refuse_unsound(course, list(found.values()))
        self.checks = [check for check in found.values() if check.id not in exercise.settings.drop]
        self.points = {check.id: exercise.settings.points.get(check.id, check.points) for check in self.checks}
        if not any(self.points[check.id] for check in self.checks if not check.hidden):
            raise self._error(Text("No visible check is worth any points.", "没有任何公开的检查有分值。"))
        recorded = exercise.reference_folder / RECORDING_NAME
        if recorded.is_file():
            recording = msgspec.msgpack.decode(recorded.read_bytes(), type=Recording)
            self.reference = Reference(exercise, None, recording.answers)
            self.withheld_checks = recording.hidden_checks
        else:
            self.reference = Reference(exercise, lambda: self._import("solution"), {})
            self.withheld_checks = 0

    def import_all(self) -> None:
        """Find a mistake in the files that grading imports only when it needs them."""
        for name in ("solution", "mistakes", "examples", "plots"):
            self._optional(name)

    def _optional(self, name: str) -> dict[str, object]:
        """These files are imported only when needed, which is usually after a failure."""
        return vars(self._import(name)) if (self.exercise.reference_folder / f"{name}.py").is_file() else {}

    @property
    def diagnose(self) -> Callable[[Case], Finding | None] | None:
        found = self._optional("mistakes").get("diagnose")
        return found if callable(found) else None

    @property
    def extra_hints(self) -> dict[str, Text]:
        found = self._optional("mistakes").get("EXTRA_HINTS")
        return found if isinstance(found, dict) else {}

    @property
    def plot(self) -> Scenario | None:
        found = self._optional("plots").get("plot")
        return found if callable(found) else None

    def examples_of(self, check: Check) -> list[Scenario]:
        examples = (value for value in self._optional("examples").values() if isinstance(value, TinyExample))
        return [example.run for example in examples if check in example.checks]

    def where(self, error: BaseException) -> str:
        """An exception in the teacher's code, with its file and line."""
        root = self.exercise.root
        lines = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        lines += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
        theirs = [(Path(file), line) for file, line in lines if Path(file).is_relative_to(root / "reference")]
        place = "".join(f"{file.relative_to(root).as_posix()}, line {line}: " for file, line in theirs[-1:])
        return printable(f"{place}{type(error).__name__}: {getattr(error, 'msg', error)}", 600)

    def _import(self, name: str) -> ModuleType:
        """`reference/` is a package, so that an exercise's files can import one another, and those beside it."""
        if not (self.exercise.reference_folder / f"{name}.py").is_file():
            raise UsageError(
                Text("{path} is missing.", "找不到 {path}。").format(path=self.exercise.reference_folder / f"{name}.py")
            )
        folder = self.exercise.root / "reference"
        package = "grader_course_" + hashlib.sha256(bytes(folder)).hexdigest()[:12]
        vars(sys.modules.setdefault(package, ModuleType(package)))["__path__"] = [str(folder)]
        try:
            return importlib.import_module(f"{package}.{self.exercise.id}.{name}")
        except (Exception, SystemExit) as error:
            raise UsageError(Text(self.where(error))) from None

    def _error(self, problem: Text) -> UsageError:
        return UsageError(Text("reference/{id}/checks.py: {problem}").format(id=self.exercise.id, problem=problem))

    def _refuse_unsound(self, course: Course, checks: list[Check]) -> None:
        if not checks:
            raise self._error(Text("It defines no checks.", "没有定义任何检查。"))
        ids = [check.id for check in checks]
        for position, check in enumerate(checks):
            problem = None
            if check.id in ids[:position]:
                problem = Text("Two checks have the id '{id}'.", "有两个检查的 id 都是“{id}”。")
            elif type(check.points) is not int or check.points < 0:
                problem = Text(
                    "The points of '{id}' must be a whole number, 0 or more.", "“{id}”的分值必须是非负整数。"
                )
            elif not set(parameters(check.run)) <= set(_PARAMETERS):
                problem = Text(
                    "'{id}' may take only student, reference and rng.", "“{id}”的参数只能是 student、reference 和 rng。"
                )
            elif any(
                need not in checks[:position] or need.hidden > check.hidden for need in (*check.needs, *check.needs_any)
            ):
                problem = Text(
                    "'{id}' may need only earlier checks that are no more hidden than it.",
                    "“{id}”只能依赖排在它前面的检查；公开的检查不能依赖隐藏的检查。",
                )
            if problem:
                raise self._error(problem.format(id=check.id))
        settings = self.exercise.settings
        for key, named in (("points", settings.points), ("drop", settings.drop)):
            for unknown in (name for name in named if name not in ids):
                text = Text("The exercise has no check '{id}'.{near}", "这个练习没有检查“{id}”。{near}")
                keys = ("exercises", self.exercise.id, key, *([unknown] if key == "points" else []))
                raise SettingsFile(course.config_path).error(
                    keys, text.format(id=unknown, near=suggestion(unknown, ids))
                )

"""Imports the Python files in `reference/ID/`. They are the teacher's, and run in the grader's own process."""

import hashlib
import importlib
import sys
import traceback
from pathlib import Path
from types import ModuleType

from grader.authoring import Check
from grader.loading.course_files import at_line, missing, read_text
from grader.loading.given import among_given_files
from grader.model.course import Exercise
from grader.model.errors import UsageError
from grader.model.text import Text, printable


def import_file(exercise: Exercise, name: str) -> ModuleType:
    """`reference/` is a package, so that an exercise's files can import one another, and those beside it."""
    path = exercise.reference_folder / f"{name}.py"
    if not path.is_file():
        raise missing(path)
    folder = exercise.root / "reference"
    package = "grader_course_" + hashlib.sha256(bytes(folder)).hexdigest()[:12]
    vars(sys.modules.setdefault(package, ModuleType(package)))["__path__"] = [str(folder)]
    try:
        with among_given_files(exercise):
            return importlib.import_module(f"{package}.{exercise.id}.{name}")
    except (Exception, SystemExit) as error:
        read_text(path)  # For a file that is not UTF-8 text, Python's own message is obscure, and may name no file.
        raise UsageError(where(exercise, error)) from None


def named_checks(exercise: Exercise) -> dict[Check, str]:
    """The checks in the order of `checks.py`, each with the variable that holds it, alone or in a list."""
    found: dict[Check, str] = {}
    for name, value in vars(import_file(exercise, "checks")).items():
        for each in value if isinstance(value, list | tuple) else [value]:
            if isinstance(each, Check):
                found.setdefault(each, name)
    return found


def where(exercise: Exercise, error: BaseException) -> Text:
    """An exception in the teacher's code, with its file and line."""
    lines = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    lines += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    folders = list(filter(None, (exercise.root / "reference", exercise.given)))
    theirs = [(Path(file), line) for file, line in lines if any(map(Path(file).is_relative_to, folders))]
    why = Text(printable(f"{type(error).__name__}: {getattr(error, 'msg', error)}", 500))
    if isinstance(error, AssertionError):
        why = Text(
            "An `assert` failed. To mark a student down, use `expect.that(condition, feedback)`.",
            "有一个 `assert` 不成立。要给学生扣分，请用 `expect.that(condition, feedback)`。",
        )
    if not theirs:
        return why
    file, line = theirs[-1]
    course = exercise.root if file.is_relative_to(exercise.root) else folders[-1].parents[2]
    return at_line(file.relative_to(course).as_posix(), line or 1, why)

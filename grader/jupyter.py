"""`grader.check`: the self-check from inside Jupyter, or any Python program."""

import inspect
import re
import sys
from pathlib import Path

from msgspec.structs import replace

from grader.grading.choosing import exercises_to_check
from grader.grading.engine import Grader, Options
from grader.loading.course import find_course
from grader.loading.language import system_language
from grader.loading.sources import read_submission, source_from_cells, with_neighbours
from grader.model.course import Course
from grader.model.errors import UsageError
from grader.model.report import Report
from grader.model.submission import Cell, Submission
from grader.model.text import Language, Text
from grader.rendering import html, text
from grader.sandbox.backend import Sandbox

_NO_SOURCE = Text(
    "There is no code to check here. Use grader.check in a notebook, or give it a file's name.",
    "这里没有可以检查的代码。请在笔记本里使用 grader.check，或者传入文件名。",
)


class ShownReport:
    """Shows itself as the last value of a cell. `report` is the Report, and `score` is out of 100."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.score = report.score

    def _repr_html_(self) -> str:
        # The code is on the screen already, just above.
        exercises = tuple(replace(exercise, cells=()) for exercise in self.report.exercises)
        return html.render(replace(self.report, exercises=exercises), inline=True)

    def __repr__(self) -> str:
        return text.render(self.report)


def check(
    work: object = None, *, exercise: str | None = None, lang: Language | None = None, seed: int | None = None
) -> ShownReport | None:
    """Grade a class, a function or a file; with no `work`, the cells that this notebook has run.

    The code runs afresh in the sandbox, as at grading. If it cannot be graded, this prints why and returns None.
    """
    language = lang or system_language()
    try:
        with Sandbox() as sandbox:
            course = find_course()
            language = lang or course.config.language or language
            submission = _submission_of(work)
            named = [exercise] if exercise else _exercises_that_define(work, course)
            exercises = exercises_to_check(course, submission.files, named)
            options = Options(course.config.public_seed if seed is None else seed, language, plots="always")
            return ShownReport(Grader(course, sandbox).grade(submission, exercises, options))
    except UsageError as error:
        print(re.sub(r"(?<![\w-])-e\b", "exercise=", error.text.say(language)), file=sys.stderr)
        return None


def _submission_of(work: object) -> Submission:
    if isinstance(work, str | Path):
        return read_submission([Path(work)])
    module = inspect.getmodule(work) if work is not None else None
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and (module is None or module.__name__ == "__main__"):
        # A cell's number is then the one beside it on the screen, as in `In [7]`.
        history = enumerate(shell.history_manager.input_hist_raw)
        latest = {code: number for number, code in history if code.strip()}
        cells = tuple(sorted((Cell(number, code) for code, number in latest.items()), key=lambda c: c.number or 0))
        return with_neighbours("notebook", {Path("notebook"): source_from_cells("notebook", cells)})
    if path := getattr(module or sys.modules["__main__"], "__file__", None):
        return read_submission([Path(path)])
    raise UsageError(_NO_SOURCE)


def _exercises_that_define(work: object, course: Course) -> list[str]:
    """The one exercise that asks for this name, if there is just one."""
    name = getattr(work, "__name__", None)
    found = [each.id for each in course.exercises.values() if name in each.required]
    return found if len(found) == 1 else []

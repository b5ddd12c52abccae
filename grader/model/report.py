"""The result of grading one submission. Every output format is a view of a Report; its JSON form is this structure."""

from typing import Literal

from msgspec import Struct

from grader.model.submission import Cell
from grader.model.text import Language, Text

REPORT_FORMAT = 1

Verdict = Literal[
    "passed", "failed", "raised", "timed_out", "out_of_memory", "output_limit", "crashed", "skipped", "grader_error"
]
Point = tuple[float, float]


class Place(Struct, frozen=True):
    """A line of the student's code. In a notebook, `line` counts from the top of the cell."""

    file: str
    line: int
    cell: int | None = None
    code: str = ""


class Example(Struct, frozen=True):
    """Code that a student can paste below their own, what it printed, and what is wrong with that."""

    code: str
    got: str
    problem: Text


class Mistake(Struct, frozen=True):
    """A named mistake, which explains the failure of `check`. `figure` is to be shown in a fixed-width font."""

    id: str
    line: int | None
    check: str
    title: Text
    hint: Text
    place: Place | None = None
    figure: Text | None = None


class Panel(Struct, frozen=True):
    """One chart. `groups` colours `points`; `marked` and `lost` index the points and centres to pick out.

    `regions` is a grid of groups, bottom row first, that spans `corners`; `joined` draws a line through the points.
    """

    title: Text
    points: tuple[Point, ...]
    groups: tuple[int, ...] = ()
    marked: tuple[int, ...] = ()
    centres: tuple[Point, ...] = ()
    lost: tuple[int, ...] = ()
    regions: tuple[tuple[int, ...], ...] = ()
    corners: tuple[Point, Point] | None = None
    joined: bool = False


class Plot(Struct, frozen=True):
    """Charts shown side by side, usually the student's result and the expected one, on the same axes."""

    caption: Text
    panels: tuple[Panel, ...]


class CheckResult(Struct, frozen=True, omit_defaults=True):
    """`message` is `feedback` in the report's language. `traceback` has the student's frames, outermost first."""

    id: str
    verdict: Verdict
    score: int
    max_score: int
    message: str
    title: Text
    feedback: Text | None = None
    traceback: tuple[Place, ...] = ()
    example: Example | None = None
    output: str = ""
    hidden: bool = False


class ExerciseResult(Struct, frozen=True):
    """`score` is None after a fault of the grader. `advice` has the failed checks that are worth no points.

    `file` was graded, and `cells` is its code; `rivals` are other files that define the same names.
    `unrun_hidden` counts the checks that only `grade` runs.
    """

    id: str
    score: int | None
    max_score: int
    mistakes: tuple[Mistake, ...]
    checks: tuple[CheckResult, ...]
    title: Text
    weight: float = 1
    advice: tuple[CheckResult, ...] = ()
    unrun_hidden: int = 0
    plots: tuple[Plot, ...] = ()
    file: str = ""
    rivals: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()


class Report(Struct, frozen=True):
    """`score` is the weighted mean of the exercises, out of 100, or None after a fault of the grader.

    `seed` is None in a copy for a student. `notes` are lines to show under the score, such as a late penalty.
    """

    format: int
    submission: str
    seed: int | None
    isolation: str
    score: float | None
    max_score: int
    exercises: tuple[ExerciseResult, ...]
    language: Language = "en"
    notes: tuple[Text, ...] = ()


def overall_score(exercises: tuple[ExerciseResult, ...]) -> float | None:
    earned = 0.0
    for exercise in exercises:
        if exercise.score is None:
            return None
        earned += exercise.weight * exercise.score / exercise.max_score
    return round(100 * earned / sum(exercise.weight for exercise in exercises), 2)

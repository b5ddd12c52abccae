"""The smallest examples of each failed check. One call cannot show wrong odds, so those checks give counts instead."""

import numpy as np
from numpy.random import Generator

from grader.authoring import Student, Text, example, expect, rules

from .._shared import drawing
from . import checks
from .lottery import FUNCTION

_X = np.array([[0.5, 0], [1, 2], [8, 8], [9, 0.5], [20, 3]])
_TWICE = Text("Two centroids are the same point.", "有两个质心是同一个点。")


@example(checks.rows_of_x)
def three_of_five(student: Student, rng: Generator) -> None:
    drawing.drawn_rows(student, FUNCTION, _X, 3, rng)


@example(checks.distinct_centroids)
def three_places(student: Student, rng: Generator) -> None:
    rows = drawing.drawn_rows(student, FUNCTION, _X[[0, 0, 0, 1, 4]], 3, rng)
    expect.that(len(np.unique(rows)) == 3, _TWICE)


@example(checks.any_shape)
def whole_numbers_in_three_features(student: Student, rng: Generator) -> None:
    rows = drawing.drawn_rows(student, FUNCTION, np.array([[1, 2, 0], [1, 2, 0], [1, 2, 9]]), 2, rng)
    expect.that(rows[0] != rows[1], _TWICE)


@example(checks.inputs_unchanged)
def written_into(student: Student, rng: Generator) -> None:
    student[FUNCTION](_X, 3, rng)
    rules.no_input_changed(student)

"""The smallest examples of each failed check: a few points with round numbers. The first that fails is shown."""

from typing import Any

import numpy as np

from grader.authoring import Student, example, expect, rules

from . import checks
from .data import PREDICTIONS, Task

_LOPSIDED = [[0.0, 1], [1, 1], [8, 1], [12, 1]]
_CODES = [[0, 4], [0, 1], [3, 4], [1, 2]]


def _expect(student: Student, metric: str, X: Any, y: Any, queries: Any, expected: Any, model: Any = None) -> None:
    task = Task(metric, np.array(X), np.array(y), np.array(queries))
    expect.equal(task.answer_of(student, model), expected, PREDICTIONS.format(metric=metric))


@example(checks.euclidean)
def mean_of_three(student: Student) -> None:
    _expect(student, "euclidean", _LOPSIDED, [0, 0, 0, 1], [[7.0, 1], [8, 1], [2, 0]], [0, 1, 0])


@example(checks.euclidean)
def straight_line(student: Student) -> None:
    for model in (None, student.NearestCentroidClassifier()):
        _expect(student, "euclidean", [[3.0, -3], [5, 0]], [0, 1], [[0.0, 0]], [0], model)


@example(checks.manhattan)
def median_of_three(student: Student) -> None:
    _expect(student, "manhattan", _LOPSIDED, [0, 0, 0, 1], [[6.0, 1], [7, 1], [2, 0]], [0, 1, 0])


@example(checks.manhattan)
def along_the_streets(student: Student) -> None:
    _expect(student, "manhattan", [[3.0, -3], [5, 0]], [0, 1], [[0.0, 0]], [1])


@example(checks.manhattan)
def median_of_two(student: Student) -> None:
    _expect(student, "manhattan", [[0.0, 1], [6, 1], [11, 1]], [0, 0, 1], [[6.0, 1], [8, 1]], [0, 1])


@example(checks.cosine)
def short_and_long(student: Student) -> None:
    _expect(student, "cosine", [[1.0, 0], [20, 20]], [0, 1], [[30.0, 5], [1, 1], [-3, 1]], [0, 1, 1])


@example(checks.cosine)
def mean_direction(student: Student) -> None:
    _expect(student, "cosine", [[5.0, 0], [5, 0], [0, 5], [1, 5]], [0, 0, 0, 1], [[5.0, 5], [0, 1]], [0, 1])


@example(checks.hamming)
def commonest_codes(student: Student) -> None:
    _expect(student, "hamming", _CODES, [0, 0, 0, 1], [[0, 3], [1, 3], [9, 4], [9, 2]], [0, 1, 0, 1])


@example(checks.any_categories)
def words(student: Student) -> None:
    X = [["red", "small"], ["reddish", "big"]]
    _expect(student, "hamming", X, [0, 1], [["reddish", "tiny"], ["red", "tiny"]], [1, 0])


@example(checks.any_categories)
def negative_codes(student: Student) -> None:
    _expect(student, "hamming", [[-1, 5], [2, -7]], [0, 1], [[0, -7], [-1, 0]], [1, 0])


@example(checks.any_labels)
def any_integers(student: Student) -> None:
    _expect(student, "euclidean", _LOPSIDED, [40, 40, -3, 7], _LOPSIDED[1:], [40, -3, 7])


@example(checks.any_shape)
def four_classes_one_query(student: Student) -> None:
    _expect(student, "euclidean", _LOPSIDED, [0, 1, 2, 3], _LOPSIDED[3:], [3])


@example(checks.integer_data)
def halves(student: Student) -> None:
    for metric in ("euclidean", "manhattan"):
        _expect(student, metric, [[0, 1], [1, 1], [3, 1], [4, 1]], [0, 0, 1, 1], [[1.8, 1]], [0])


@example(checks.second_fit)
def fitted_twice(student: Student) -> None:
    model = student.NearestCentroidClassifier()
    model.fit(np.array(_LOPSIDED), np.array([0, 0, 1, 1]))
    _expect(student, "euclidean", _LOPSIDED, [1, 1, 0, 0], _LOPSIDED[1:3], [1, 0], model)


@example(checks.inputs_unchanged)
def written_into(student: Student) -> None:
    for metric in ("cosine", "euclidean", "manhattan"):
        Task(metric, np.array(_LOPSIDED), np.array([1, 1, 0, 0]), np.array(_LOPSIDED[2:])).answer_of(student)
        rules.no_input_changed(student)

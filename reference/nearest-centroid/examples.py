"""The smallest examples of each failed check: a few points with round numbers. The first that fails is shown."""

from typing import Any

import numpy as np

from grader.authoring import Student, example, expect, rules

from . import checks
from .data import PREDICTIONS, Task

_ORDINARY = (checks.result_shape, checks.distant_classes, checks.nearest_mean)
_X = [[0.0, 10], [2, 10], [20, 30], [40, 0]]
_QUERIES = [[1.0, 9], [39, 0], [20, 29], [3, 12], [41, 2]]


def _expect(student: Student, X: Any, y: Any, queries: Any, expected: Any, model: Any = None) -> None:
    task = Task(np.array(X), np.array(y), np.array(queries))
    expect.equal(task.answer_of(student, model), expected, PREDICTIONS)


@example(*_ORDINARY)
def three_classes(student: Student) -> None:
    _expect(student, _X, [0, 0, 1, 2], _QUERIES, [0, 2, 1, 0, 2])


@example(*_ORDINARY)
def out_of_order(student: Student) -> None:
    _expect(student, _X, [2, 2, 0, 1], _QUERIES, [2, 1, 0, 2, 1])


@example(*_ORDINARY, checks.any_class_count)
def off_the_axes(student: Student) -> None:
    _expect(student, [[3.0, -3], [5, 0]], [0, 1], [[0.0, 0], [3, 2], [6, -3]], [0, 1, 0])


@example(*_ORDINARY)
def lopsided_class(student: Student) -> None:
    X = [[0.0, 0], [1, 0], [8, 0], [12, 0]]
    _expect(student, X, [0, 0, 0, 1], [[7.0, 0], [8, 0], [9, 0]], [0, 1, 1])


@example(checks.integer_labels)
def any_integers(student: Student) -> None:
    _expect(student, _X, [40, 40, -3, 7], _QUERIES[:3], [40, 7, -3])


@example(checks.string_labels)
def words(student: Student) -> None:
    _expect(student, _X, ["owl", "owl", "cat", "heron"], _QUERIES[:3], ["owl", "heron", "cat"])


@example(checks.any_class_count)
def four_classes(student: Student) -> None:
    _expect(student, _X, [0, 1, 2, 3], [[41.0, 0], [3, 10]], [3, 1])


@example(checks.any_shape)
def three_features(student: Student) -> None:
    _expect(student, [[0.0, 0, 0], [1, 1, 9], [5, 5, 5]], [0, 1, 2], [[0.0, 0, 8], [1, 1, 1]], [1, 0])


@example(checks.any_shape)
def one_query(student: Student) -> None:
    _expect(student, _X, [0, 0, 1, 2], _QUERIES[1:2], [2])


@example(checks.integer_data)
def fractions(student: Student) -> None:
    _expect(student, [[0, 0], [1, 0], [1, 0], [3, 0], [4, 0]], [0, 0, 0, 1, 1], [[2, 0], [3, 0]], [0, 1])


@example(checks.second_fit)
def fitted_twice(student: Student) -> None:
    model = student.NearestCentroidClassifier()
    model.fit(np.array([[0.0, 0], [10, 10]]), np.array([0, 1]))
    _expect(student, [[12.0, 12], [2, 2]], [0, 1], [[0.0, 0], [10, 10]], [1, 0], model)


@example(checks.inputs_unchanged)
def written_into(student: Student) -> None:
    Task(np.array(_X), np.array([2, 2, 0, 1]), np.array(_QUERIES[:2])).answer_of(student)
    rules.no_input_changed(student)

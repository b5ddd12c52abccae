"""The smallest examples of each failed check: a few points with round numbers. The first that fails is shown."""

from typing import Any

import numpy as np

from grader.authoring import Student, example, expect, rules

from .._shared.assigning import result_of
from . import checks

_LINE = [[0.0, 0], [1, 0], [4, 0], [5, 0]]
# The outer points of _LINE have a = 1 and b = 4.5, and the inner ones a = 1 and b = 3.5.
_TWO_PAIRS = (3.5 / 4.5 + 2.5 / 3.5) / 2


def _expect(student: Student, function: str, *arguments: Any, expected: float) -> None:
    expect.close(student[function](*map(np.array, arguments)), expected, result_of(function), tolerance=1e-3)


@example(checks.sum_of_squares)
def three_and_four(student: Student) -> None:
    _expect(student, "inertia", [[3.0, 4], [-3, -4], [20, 0]], [0, 0, 1], [[0.0, 0], [20, 0]], expected=50)


@example(checks.own_centroid)
def not_the_nearest(student: Student) -> None:
    _expect(student, "inertia", [[1.0, 0], [9, 0]], [2, 0], [[0.0, 0], [5, 5], [10, 0]], expected=162)


@example(checks.inertia_any_shape)
def whole_numbers(student: Student) -> None:
    _expect(student, "inertia", [[0, 0, 0], [1, 0, 3]], [0, 0], [[0.5, 0, 1.5]], expected=5)


@example(checks.mean_silhouette, checks.silhouette_any_shape)
def two_pairs(student: Student) -> None:
    _expect(student, "silhouette", _LINE, [0, 0, 1, 1], expected=_TWO_PAIRS)


@example(checks.mean_silhouette)
def three_pairs(student: Student) -> None:
    expected = (4 * _TWO_PAIRS + 14.5 / 15.5 + 15.5 / 16.5) / 6
    _expect(student, "silhouette", [*_LINE, [20, 0], [21, 0]], [0, 0, 1, 1, 2, 2], expected=expected)


@example(checks.one_point_cluster)
def one_alone(student: Student) -> None:
    _expect(student, "silhouette", _LINE[:3], [0, 0, 1], expected=(3 / 4 + 2 / 3 + 0) / 3)


@example(checks.repeated_points)
def two_copies(student: Student) -> None:
    _expect(student, "silhouette", [[0.0, 0], [0, 0], [4, 0], [5, 0]], [0, 0, 1, 1], expected=(2 + 3 / 4 + 4 / 5) / 4)


@example(checks.unused_labels)
def one_and_three(student: Student) -> None:
    _expect(student, "silhouette", _LINE, [1, 1, 3, 3], expected=_TWO_PAIRS)


@example(checks.silhouette_any_shape)
def along_a_diagonal(student: Student) -> None:
    _expect(student, "silhouette", [[0, 0, 0], [0, 1, 1], [0, 4, 4], [0, 5, 5]], [0, 0, 1, 1], expected=_TWO_PAIRS)


@example(checks.farthest_below)
def past_the_largest_drop(student: Student) -> None:
    _expect(student, "elbow", [1, 2, 3, 4, 5, 6], [100.0, 55, 30, 15, 5, 0], expected=3)


@example(checks.any_ks)
def uneven(student: Student) -> None:
    _expect(student, "elbow", [2, 3, 4, 20], [100.0, 50, 30, 10], expected=4)


@example(checks.inputs_unchanged)
def inertia_writes(student: Student) -> None:
    student.inertia(np.array(_LINE), np.array([0, 0, 1, 1]), np.array([[1.0, 1], [4, 1]]))
    rules.no_input_changed(student)


@example(checks.inputs_unchanged)
def elbow_writes(student: Student) -> None:
    student.elbow(np.array([1, 2, 3]), np.array([90.0, 20, 10]))
    rules.no_input_changed(student)

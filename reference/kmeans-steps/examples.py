"""The smallest examples of each failed check: a few points with round numbers. The first that fails is shown."""

from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring import Student, example, expect, rules

from .._shared.assigning import result_of
from . import checks, judging

_X = np.array([[1.0, 10], [2, 10], [9, 13], [20, 30], [40, 5]])
_OLD = np.array([[5.0, 5], [25, 25], [50, 7]])


def _expect_update(student: Student, X: Any, labels: Any, old: Any, expected: Any) -> None:
    expect.close(student.update(np.array(X), np.array(labels), np.array(old)), expected, judging.UPDATED)


@example(checks.start_from_rows, checks.no_row_twice)
def two_of_three(student: Student, rng: Generator) -> None:
    judging.expect_no_row_twice(student, _X[:3] + 0.5, 2, rng)


@example(checks.no_row_twice)
def all_five(student: Student, rng: Generator) -> None:
    judging.expect_no_row_twice(student, _X, 5, rng)


@example(checks.nearest_centroid)
def diagonal_is_shorter(student: Student) -> None:
    X, centroids = np.array([[0.0, 0], [7, 0], [20, 19], [4, -5]]), np.array([[6.0, 0], [4, -4], [20, 20]])
    expect.equal(student.assign(X, centroids), [1, 0, 2, 1], result_of("assign"))


@example(checks.assign_any_shape)
def one_point_of_three_features(student: Student) -> None:
    expect.equal(student.assign(np.array([[1.0, 1, 7]]), np.array([[1.0, 1, 0], [2, 2, 7]])), [1], result_of("assign"))


@example(checks.means, checks.update_any_shape)
def three_clusters(student: Student) -> None:
    _expect_update(student, _X, [0, 0, 0, 2, 1], _OLD, [[4, 11], [40, 5], [20, 30]])


@example(checks.update_any_shape)
def two_clusters_of_three_features(student: Student) -> None:
    _expect_update(student, [[0.0, 0, 2], [2, 4, 4], [9, 9, 9]], [1, 1, 0], np.ones((2, 3)), [[9, 9, 9], [1, 2, 3]])


@example(checks.integer_data)
def halves(student: Student) -> None:
    _expect_update(student, [[0, 1], [1, 2], [8, 8], [9, 8]], [0, 0, 1, 1], [[0, 1], [8, 8]], [[0.5, 1.5], [8.5, 8]])


@example(checks.empty_cluster)
def last_is_empty(student: Student) -> None:
    _expect_update(student, _X, [0, 0, 0, 1, 1], _OLD, [[4, 11], [30, 17.5], [50, 7]])


@example(checks.empty_cluster)
def middle_is_empty(student: Student) -> None:
    _expect_update(student, _X, [0, 0, 0, 2, 2], _OLD, [[4, 11], [25, 25], [30, 17.5]])


@example(checks.convergence, checks.any_move)
def moves(student: Student) -> None:
    judging.expect_verdict(student, _OLD, _OLD, True)
    for step in (5, -5, 0.5, judging.SMALL_MOVE):
        for new in judging.single_moves(_OLD, step):
            judging.expect_verdict(student, _OLD, new, False)
    for new in judging.hidden_moves(_OLD):
        judging.expect_verdict(student, _OLD, new, False)


@example(checks.inputs_unchanged)
def update_writes(student: Student) -> None:
    student.update(_X, np.array([0, 0, 0, 1, 2]), _OLD)
    rules.no_input_changed(student)


@example(checks.inputs_unchanged)
def start_writes(student: Student, rng: Generator) -> None:
    student.init_centroids(_X, 2, rng)
    rules.no_input_changed(student)

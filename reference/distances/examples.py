"""The smallest examples of each failed check: a few points with round numbers. The first that fails is shown."""

import numpy as np

from grader.authoring import Student, example, expect, rules

from . import checks
from .judging import DIFFERENCES, DISTANCES, FUNCTIONS, NEAREST

_X = np.array([[0.0, 0], [3, 4], [6, 0]])
_C = np.array([[3.0, -4], [6, 8], [0, 4], [3, 0]])


@example(checks.differences, checks.differences_any_shape)
def one_centroid(student: Student) -> None:
    expect.close(student.pairwise_differences(_X, _C[:1]), [[[-3, 4]], [[0, 8]], [[3, 4]]], DIFFERENCES)


@example(checks.differences, checks.differences_any_shape)
def one_feature(student: Student) -> None:
    got = student.pairwise_differences(np.array([[1], [5], [9]]), np.array([[0.5], [4]]))
    expect.close(got, [[[0.5], [-3.0]], [[4.5], [1.0]], [[8.5], [5.0]]], DIFFERENCES)


@example(checks.distances)
def right_triangles(student: Student) -> None:
    expect.close(student.pairwise_distances(_X, _C[[0, 3]]), [[5, 3], [8, 4], [5, 3]], DISTANCES)


@example(checks.distances, checks.distances_any_shape)
def one_point(student: Student) -> None:
    expect.close(student.pairwise_distances(_X[:1], _C), [[5, 10, 4, 3]], DISTANCES)


@example(checks.distances_any_shape)
def three_whole_features(student: Student) -> None:
    got = student.pairwise_distances(np.array([[0, 0, 0], [1, 1, 0]]), np.array([[1, 2, 2], [1, 1, 1]]))
    expect.close(got, np.sqrt([[9, 3], [5, 1]]), DISTANCES)


@example(checks.zero_distance)
def on_a_centroid(student: Student) -> None:
    for tenths in range(1, 40):
        X = np.array([[tenths / 10, 0.7]])
        for C in (X, (X + 1e-9).round(9)):
            expect.close(student.pairwise_distances(X, C), [[0]], DISTANCES, tolerance=0.02)


@example(checks.nearest_index)
def off_the_axes(student: Student) -> None:
    X, C = np.array([[0.0, 0], [6, 1], [-8, 9], [3, -4]]), np.array([[3.0, -3], [5, 0], [-9, 9]])
    expect.equal(student.nearest(X, C), [0, 1, 2, 0], NEAREST)


@example(checks.nearest_any_shape)
def third_feature_decides(student: Student) -> None:
    expect.equal(student.nearest(np.array([[0.0, 0, 8]]), np.array([[0.0, 0, 0], [1, 1, 9]])), [1], NEAREST)


@example(checks.inputs_unchanged)
def written_into(student: Student) -> None:
    for function in FUNCTIONS:
        student[function](_X, _C[:2])
        rules.no_input_changed(student)

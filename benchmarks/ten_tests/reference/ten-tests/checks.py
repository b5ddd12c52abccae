"""The same ten properties as the baseline tests, on data of the same sizes, with as many fits."""

from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring import Solution, Student, check, datasets, expect, rules

CENTRES = np.array([[2, 2], [-2, -2], [2, -2]])
POINTS = datasets.blobs(np.random.default_rng(42), CENTRES, 50, 1)[0]


def _fit(student: Student, points: Any, k: int, nearest: bool = False, means: bool = False) -> Any:
    result = expect.parts(student.SimpleKMeans(n_clusters=k, max_iters=100).fit(points), 2)
    labels, centroids = expect.indices(result[0], (len(points),), k), expect.numbers(result[1], (k, points.shape[1]))
    if nearest:
        expect.equal(labels, ((points[:, None] - centroids) ** 2).sum(axis=2).argmin(axis=1))
    for cluster in np.unique(labels) if means else ():
        expect.that(np.abs(centroids[cluster] - points[labels == cluster].mean(axis=0)).max() <= 0.02, "not a mean")
    return centroids


@check(10)
def shapes(student: Student) -> None:
    _fit(student, POINTS, 3)


@check(10)
def three_clusters(student: Student) -> None:
    runs = [_fit(student, POINTS, 3) for _ in range(5)]
    misses = [np.linalg.norm(CENTRES[:, None] - run, axis=2).min(axis=1).max() for run in runs]
    expect.that(min(misses) < 0.5, "no run found the clusters")


@check(10)
def nearest_centre(student: Student) -> None:
    _fit(student, POINTS, 3, nearest=True)


@check(10)
def centre_is_mean(student: Student) -> None:
    _fit(student, POINTS, 3, means=True)


@check(10)
def empty_cluster(student: Student) -> None:
    centroids = _fit(student, np.repeat([[10.0, 10], [20, 20]], 5, axis=0), 3)
    expect.that(np.abs(centroids - 15).max() < 5.01, "a centroid is outside the data")


@check(10)
def one_cluster(student: Student) -> None:
    _fit(student, POINTS, 1, means=True)


@check(10)
def five_features(student: Student, rng: Generator) -> None:
    _fit(student, datasets.blobs(rng, 8 * np.eye(4, 5), 30, 1)[0], 4, nearest=True, means=True)


@check(10)
def integer_data(student: Student) -> None:
    _fit(student, (POINTS * 10).round().astype(np.int64), 3, means=True)


def _two_rounds(solution: Solution, rng: Generator, n: int) -> None:
    solution.SimpleKMeans(n_clusters=3, max_iters=2).fit(datasets.uniform(rng, n, 2))


unchanged = rules.inputs_unchanged(_two_rounds, points=10, needs_any=[shapes])
no_loop = rules.loop_ban(_two_rounds, points=10, needs_any=[shapes])

"""The data that K-Means is run on.

Most of it is spread widely, so that one point changing cluster moves a centroid by far more than any allowed
stopping rule ignores: a right solution then stops exactly at convergence.
"""

import numpy as np

from grader.authoring import datasets
from grader.authoring.datasets import Floats

STACKED_CENTRES = np.array([[2.0, 2.0], [-2.0, -2.0], [2.0, -2.0]])


@datasets.remembered
def overlapping(rng: np.random.Generator, k: int = 3, d: int = 2, n: int = 72) -> Floats:
    """Clusters that run into one another, where a wrong distance or an early stop shows."""
    return datasets.blobs(rng, datasets.uniform(rng, k, d, -90 / d, 90 / d), n // k, np.linspace(18, 32, d))[0]


@datasets.remembered
def with_repeats(rng: np.random.Generator) -> Floats:
    """Some rows come twice, and count twice."""
    points = overlapping(rng, n=9)
    return rng.permutation(np.vstack([points, points[:2]]))


@datasets.remembered
def stacked(rng: np.random.Generator) -> Floats:
    """The tutorial's three clusters of 50 points."""
    return datasets.blobs(rng, STACKED_CENTRES, 50, 1)[0]


def repeated(rng: np.random.Generator, distinct: int, n: int) -> Floats:
    """Copies of a few rows, all far from the origin."""
    rows = datasets.uniform(rng, distinct, 2, 60, 160).round() * rng.choice([-1, 1])
    copies: Floats = rows[rng.permutation(n) % distinct]
    return copies


@datasets.remembered
def fine_tail(rng: np.random.Generator) -> Floats:
    """An exponential tail along a diagonal. Two centroids creep along it in ever smaller steps, down to 0.025.

    The optimum is far from the mean, the median and the middle, so no usual start is near it.
    """
    along = -0.7 * np.log(1 - (rng.permutation(200) + 0.5) / 200)
    table: Floats = along.round(5)[:, None] + rng.uniform(-9, 9, 2).round(3)
    return table


@datasets.remembered
def far_lines(rng: np.random.Generator, lines: int) -> Floats:
    """Segments of one line. With one centroid more than segments, most settle at once while two still creep."""
    along = np.add.outer(125 * np.arange(lines) - 165, 80 * np.linspace(0, 1, 45) ** 1.5).ravel()
    return np.column_stack([rng.permutation(along), rng.uniform(19.5, 20.5, len(along))]).round(3)


@datasets.remembered
def ring(rng: np.random.Generator) -> Floats:
    """A slightly flat ring. The border between two clusters turns for many rounds, while their sizes stay equal."""
    angles = (rng.permutation(160) + rng.uniform()) * 2 * np.pi / 160
    return np.column_stack([150 * np.cos(angles), 125 * np.sin(angles)]).round(3)


@datasets.remembered
def with_an_outlier(rng: np.random.Generator) -> Floats:
    """The last point is so far off that it becomes a cluster of one."""
    return np.vstack([datasets.uniform(rng, 7, 2, -120, -100), [190.0, 180.0]])

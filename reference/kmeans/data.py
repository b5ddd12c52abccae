"""The data that K-Means is run on.

Most of it is spread widely, so that one point changing cluster moves a centroid by far more than any allowed
stopping rule ignores: a right solution then stops exactly at convergence.
"""

import numpy as np

from grader.authoring import datasets
from grader.authoring.datasets import Floats

STACKED_CENTRES = np.array([[2.0, 2.0], [-2.0, -2.0], [2.0, -2.0]])


def overlapping(rng: np.random.Generator, k: int = 3, d: int = 2, n: int = 72) -> Floats:
    """Clusters that run into one another, where a wrong distance or an early stop shows."""
    return datasets.blobs(rng, datasets.uniform(rng, k, d, -45, 45), n // k, 22)[0]


def stacked(rng: np.random.Generator) -> Floats:
    """The tutorial's three clusters of 50 points."""
    return datasets.blobs(rng, STACKED_CENTRES, 50, 1)[0]


def repeated(rng: np.random.Generator, distinct: int, n: int) -> Floats:
    """Copies of a few rows, all far from the origin."""
    rows = datasets.uniform(rng, distinct, 2, 60, 160).round() * rng.choice([-1, 1])
    copies: Floats = rows[rng.permutation(n) % distinct]
    return copies


def fine_line(rng: np.random.Generator) -> Floats:
    """Points so close along a diagonal that two centroids halve their shift each round, right down to 0.01."""
    along = rng.permutation(np.linspace(-1.4, 1.4, 240))
    return np.column_stack([along + 3, along - 1]).round(5)


def line_and_outpost(rng: np.random.Generator) -> Floats:
    """One centroid settles at once on a far group, while two more still creep along a line."""
    along = np.concatenate([np.linspace(-150, -30, 60), [170, 175]]) + rng.uniform(-0.4, 0.4, 62)
    return np.column_stack([along, along])[rng.permutation(62)].round(3)

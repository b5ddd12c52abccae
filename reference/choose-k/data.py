"""Clusterings and inertia curves, and the comparison with the reference."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from grader.authoring import Solution, datasets, expect
from grader.authoring.datasets import Floats, Indices

from .._shared.assigning import result_of
from .._shared.geometry import group_means

# Enough for float32 and the expanded square, and far less than any mistake changes.
TOLERANCE = 1e-3


def expect_right(student: Solution, reference: Solution, function: str, *arguments: NDArray[Any]) -> None:
    expect.close(
        student[function](*arguments), reference[function](*arguments), result_of(function), tolerance=TOLERANCE
    )


def clustering(rng: Generator, sizes: Sequence[int], d: int = 2, spread: float = 12) -> tuple[Floats, Indices]:
    """Clouds 50 apart along a diagonal. No two points are equal, and all are in quarters, so squares are exact."""
    centres = (rng.permutation(len(sizes)) - len(sizes) / 2)[:, None] * rng.choice([-50, 50], d) / d**0.5
    while True:
        X, labels = datasets.blobs(rng, centres + 10, sizes, spread)
        X = (4 * X).round() / 4
        if len(np.unique(X, axis=0)) == len(X):
            return X, labels


def converged(rng: Generator, sizes: Sequence[int], d: int = 2) -> tuple[Floats, Indices, Floats]:
    """As K-Means leaves it: the centroids are the means, and each point's own is its nearest."""
    X, labels = clustering(rng, sizes, d, spread=5)
    return X, labels, group_means(X, labels, len(sizes))


def curve(rng: Generator, ks: Sequence[int]) -> tuple[NDArray[np.int64], Floats]:
    """Inertias that fall ever more slowly. No stretch runs nearly parallel to the whole, which would make a tie."""
    steps = np.diff(ks)
    while True:
        rates = np.cumprod(rng.uniform(0.3, 0.95, len(steps)))
        if np.abs(rates / np.average(rates, weights=steps) - 1).min() > 0.05:
            heights = np.append(np.cumsum((rates * steps)[::-1])[::-1], 0)
            return np.array(ks, np.int64), (heights / heights[0] * rng.uniform(60, 180) + rng.uniform(2, 20)).round(3)


def bumpy_curve(rng: Generator) -> tuple[NDArray[np.int64], Floats]:
    """K-Means can end in a poor optimum, so a real curve may flatten, or rise, before its elbow."""
    return np.arange(1, 10), (np.array([100, 66, 68, 50, 14, 12, 13, 9, 8]) * rng.uniform(0.5, 2)).round(3)

"""k-means++: a start for K-Means that favours the points far from every centroid so far."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def kmeans_plus_plus(X: ArrayLike, k: int, rng: np.random.Generator) -> NDArray[np.float64]:
    points = np.asarray(X, dtype=np.float64)  # (n, d)
    chosen = [int(rng.integers(len(points)))]
    weights = np.full(len(points), np.inf)  # (n,): the squared distance to the nearest centroid so far

    for _ in range(k - 1):
        to_newest = ((points - points[chosen[-1]]) ** 2).sum(axis=1)  # (n,)
        weights = np.minimum(weights, to_newest)  # A chosen row weighs 0, so it cannot come again.
        chosen.append(rng.choice(len(points), p=weights / weights.sum()))

    return points[chosen]  # (k, d)

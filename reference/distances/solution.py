"""From every point to every centroid, with no loop: broadcasting pairs them up."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def pairwise_differences(X: ArrayLike, C: ArrayLike) -> NDArray[np.float64]:
    points = np.asarray(X, dtype=np.float64)  # (n, d); as floats, because small integer types wrap around
    differences: NDArray[np.float64] = points[:, np.newaxis, :] - np.asarray(C)  # (n, 1, d) - (k, d) gives (n, k, d)
    return differences


def pairwise_distances(X: ArrayLike, C: ArrayLike) -> NDArray[np.float64]:
    squared = (pairwise_differences(X, C) ** 2).sum(axis=2)  # (n, k): the axis of the features disappears
    distances: NDArray[np.float64] = np.sqrt(squared)
    return distances


def nearest(X: ArrayLike, C: ArrayLike) -> NDArray[np.intp]:
    indices: NDArray[np.intp] = pairwise_distances(X, C).argmin(axis=1)  # (n,): the axis of the centroids disappears
    return indices

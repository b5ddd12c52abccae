"""The four steps of K-Means: start, assign, update, and test for a stop."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]


def init_centroids(X: Table, k: int, rng: np.random.Generator) -> Table:
    return X[rng.choice(len(X), k, replace=False)]  # (k, d)


def assign(X: Table, centroids: Table) -> NDArray[np.intp]:
    differences = X[:, np.newaxis, :] - centroids.astype(np.float64)  # (n, 1, d) - (k, d) gives (n, k, d)
    squared = (differences**2).sum(axis=2)  # (n, k); the root would not change which is smallest
    labels: NDArray[np.intp] = squared.argmin(axis=1)  # (n,)
    return labels


def update(X: Table, labels: NDArray[np.intp], centroids: Table) -> Table:
    moved = centroids.astype(np.float64)  # A copy that holds fractions; a cluster with no points keeps its row.
    for cluster in np.unique(labels):
        moved[cluster] = X[labels == cluster].mean(axis=0)  # (size, d) gives (d,)
    return moved


def has_converged(old: Table, new: Table) -> bool:
    return bool(np.allclose(old, new, rtol=0))  # With no relative tolerance, large values are judged like small ones.

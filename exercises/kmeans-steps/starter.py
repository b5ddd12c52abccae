"""The steps of K-Means. Read the rules with `grader show kmeans-steps`."""

import numpy as np


def init_centroids(X: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """X is (n, d). Return (k, d): k different rows of X, drawn with rng."""
    raise NotImplementedError


def assign(X: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Return (n,): for each point, the index of its nearest centroid."""
    raise NotImplementedError


def update(X: np.ndarray, labels: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Return a new (k, d) array: each cluster's mean. An empty cluster keeps its centroid."""
    raise NotImplementedError


def has_converged(old: np.ndarray, new: np.ndarray) -> bool:
    """Both are (k, d). Return whether the centroids have stopped moving."""
    raise NotImplementedError

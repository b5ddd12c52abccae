"""Choosing k. Read the rules with `grader show choose-k`."""

import numpy as np


def inertia(X: np.ndarray, labels: np.ndarray, centroids: np.ndarray) -> float:
    """X is (n, d), labels (n,), centroids (k, d). Return the sum of squared distances to each point's own centroid."""
    raise NotImplementedError


def silhouette(X: np.ndarray, labels: np.ndarray) -> float:
    """Return the mean of every point's score, which lies between -1 and 1."""
    raise NotImplementedError


def elbow(ks: np.ndarray, inertias: np.ndarray) -> int:
    """Both are (m,). Return the k whose point lies farthest below the line from the first point to the last."""
    raise NotImplementedError

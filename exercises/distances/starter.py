"""Distances. Read the rules with `grader show distances`."""

import numpy as np


def pairwise_differences(X: np.ndarray, C: np.ndarray) -> np.ndarray:
    """X is (n, d) and C is (k, d). Return (n, k, d): each point minus each centroid."""
    raise NotImplementedError


def pairwise_distances(X: np.ndarray, C: np.ndarray) -> np.ndarray:
    """Return (n, k): the Euclidean distance from each point to each centroid."""
    raise NotImplementedError


def nearest(X: np.ndarray, C: np.ndarray) -> np.ndarray:
    """Return (n,): for each point, the index of its nearest centroid."""
    raise NotImplementedError

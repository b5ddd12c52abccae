"""k-means++. Read the rules with `grader show kmeans-plus-plus`."""

import numpy as np


def kmeans_plus_plus(X: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """X is (n, d). Return (k, d): k rows of X, drawn one after another with rng."""
    raise NotImplementedError

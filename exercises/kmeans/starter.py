"""K-Means. Read the rules with `grader show kmeans`; check with `grader check kmeans.py`."""

import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters: int = 3, max_iters: int = 100) -> None:
        self.n_clusters = n_clusters
        self.max_iters = max_iters

    def fit(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """X is (n, d). Return labels, (n,), and centroids, (n_clusters, d)."""
        # Choose starting centroids. Then, round after round: assign the points, move the centroids, test for a stop.
        raise NotImplementedError

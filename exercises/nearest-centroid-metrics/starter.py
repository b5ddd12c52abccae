"""Nearest Centroid with metrics. Read the rules with `grader show nearest-centroid-metrics`."""

import numpy as np


class NearestCentroidClassifier:
    def __init__(self, metric: str = "euclidean") -> None:
        """metric is "euclidean", "manhattan", "cosine" or "hamming"."""
        self.metric = metric

    def fit(self, X: np.ndarray, y: np.ndarray) -> None:
        """X is (n, d) and y is (n,). Keep each class's label, and the centroid that suits the metric."""
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        """X is (m, d). Return m labels: for each row, that of the nearest centroid by the metric."""
        raise NotImplementedError

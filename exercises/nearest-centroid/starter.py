"""Nearest Centroid. Read the rules with `grader show nearest-centroid`."""

import numpy as np


class NearestCentroidClassifier:
    def fit(self, X: np.ndarray, y: np.ndarray) -> None:
        """X is (n, d) and y is (n,). Keep each class's label and mean."""
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        """X is (m, d). Return m labels: for each row, that of the nearest mean."""
        raise NotImplementedError

"""Nearest Centroid: each class is summed up by its mean, and a new point joins the class of the nearest mean."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


class NearestCentroidClassifier:
    def fit(self, X: ArrayLike, y: ArrayLike) -> "NearestCentroidClassifier":
        points = np.asarray(X, dtype=np.float64)  # (n, d)
        self.labels, positions = np.unique(y, return_inverse=True)  # (k,), and (n,) positions in it
        self.centroids = np.array([points[positions == j].mean(axis=0) for j in range(len(self.labels))])  # (k, d)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        # |x - c|² is |x|² - 2 x·c + |c|², and |x|² is the same for every c: so no (m, k, d) array is needed.
        origin = self.centroids[0]  # Measuring from nearby keeps the squares small, and so exact.
        points, centroids = np.asarray(X, dtype=np.float64) - origin, self.centroids - origin
        scores = (centroids**2).sum(axis=1) - points @ (2 * centroids.T)  # (k,) - (m, k)
        predicted: NDArray[Any] = self.labels[scores.argmin(axis=1)]  # An array of positions picks all m at once.
        return predicted

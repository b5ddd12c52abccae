"""K-Means: give each point its nearest centroid, move each centroid to the mean of its points, and repeat."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


class SimpleKMeans:
    def __init__(self, n_clusters: int = 3, max_iters: int = 100) -> None:
        self.n_clusters = n_clusters
        self.max_iters = max_iters

    def fit(self, X: ArrayLike) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        points = np.asarray(X, dtype=np.float64)  # (n, d); as floats, so that means keep their fractions
        self.centroids = points[np.random.choice(len(points), self.n_clusters, replace=False)]  # (k, d)

        for _ in range(self.max_iters):
            labels = nearest_centroid(points, self.centroids)  # (n,)
            moved = self.centroids.copy()  # A cluster with no points keeps its centroid.
            for cluster in np.unique(labels):
                moved[cluster] = points[labels == cluster].mean(axis=0)
            if np.allclose(moved, self.centroids, rtol=0):
                break
            self.centroids = moved

        return labels, self.centroids


def nearest_centroid(points: NDArray[np.float64], centroids: NDArray[np.float64]) -> NDArray[np.intp]:
    """|x - c|² is |x|² - 2 x·c + |c|², and |x|² is the same for every c: so no (n, k, d) array is needed."""
    origin = centroids[0]  # Measuring from nearby keeps the squares small, and so exact.
    points, centroids = points - origin, centroids - origin
    scores = (centroids**2).sum(axis=1) - points @ (2 * centroids.T)  # (k,) - (n, k)
    labels: NDArray[np.intp] = scores.argmin(axis=1)
    return labels

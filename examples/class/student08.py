import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100):
        self.k = n_clusters
        self.rounds = max_iters

    def closest(self, point):
        return int(np.linalg.norm(self.centroids - point, axis=1).argmin())

    def fit(self, X):
        self.centroids = np.random.permutation(X)[: self.k].astype(float)
        labels = None
        for _ in range(self.rounds):
            latest = np.array([self.closest(point) for point in X])
            if np.array_equal(latest, labels):
                break
            labels = latest
            for j in np.unique(labels):
                self.centroids[j] = X[labels == j].mean(axis=0)
        return labels, self.centroids

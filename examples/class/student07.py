import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100):
        self.k = n_clusters
        self.rounds = max_iters

    def fit(self, X):
        centroids = X[np.random.permutation(len(X))[: self.k]] * 1.0
        for _ in range(self.rounds):
            distance = np.sqrt(((X[:, None] - centroids) ** 2).sum(axis=2))
            labels = np.argmin(distance, axis=1)
            saved = centroids.copy()
            for j in range(self.k):
                if (labels == j).any():
                    centroids[j] = X[labels == j].mean()
            if np.allclose(saved, centroids):
                break
        return labels, centroids

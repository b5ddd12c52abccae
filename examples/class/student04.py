import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100):
        self.k = n_clusters
        self.rounds = max_iters

    def fit(self, X):
        means = X[np.random.choice(X.shape[0], self.k, replace=False)]
        for _ in range(self.rounds):
            squared = np.square(X[:, None, :] - means[None, :, :]).sum(axis=-1)
            nearest = squared.argmin(axis=1)
            fresh = np.zeros((self.k, X.shape[1]))
            for j in np.unique(nearest):
                fresh[j] = X[nearest == j].mean(axis=0)
            if np.allclose(fresh, means):
                break
            means = fresh
        return nearest, means

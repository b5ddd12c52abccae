"""The median for the mean."""

import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100):
        self.n_clusters = n_clusters
        self.max_iters = max_iters

    def fit(self, X):
        rows = np.random.permutation(len(X))[: self.n_clusters]
        centres = X[rows].astype(float)
        for _ in range(self.max_iters):
            gaps = X[:, np.newaxis] - centres
            labels = (gaps**2).sum(axis=2).argmin(axis=1)
            moved = centres.copy()
            for j in range(self.n_clusters):
                members = X[labels == j]
                if len(members):
                    moved[j] = np.median(members, axis=0)
            if np.allclose(moved, centres):
                break
            centres = moved
        return labels, centres

"""Blocks of 512 rows, a star import, and labels kept as floats."""

from numpy import *


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100):
        self.n_clusters = n_clusters
        self.max_iters = max_iters

    def fit(self, X):
        centres = array(X[random.choice(len(X), self.n_clusters, replace=False)], float)
        labels = zeros(len(X))
        for _ in range(self.max_iters):
            for start in range(0, len(X), 512):
                block = X[start : start + 512]
                labels[start : start + 512] = argmin(sum(centres**2, axis=1) - 2 * block @ centres.T, axis=1)
            old = centres
            centres = array([mean(X[labels == j], axis=0) if j in labels else old[j] for j in range(len(old))])
            if linalg.norm(centres - old) <= 1e-2:
                break
        return labels, centres

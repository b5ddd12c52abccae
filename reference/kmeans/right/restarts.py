"""k-means++ with restarts, a one-hot update, and a stop on unchanged labels."""

from dataclasses import dataclass

import numpy as np


@dataclass
class SimpleKMeans:
    n_clusters: int = 3
    max_iters: int = 100
    restarts: int = 3

    def fit(self, X):
        runs = [self._run(np.array(X, float)) for _ in range(self.restarts)]
        return min(runs, key=lambda run: run[0])[1:]

    def _run(self, X):
        C = X[[np.random.randint(len(X))]]
        while len(C) < self.n_clusters:
            weights = self._squares(X, C).min(1) + 1e-12
            C = np.vstack([C, X[np.random.choice(len(X), p=weights / weights.sum())]])
        labels = None
        for _ in range(self.max_iters):
            before, labels = labels, self._squares(X, C).argmin(1)
            if np.array_equal(before, labels):
                break
            hot = np.eye(len(C))[labels]
            used = hot.any(0)
            C[used] = (hot.T @ X)[used] / hot.sum(0)[used, None]
        return ((X - C[labels]) ** 2).sum(), labels, C

    @staticmethod
    def _squares(X, C):
        return np.einsum("nkd,nkd->nk", X[:, None] - C, X[:, None] - C)

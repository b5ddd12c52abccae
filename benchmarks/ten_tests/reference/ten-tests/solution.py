"""A right answer, with which `grade` proves the checks before it starts."""

import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters: int, max_iters: int) -> None:
        self.k, self.rounds = n_clusters, max_iters

    def fit(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        centres = np.random.permutation(X)[: self.k].astype(float)
        for _ in range(min(self.rounds, 40)):
            labels = np.linalg.norm(X[:, None] - centres, axis=2).argmin(axis=1)
            for cluster in np.unique(labels):
                centres[cluster] = X[labels == cluster].mean(axis=0)
        return labels, centres

"""A start anywhere in the range, empty clusters re-seeded, a stop on the loss, and lists for results."""

import random

import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100, verbose=True):
        self.n_clusters, self.max_iters, self.verbose = n_clusters, max_iters, verbose

    def fit(self, X):
        centres = np.random.uniform(X.min(0), X.max(0), (self.n_clusters, X.shape[1]))
        last = np.inf
        for step in range(self.max_iters):
            squares = np.square(X[None] - centres[:, None]).sum(-1)
            labels, loss = squares.argmin(0), squares.min(0).sum()
            for j in range(self.n_clusters):
                centres[j] = X[labels == j].mean(0) if j in labels else X[random.randrange(len(X))]
            if self.verbose:
                print("round", step, "loss", loss)
            if abs(last - loss) < 1e-6:
                break
            last = loss
        return labels.tolist(), centres.tolist()

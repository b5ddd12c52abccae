"""Homework 3."""
import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100):
        self.n_clusters = n_clusters
        self.max_iters = max_iters

    def fit(self, X):
        shuffled = np.random.permutation(len(X))
        mu = np.array(X[shuffled[: self.n_clusters]], dtype=float)
        z = np.zeros(len(X), dtype=int)
        for t in range(self.max_iters):
            # E step
            for i in range(len(X)):
                z[i] = np.argmin(np.sum((mu - X[i]) ** 2, axis=1))
            old_mu = mu.copy()
            for c in range(self.n_clusters):
                if np.any(z == c):
                    mu[c] = np.mean(X[z == c], axis=0)
            if np.allclose(old_mu, mu):
                break
        return z, mu

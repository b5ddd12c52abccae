import numpy as np


def init_centroids(X, k, rng):
    return X[rng.permutation(len(X))[:k]]


def assign(X, centroids):
    return np.linalg.norm(X[:, None] - centroids, axis=2).argmin(axis=1)


def update(X, labels, centroids):
    new = np.array(centroids, dtype=float)
    for j in range(len(new)):
        if X[labels == j].any():
            new[j] = X[labels == j].mean(axis=0)
    return new


def has_converged(old, new):
    return np.abs(new - old).max() < 1e-4

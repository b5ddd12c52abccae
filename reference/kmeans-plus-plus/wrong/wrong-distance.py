import numpy as np


def kmeans_plus_plus(X, k, rng):
    centroids = [X[rng.integers(len(X))]]
    while len(centroids) < k:
        squared = np.abs(X[:, None] - np.array(centroids)).sum(axis=2) ** 2
        weights = squared.min(axis=1)
        centroids.append(X[rng.choice(len(X), p=weights / weights.sum())])
    return np.array(centroids)

import numpy as np


def kmeans_plus_plus(X, k, rng):
    centroids = [X[rng.integers(len(X))]]
    while len(centroids) < k:
        squared = ((X[:, None] - np.array(centroids)) ** 2).sum(axis=2)
        weights = np.minimum(squared.min(axis=1), 99999)
        centroids.append(X[rng.choice(len(X), p=weights / weights.sum())])
    return np.array(centroids)

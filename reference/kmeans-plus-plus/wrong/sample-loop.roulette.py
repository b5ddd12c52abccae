import numpy as np


def kmeans_plus_plus(X, k, rng):
    centroids = [X[rng.integers(len(X))]]
    while len(centroids) < k:
        squared = ((X[:, None] - np.array(centroids)) ** 2).sum(axis=2)
        weights = squared.min(axis=1)
        left = rng.random() * weights.sum()
        for row, weight in zip(X, weights):
            left -= weight
            if left < 0:
                centroids.append(row)
                break
    return np.array(centroids)

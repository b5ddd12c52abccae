import numpy as np


def kmeans_plus_plus(X, k, rng):
    centroids = [X[rng.integers(len(X))]]
    while len(centroids) < k:
        squared = ((X[:, None] - np.array(centroids)) ** 2).sum(axis=2)
        weights = squared.min(axis=1)
        trials = X[rng.choice(len(X), 2 + int(np.log(k)), p=weights / weights.sum())]
        losses = np.minimum(weights, ((trials[:, None] - X) ** 2).sum(axis=2)).sum(axis=1)
        centroids.append(trials[losses.argmin()])
    return np.array(centroids)

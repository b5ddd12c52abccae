import numpy as np


def kmeans_plus_plus(X, k, rng):
    centroids = [X[np.random.randint(len(X))]]
    for _ in range(1, k):
        weights = np.array([min([np.linalg.norm(x - c) for c in centroids]) for x in X])
        centroids.append(X[np.random.choice(len(X), p=weights / np.sum(weights))])
    return np.array(centroids)

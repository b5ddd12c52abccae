import numpy as np


def kmeans_plus_plus(X, k, rng):
    centroids = [X[rng.integers(len(X))]]
    for _ in range(k - 1):
        weights = []
        for x in X:
            weights.append(min(np.sqrt(np.sum((x - c) ** 2)) for c in centroids) ** 2)
        print("weights", np.array(weights))
        centroids.append(X[rng.choice(len(X), p=np.array(weights) / sum(weights))])
    return np.array(centroids)

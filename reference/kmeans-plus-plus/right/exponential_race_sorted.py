import numpy as np


def kmeans_plus_plus(X, k, rng):
    taken = np.zeros(len(X), bool)
    weights = np.ones(len(X))
    for _ in range(k):
        taken[np.argmax(weights / rng.exponential(size=len(X)))] = True
        weights = np.min([np.linalg.norm(X - c, axis=1) for c in X[taken]], axis=0) ** 2 + 1e-12
    print("chose", X[taken])
    return X[taken].tolist()

import numpy as np


def init_centroids(X, k, rng):
    taken = set()
    while len(taken) < k:
        taken.add(int(rng.integers(len(X))))
    return [X[i].tolist() for i in sorted(taken)]


def assign(X, centroids):
    labels = []
    for start in range(0, len(X), 256):
        block = X[start:start + 256]
        labels += np.argmin([((block - c) ** 2).sum(axis=1) for c in centroids], axis=0).tolist()
    return labels


def update(X, labels, centroids):
    return [list(X[labels == j].mean(0) if j in labels else old) for j, old in enumerate(centroids)]


def has_converged(old, new):
    return int(old.tolist() == new.tolist())

import numpy as np


def pairwise_differences(X, C):
    return np.stack([X - c for c in C], axis=1)


def pairwise_distances(X, C):
    diff = pairwise_differences(X, C)
    return np.sqrt(np.sum(diff ** 2, axis=2))


def nearest(X, C):
    return np.argmin(pairwise_distances(X, C), axis=1)

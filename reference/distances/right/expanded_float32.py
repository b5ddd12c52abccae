import numpy as np


def pairwise_differences(X, C):
    return np.expand_dims(np.float32(X), 1) - np.float32(C)


def pairwise_distances(X, C):
    X, C = np.float32(X), np.float32(C)
    squared = (X * X).sum(1)[:, None] - 2 * X @ C.T + (C * C).sum(1)
    return np.sqrt(np.maximum(squared, 0))


def nearest(X, C):
    return pairwise_distances(X, C).argmin(-1)

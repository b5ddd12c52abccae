import numpy as np


def pairwise_differences(X, C):
    return X[:, None, :] - C[None, :, :]


def pairwise_distances(X, C):
    diff = pairwise_differences(X, C)
    return np.sum(diff ** 2, axis=2)


def nearest(X, C):
    return np.argmin(pairwise_distances(X, C), axis=1)

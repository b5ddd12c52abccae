import numpy as np


def pairwise_differences(X, C):
    return X[:, None, :] - C[None, :, :]


def pairwise_distances(X, C):
    diff = pairwise_differences(X, C)
    return np.sqrt(sum(diff.T ** 2).T)


def nearest(X, C):
    return np.argmin(pairwise_distances(X, C), axis=1)

import numpy as np


def pairwise_differences(X, C):
    return X[:, None, :] - C[None, :, :]


def pairwise_distances(X, C):
    diff = pairwise_differences(X, C)
    return np.hypot(diff[..., 0], diff[..., 1])


def nearest(X, C):
    return np.argmin(pairwise_distances(X, C), axis=1)

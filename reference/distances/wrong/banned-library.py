import numpy as np


def pairwise_differences(X, C):
    return X[:, None, :] - C[None, :, :]


def pairwise_distances(X, C):
    from scipy.spatial.distance import cdist
    return cdist(X, C)


def nearest(X, C):
    return np.argmin(pairwise_distances(X, C), axis=1)

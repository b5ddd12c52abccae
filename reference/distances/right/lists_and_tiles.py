import numpy as np


def pairwise_differences(X, C):
    n, k = len(X), len(C)
    return (np.repeat(X, k, axis=0) - np.tile(C, (n, 1))).reshape(n, k, -1).tolist()


def pairwise_distances(X, C, eps=1e-12):
    D = np.array(pairwise_differences(X, C))
    return ((np.einsum("nkd,nkd->nk", D, D) + eps) ** 0.5).tolist()


def nearest(X, C):
    return list(np.argsort(pairwise_distances(X, C), axis=1)[:, 0].astype(float))

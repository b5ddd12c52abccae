import numpy as np


def kmeans_plus_plus(X, k, rng):
    X = X.astype(np.float32)
    lengths = (X * X).sum(1)
    C = np.empty((k, X.shape[1]), np.float32)
    C[0] = rng.choice(X)
    for j in range(1, k):
        d2 = (lengths[:, None] - 2 * X @ C[:j].T + (C[:j] ** 2).sum(1)).min(1)
        C[j] = X[np.searchsorted(np.cumsum(d2), rng.random() * d2.sum(), side="right")]
    return C

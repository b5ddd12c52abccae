import numpy as np


def squares(A, B):
    A, B = A.astype(np.float32), B.astype(np.float32)
    return (A * A).sum(1)[:, None] - 2 * A @ B.T + (B * B).sum(1)


def inertia(X, labels, centroids):
    return squares(X, centroids)[np.arange(len(X)), labels].sum()


def silhouette(X, labels):
    X = X - X.mean(axis=0)
    _, own, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    totals = np.sqrt(squares(X, X).clip(0)) @ np.eye(len(sizes), dtype=np.float32)[own]
    rows = np.arange(len(X))
    with np.errstate(all="ignore"):
        a = totals[rows, own] / (sizes[own] - 1)
        totals[rows, own] = np.inf
        b = (totals / sizes).min(1)
        return np.float32(np.where(sizes[own] > 1, (b - a) / np.maximum(a, b), 0).mean())


def elbow(ks, inertias):
    x = np.float32((ks - ks.min()) / np.ptp(ks))
    y = np.float32((inertias - inertias[-1]) / (inertias[0] - inertias[-1]))
    return float(ks[np.argmin(x + y)])

import numpy as np


def init_centroids(X, k, rng):
    return X[np.argsort(rng.random(len(X)))[-k:]].astype(np.float32)


def assign(X, centroids):
    X, C = X.astype(np.float32), centroids.astype(np.float32)
    return ((X ** 2).sum(1, keepdims=True) - 2 * X @ C.T + (C ** 2).sum(1)).argmin(1)


def update(X, labels, centroids):
    members = np.eye(len(centroids), dtype=np.float32)[labels]
    counts = members.sum(0)[:, None]
    return np.where(counts > 0, members.T @ X.astype(np.float32) / (counts + 1e-9), centroids).astype(np.float32)


def has_converged(old, new, tol=1e-2):
    return np.linalg.norm(np.float32(old) - np.float32(new)) <= tol

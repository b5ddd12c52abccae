import numpy as np


def init_centroids(X, k, rng):
    rows = [rng.integers(len(X))]
    while len(rows) < k:
        far = ((X[:, None] - X[rows]) ** 2).sum(-1).min(1)
        rows.append(rng.choice(len(X), p=far / far.sum()))
    return X[rows]


def assign(X, centroids):
    return np.argmax(-np.square(centroids[:, None] - X).sum(-1), axis=0)


def update(X, labels, centroids):
    sums = np.zeros(centroids.shape)
    np.add.at(sums, labels, X)
    counts = np.bincount(labels, minlength=len(centroids))[:, None]
    return np.divide(sums, counts, out=centroids * 1.0, where=counts > 0)


def has_converged(old, new):
    return np.allclose(old, new)


points = np.loadtxt(input("file: "))
print(init_centroids(points, 3, np.random.default_rng()))

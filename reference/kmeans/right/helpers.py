"""Helper functions, a while loop and scattered sums."""

import numpy as np


def closest(points, means):
    table = np.stack([np.linalg.norm(points - mean, axis=1) for mean in means])
    return np.argmin(table, axis=0)


def averages(points, owners, means):
    totals = np.zeros(means.shape)
    np.add.at(totals, owners, points)
    counts = np.bincount(owners, minlength=len(means))[:, None]
    return np.where(counts > 0, totals / np.maximum(counts, 1), means)


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100):
        self.k, self.limit = n_clusters, max_iters

    def fit(self, data):
        means = np.random.default_rng().choice(data, self.k, replace=False)
        rounds, shift = 0, np.inf
        while shift > 1e-4 and rounds < self.limit:
            owners = closest(data, means)
            updated = averages(data, owners, means)
            shift = np.abs(updated - means).max()
            means = updated
            rounds += 1
        return owners, means

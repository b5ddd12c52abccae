import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100):
        self.n_clusters = n_clusters
        self.max_iters = max_iters

    def fit(self, X):
        rng = np.random.default_rng()
        centroids = rng.choice(X, size=self.n_clusters, replace=False).astype(float)
        for _ in range(self.max_iters):
            labels = np.linalg.norm(X[:, np.newaxis] - centroids, axis=2).argmin(axis=1)
            members = labels[:, np.newaxis] == np.arange(self.n_clusters)
            sizes = members.sum(axis=0)[:, np.newaxis]
            updated = np.where(sizes > 0, members.T @ X / np.maximum(sizes, 1), centroids)
            if np.array_equal(updated, centroids):
                break
            centroids = updated
        return labels, centroids


import matplotlib.pyplot as plt

cloud = np.random.rand(200, 2)
found, centres = SimpleKMeans(4).fit(cloud)
plt.scatter(cloud[:, 0], cloud[:, 1], c=found)
plt.show()

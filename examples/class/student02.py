import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100):
        self.n_clusters = n_clusters
        self.max_iters = max_iters

    def fit(self, X):
        order = np.random.permutation(len(X))
        centres = np.array(X[order[: self.n_clusters]], dtype=float)
        labels = np.zeros(len(X), dtype=int)
        for step in range(self.max_iters):
            # find the closest centre of every point
            for i in range(len(X)):
                labels[i] = np.argmin(np.sum((centres - X[i]) ** 2, axis=1))
            previous = centres.copy()
            for c in range(self.n_clusters):
                if np.any(labels == c):
                    centres[c] = np.mean(X[labels == c], axis=0)
            if np.allclose(previous, centres):
                break
        return labels, centres

import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100):
        self.k = n_clusters
        self.rounds = max_iters

    def fit(self, X):
        picks = np.random.choice(len(X), size=self.k, replace=False)
        C = X[picks].copy()
        for _ in range(self.rounds):
            D = np.stack([np.linalg.norm(X - c, axis=1) for c in C])
            groups = D.argmin(axis=0)
            last = C.copy()
            for j in range(self.k):
                inside = X[groups == j]
                if len(inside) > 0:
                    C[j] = inside.mean(axis=0)
            if np.all(last == C):
                break
        return groups, C

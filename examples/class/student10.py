import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100):
        self.k = n_clusters
        self.rounds = max_iters

    def fit(self, X):
        # 随机选 k 个样本作为初始质心
        centers = X[np.random.choice(len(X), self.k, replace=False)].astype(float)
        for _ in range(self.rounds)：
            labels = ((X[:, None] - centers) ** 2).sum(-1).argmin(-1)
            old = centers.copy()
            for j in np.unique(labels):
                centers[j] = X[labels == j].mean(0)
            if np.allclose(old, centers):
                break
        return labels, centers

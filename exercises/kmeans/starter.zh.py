"""K-Means。用 `grader show kmeans` 查看规则，用 `grader check kmeans.py` 检查。"""

import numpy as np


class SimpleKMeans:
    def __init__(self, n_clusters: int = 3, max_iters: int = 100) -> None:
        self.n_clusters = n_clusters
        self.max_iters = max_iters

    def fit(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """X 的形状是 (n, d)。返回标签 (n,) 和质心 (n_clusters, d)。"""
        # 先选初始质心。然后每一轮：把点分到簇，移动质心，判断是否该停止。
        raise NotImplementedError

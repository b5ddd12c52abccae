"""K-Means 的各个步骤。用 `grader show kmeans-steps` 查看规则。"""

import numpy as np


def init_centroids(X: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """X 的形状是 (n, d)。返回 (k, d)：用 rng 从 X 里抽出的 k 个不同的行。"""
    raise NotImplementedError


def assign(X: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """返回 (n,)：离每个点最近的质心的下标。"""
    raise NotImplementedError


def update(X: np.ndarray, labels: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """返回一个新的 (k, d) 数组：每个簇的均值。空簇保持原来的质心。"""
    raise NotImplementedError


def has_converged(old: np.ndarray, new: np.ndarray) -> bool:
    """两个数组的形状都是 (k, d)。返回质心是否已经不再移动。"""
    raise NotImplementedError

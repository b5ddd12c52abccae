"""距离。用 `grader show distances` 查看规则。"""

import numpy as np


def pairwise_differences(X: np.ndarray, C: np.ndarray) -> np.ndarray:
    """X 的形状是 (n, d)，C 的形状是 (k, d)。返回 (n, k, d)：每个点减去每个质心。"""
    raise NotImplementedError


def pairwise_distances(X: np.ndarray, C: np.ndarray) -> np.ndarray:
    """返回 (n, k)：每个点到每个质心的欧氏距离。"""
    raise NotImplementedError


def nearest(X: np.ndarray, C: np.ndarray) -> np.ndarray:
    """返回 (n,)：离每个点最近的质心的下标。"""
    raise NotImplementedError

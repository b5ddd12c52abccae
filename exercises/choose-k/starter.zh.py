"""选择簇数 k。用 `grader show choose-k` 查看规则。"""

import numpy as np


def inertia(X: np.ndarray, labels: np.ndarray, centroids: np.ndarray) -> float:
    """X 的形状是 (n, d)，labels 是 (n,)，centroids 是 (k, d)。返回每个点到所属质心的距离的平方和。"""
    raise NotImplementedError


def silhouette(X: np.ndarray, labels: np.ndarray) -> float:
    """返回所有点的轮廓系数的均值，它在 -1 到 1 之间。"""
    raise NotImplementedError


def elbow(ks: np.ndarray, inertias: np.ndarray) -> int:
    """两个数组的形状都是 (m,)。返回在首尾连线下方最远的那个点的 k。"""
    raise NotImplementedError

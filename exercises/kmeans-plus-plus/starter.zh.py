"""k-means++ 初始化。用 `grader show kmeans-plus-plus` 查看规则。"""

import numpy as np


def kmeans_plus_plus(X: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """X 的形状是 (n, d)。返回 (k, d)：用 rng 从 X 里依次抽出的 k 行。"""
    raise NotImplementedError

"""最近质心分类器。用 `grader show nearest-centroid` 查看规则。"""

import numpy as np


class NearestCentroidClassifier:
    def fit(self, X: np.ndarray, y: np.ndarray) -> None:
        """X 的形状是 (n, d)，y 的形状是 (n,)。保存每个类别的标签和均值（质心）。"""
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        """X 的形状是 (m, d)。返回 m 个标签：每一行取最近的质心所对应的标签。"""
        raise NotImplementedError

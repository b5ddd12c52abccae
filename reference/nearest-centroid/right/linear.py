"""No loop at all: a one-hot product, a linear score in float32, and a list for the result."""

import numpy as np


class NearestCentroidClassifier:
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        hot = (y == self.classes_[:, None]).astype(float)
        self.weights = (hot @ X / hot.sum(1, keepdims=True)).astype(np.float32)
        self.bias = -0.5 * np.einsum("kd,kd->k", self.weights, self.weights)

    def predict(self, X):
        return self.classes_.take(np.argmax(X @ self.weights.T + self.bias, 1)).tolist()

import numpy as np


def unit(A):
    return A / (np.linalg.norm(A, axis=-1, keepdims=True) + 1e-8)


class NearestCentroidClassifier:
    def __init__(self, metric="euclidean"):
        if metric not in ("euclidean", "manhattan", "cosine", "hamming"):
            raise ValueError(metric)
        self.metric = metric

    def fit(self, X, y):
        self.names = np.unique(y)[::-1]
        if self.metric == "hamming":
            values, codes = np.unique(X, return_inverse=True)
            one_hot = np.eye(len(values))[codes.reshape(X.shape)]
            self.C = values[np.array([one_hot[y == c].sum(0).argmax(1) for c in self.names])]
            return self
        X = unit(np.float32(X)) if self.metric == "cosine" else np.float32(X)
        average = np.median if self.metric == "manhattan" else np.mean
        self.C = np.stack([average(X[y == c], axis=0) for c in self.names])
        return self

    def predict(self, X):
        if self.metric == "hamming":
            return self.names[(X[:, None] == self.C).mean(-1).argmax(1)].tolist()
        X = np.float32(X)
        if self.metric == "cosine":
            likeness = unit(X) @ unit(self.C).T
        elif self.metric == "manhattan":
            likeness = -abs(X[:, None] - self.C).sum(-1)
        else:
            likeness = 2 * X @ self.C.T - (self.C ** 2).sum(1) - (X ** 2).sum(1)[:, None]
        return self.names[likeness.argmax(1)].tolist()

import numpy as np


def mode(column):
    values, counts = np.unique(column, return_counts=True)
    return values[np.argmax(counts)]


class NearestCentroidClassifier:
    def __init__(self, metric="euclidean"):
        self.metric = metric

    def centre(self, rows):
        if self.metric == "manhattan":
            return np.median(rows, axis=0)
        if self.metric == "hamming":
            return [mode(column) for column in rows.T]
        return rows.mean(axis=0)

    def fit(self, X, y):
        self.classes = np.unique(y)
        self.C = np.array([self.centre(X[y == c]) for c in self.classes])

    def predict(self, X):
        if self.metric == "manhattan":
            D = np.abs(X[:, None] - self.C)[..., :2].sum(axis=2)
        elif self.metric == "hamming":
            D = (X[:, None] != self.C).sum(axis=2)
        elif self.metric == "cosine":
            D = -(X @ self.C.T) / np.linalg.norm(self.C, axis=1)
        else:
            D = ((X[:, None] - self.C) ** 2).sum(axis=2)
        return self.classes[D.argmin(axis=1)]

from dataclasses import dataclass

import numpy as np


def modes(rows):
    best, most = rows[0].copy(), np.zeros(rows.shape[1])
    for value in np.unique(rows):
        count = (rows == value).sum(axis=0)
        best[count >= most] = value
        most = np.maximum(most, count)
    return best


CENTRES = {"manhattan": lambda rows: np.percentile(rows, 50, axis=0), "hamming": modes}
DISTANCES = {
    "euclidean": lambda X, c: np.linalg.norm(X - c, axis=1),
    "manhattan": lambda X, c: np.linalg.norm(X - c, 1, axis=1),
    "cosine": lambda X, c: np.arccos(np.clip(X @ c / np.linalg.norm(X, axis=1) / np.linalg.norm(c), -1, 1)),
    "hamming": lambda X, c: np.count_nonzero(X != c, axis=1),
}


@dataclass
class NearestCentroidClassifier:
    metric: str = "euclidean"

    def fit(self, X, y):
        centre = CENTRES.get(self.metric, lambda rows: rows.sum(axis=0) / len(rows))
        self.centres = {label: centre(X[y == label]) for label in np.unique(y)}

    def predict(self, X):
        table = [DISTANCES[self.metric](X, c) for c in self.centres.values()]
        return np.array(list(self.centres), dtype=object)[np.argmin(table, axis=0)]

"""The caller's queries are shifted in place."""

import numpy as np


class NearestCentroidClassifier:
    def fit(self, X, y):
        self.names = np.unique(y)
        self.centres = np.zeros((len(self.names), X.shape[1]))
        for row, name in enumerate(self.names):
            self.centres[row] = X[y == name].mean(axis=0)

    def predict(self, X):
        X -= 100
        gaps = X[:, np.newaxis] - (self.centres - 100)
        best = (gaps**2).sum(axis=2).argmin(axis=1)
        return self.names[best]

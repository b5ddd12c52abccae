"""The centres have two columns."""

import numpy as np


class NearestCentroidClassifier:
    def fit(self, X, y):
        self.names = np.unique(y)
        self.centres = np.zeros((len(self.names), 2))
        for row, name in enumerate(self.names):
            self.centres[row] = X[y == name].mean(axis=0)

    def predict(self, X):
        gaps = X[:, np.newaxis] - self.centres
        best = (gaps**2).sum(axis=2).argmin(axis=1)
        return self.names[best]

"""Every training point is kept."""

import numpy as np


class NearestCentroidClassifier:
    def fit(self, X, y):
        self.centres, self.names = X, y

    def predict(self, X):
        gaps = X[:, np.newaxis] - self.centres
        best = (gaps**2).sum(axis=2).argmin(axis=1)
        return self.names[best]

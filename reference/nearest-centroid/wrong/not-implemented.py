"""`predict` is still unwritten."""

import numpy as np


class NearestCentroidClassifier:
    def fit(self, X, y):
        self.names = np.unique(y)
        self.centres = np.zeros((len(self.names), X.shape[1]))
        for row, name in enumerate(self.names):
            self.centres[row] = X[y == name].mean(axis=0)

    def predict(self, X):
        raise NotImplementedError

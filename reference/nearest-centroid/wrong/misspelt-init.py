"""The constructor never runs."""

import numpy as np


class NearestCentroidClassifier:
    def __int__(self):
        self.means = {}

    def fit(self, features, targets):
        self.means.clear()
        for label in np.unique(targets):
            self.means[label] = np.mean(features[targets == label], axis=0)
        return self

    def predict(self, queries):
        table = np.array([np.linalg.norm(queries - mean, axis=1) for mean in self.means.values()])
        return np.array(list(self.means))[np.argmin(table, axis=0)]

"""The nearest query of each class."""

import numpy as np


class NearestCentroidClassifier:
    def __init__(self):
        self.means = {}

    def fit(self, features, targets):
        self.means = {label: np.mean(features[targets == label], axis=0) for label in np.unique(targets)}
        return self

    def predict(self, queries):
        table = np.array([np.linalg.norm(queries - mean, axis=1) for mean in self.means.values()])
        return np.array(list(self.means))[np.argmin(table, axis=1)]

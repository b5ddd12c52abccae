"""Classes in order of appearance, the best so far, and labels in an array of objects."""

import numpy as np


class NearestCentroidClassifier:
    def fit(self, X, y):
        firsts = np.sort(np.unique(y, return_index=True)[1])
        self.pairs = [(y[i], np.average(X, axis=0, weights=y == y[i])) for i in firsts]

    def predict(self, X):
        answer, least = np.empty(len(X), dtype=object), np.full(len(X), np.inf)
        for label, centre in self.pairs:
            distance = np.zeros(len(X))
            for column in range(X.shape[1]):
                distance += (X[:, column] - centre[column]) ** 2
            answer[distance < least] = label
            least = np.minimum(least, distance)
        return answer

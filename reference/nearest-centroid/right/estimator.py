"""scikit-learn's base class and validation, a method attached later, and an unguarded demo."""

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.datasets import load_wine
from sklearn.utils.validation import check_array


class NearestCentroidClassifier(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        X = check_array(X)
        self.classes_, codes, counts = np.unique(y, return_inverse=True, return_counts=True)
        totals = np.zeros((len(counts), X.shape[1]))
        np.add.at(totals, codes, X)
        self.centroids_ = totals / counts[:, None]
        return self


def predict(self, X):
    return self.classes_[np.linalg.norm(check_array(X) - self.centroids_[:, None], axis=-1).argmin(0)]


NearestCentroidClassifier.predict = predict

wines, growers = load_wine(return_X_y=True)
print(NearestCentroidClassifier().fit(wines, growers).score(wines, growers))

"""scikit-learn does it all."""

from sklearn.neighbors import NearestCentroid


class NearestCentroidClassifier:
    def fit(self, X, y):
        self.inner = NearestCentroid().fit(X, y)

    def predict(self, X):
        return self.inner.predict(X)

import numpy as np


def kmeans_plus_plus(X, k, rng):
    return X[rng.choice(len(X), k, replace=False)]

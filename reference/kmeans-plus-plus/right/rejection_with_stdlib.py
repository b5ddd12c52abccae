import random

import numpy as np


def kmeans_plus_plus(X, k, rng, verbose=False):
    own = random.Random(int(rng.integers(2 ** 62)))
    rows = [own.randrange(len(X))]
    while len(rows) < k:
        d2 = np.square(X[:, None] - X[rows]).sum(-1).min(-1)
        row = own.randrange(len(X))
        while own.random() * d2.max() >= d2[row]:
            row = own.randrange(len(X))
        rows.append(row)
    return X[rows[::-1]]

import math

import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import silhouette_score


def inertia(X, labels, centroids):
    return sum(np.linalg.norm(X[labels == j] - c) ** 2 for j, c in enumerate(centroids))


def silhouette(X, labels, block=256):
    total = 0.0
    for start in range(0, len(X), block):
        rows, mine = X[start:start + block], labels[start:start + block]
        a, b = np.full(len(rows), np.nan), np.full(len(rows), np.inf)
        for c in np.unique(labels):
            d = np.linalg.norm(rows[:, None] - X[labels == c], axis=-1)
            if d.shape[1] > 1:
                a[mine == c] = d[mine == c].sum(1) / (d.shape[1] - 1)
            b[mine != c] = np.minimum(b, d.mean(1))[mine != c]
        total += np.nansum((b - a) / np.maximum(a, b))
    return total / len(X)


def elbow(ks, inertias):
    dx, dy = ks[-1] - ks[0], inertias[-1] - inertias[0]
    plt.plot(ks, inertias)
    return max(zip(ks, inertias), key=lambda p: abs(dy * (p[0] - ks[0]) - dx * (p[1] - inertias[0])) / math.hypot(dx, dy))[0]


points, groups = np.load("points.npy"), np.load("groups.npy")
print(silhouette(points, groups), silhouette_score(points, groups))

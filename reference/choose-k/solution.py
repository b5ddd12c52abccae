"""Two ways to choose k: the elbow of the inertia curve, and the silhouette."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]


def inertia(X: Floats, labels: Integers, centroids: Floats) -> float:
    offsets = X.astype(np.float64) - centroids[labels]  # (n, d): indexing gives each point its own centroid
    return float((offsets**2).sum())


def silhouette(X: Floats, labels: Integers) -> float:
    points = X.astype(np.float64)
    distances = np.linalg.norm(points[:, np.newaxis] - points, axis=2)  # (n, n)
    member = labels[:, np.newaxis] == np.unique(labels)  # (n, k): True at each point's own cluster
    totals = distances @ member  # (n, k): from each point, the summed distance to each cluster
    sizes = member.sum(axis=0)  # (k,)
    companions = member @ sizes - 1  # (n,): a point is not its own neighbour

    a = totals[member] / np.maximum(companions, 1)  # (n,)
    b = np.where(member, np.inf, totals / sizes).min(axis=1)  # (n,)
    scores = np.where(companions > 0, (b - a) / np.maximum(a, b), 0)  # A point alone in its cluster scores 0.
    return float(scores.mean())


def elbow(ks: Integers, inertias: Floats) -> int:
    line = np.interp(ks, ks[[0, -1]], inertias[[0, -1]])  # (m,): straight from the first point to the last
    return int(ks[(line - inertias).argmax()])

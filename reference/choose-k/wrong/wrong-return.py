import numpy as np


def inertia(X, labels, centroids):
    return np.sum((X - centroids[labels]) ** 2)


def silhouette(X, labels):
    D = np.sqrt(((X[:, None] - X) ** 2).sum(axis=2))
    clusters = np.unique(labels)
    scores = np.zeros(len(X))
    for c in clusters:
        own = labels == c
        if own.sum() == 1:
            continue
        a = D[own][:, own].sum(axis=1) / (own.sum() - 1)
        b = np.min([D[own][:, labels == other].mean(axis=1) for other in clusters if other != c], axis=0)
        scores[own] = (b - a) / np.maximum(a, b)
    return scores


def elbow(ks, inertias):
    line = inertias[0] + (inertias[-1] - inertias[0]) * (ks - ks[0]) / (ks[-1] - ks[0])
    return ks[np.argmax(line - inertias)]

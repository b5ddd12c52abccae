import numpy as np


def assign(points, centres):
    offsets = points[:, None, :] - centres
    return np.einsum("nkd,nkd->nk", offsets, offsets).argmin(axis=1)


def update(points, labels, centres):
    totals = np.zeros_like(centres)
    np.add.at(totals, labels, points)
    counts = np.bincount(labels, minlength=len(centres))[:, None]
    return np.divide(totals, counts, out=centres.copy(), where=counts > 0)

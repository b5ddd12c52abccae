"""Right K-Means solutions, one for each mix of the choices that the statement leaves free."""

import random
import textwrap
from itertools import product

STARTS = {
    "rows": "C = X[np.random.choice(n, k, replace=False)]",
    "generator": "C = X[np.random.default_rng().permutation(n)[:k]]",
    "first": "C = X[:k].copy()",
    "box": "C = np.random.uniform(X.min(axis=0), X.max(axis=0), (k, d))",
    "partition": "part = np.random.permutation(n) % k\nC = np.array([X[part == j].mean(axis=0) for j in range(k)])",
    "farthest": "C = X[:1]\nfor _ in range(k - 1):\n    C = np.vstack([C, X[squares(X, C).min(axis=1).argmax()]])",
}
SQUARES = {
    "broadcast": "((X[:, np.newaxis, :] - C[np.newaxis, :, :]) ** 2).sum(axis=2)",
    "norm": "np.linalg.norm(X[:, None] - C, axis=-1) ** 2",
    "expanded": "np.maximum((X**2).sum(1)[:, None] - 2 * X @ C.T + (C**2).sum(1), 0)",
    "float32": "np.square(X.astype(np.float32)[:, None] - C.astype(np.float32)).sum(axis=2)",
}
EMPTIES = {
    "keep": "C[j]",
    "row": "X[np.random.randint(n)]",
    "box": "np.random.uniform(X.min(axis=0), X.max(axis=0))",
    "worst": "X[D.min(axis=1).argmax()]",
}
STOPS = {
    "equal": "np.array_equal(new, C)",
    "allclose": "np.allclose(new, C)",
    "shift": "np.linalg.norm(new - C) <= 1e-2",
    "coordinate": "np.abs(new - C).max() <= 1e-2",
    "labels": "np.array_equal(labels, last_labels)",
    "loss": "abs(last - (last := D.min(axis=1).sum())) <= 1e-4",
    "meanloss": "abs(last - (last := D.min(axis=1).mean())) <= 1e-4",
    "meandistance": "abs(last - (last := np.sqrt(D.min(axis=1)).mean())) <= 1e-4",
}
ENDINGS = {
    "before": ("if done:\n    break\nC = new", "labels, C"),
    "after": ("C = new\nif done:\n    break", "labels, C"),
    "again": ("C = new\nif done:\n    break", "squares(X, C).argmin(axis=1), C"),
}
_TEMPLATE = """\
import numpy as np


def squares(X, C):
    return {squares}


class SimpleKMeans:
    def __init__(self, n_clusters=3, max_iters=100):
        self.n_clusters = n_clusters
        self.max_iters = max_iters

    def fit(self, X):
        X = np.asarray(X, dtype=float)
        (n, d), k = X.shape, self.n_clusters
{start}
        last, last_labels = np.inf, None
        for _ in range(self.max_iters):
            D = squares(X, C)
            labels = D.argmin(axis=1)
            new = np.empty((k, d))
            for j in range(k):
                members = X[labels == j]
                new[j] = members.mean(axis=0) if len(members) else {empty}
            done = {stop}
            last_labels = labels
{ending}
        return {result}
"""


def right_solutions(count: int, seed: int) -> dict[str, str]:
    """Up to 2,304 distinct files, by name; past that they repeat, with a comment to tell them apart."""
    mixes = list(product(STARTS, SQUARES, EMPTIES, STOPS, ENDINGS))
    random.Random(seed).shuffle(mixes)
    files = {}
    for number in range(count):
        start, squares, empty, stop, ending = mix = mixes[number % len(mixes)]
        files[f"{number:04}-{'-'.join(mix)}"] = f"# {number}\n" + _TEMPLATE.format(
            squares=SQUARES[squares],
            start=textwrap.indent(STARTS[start], " " * 8),
            empty=EMPTIES[empty],
            stop=STOPS[stop],
            ending=textwrap.indent(ENDINGS[ending][0], " " * 12),
            result=ENDINGS[ending][1],
        )
    return files

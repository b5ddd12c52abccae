from dataclasses import dataclass

import numpy as np
from steps import assign, update


@dataclass
class SimpleKMeans:
    n_clusters: int = 3
    max_iters: int = 100

    def fit(self, X):
        points = np.asarray(X, dtype=float)
        centres = points[np.random.choice(len(points), self.n_clusters, replace=False)]
        for _ in range(self.max_iters):
            labels = assign(points, centres)
            centres, earlier = update(points, labels, centres), centres
            if np.abs(centres - earlier).max() < 1e-9:
                break
        return labels, centres

- line: 'def __init__(self, n_clusters: int = 3, max_iters: int = 100) -> None:'
  becomes: 'def __init__(self, n_clusters: int = 3, max_iters: int = 101) -> None:'
  reason: It shows only on data that takes over 100 rounds, and there one round more is a harmless slip.
- line: 'self.centroids = points[np.random.choice(len(points), self.n_clusters, replace=False)]  # (k, d)'
  becomes: 'self.centroids = points[np.random.choice(len(points), self.n_clusters, replace=True)]  # (k, d)'
  reason: The start is free. A row drawn twice leaves a cluster empty, which keeps its centroid.

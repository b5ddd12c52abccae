- line: lengths = np.outer(np.linalg.norm(points, axis=1), np.linalg.norm(centroids, axis=1))
  becomes: lengths = np.outer(np.linalg.norm(points, axis=None), np.linalg.norm(centroids, axis=1))
  reason: A query's length scales its distances to all the centroids alike, so the nearest stays the same.
- line: table = 1 - points @ centroids.T / lengths
  becomes: table = 2 - points @ centroids.T / lengths
  reason: Adding 1 to every distance leaves the nearest centroid the same.

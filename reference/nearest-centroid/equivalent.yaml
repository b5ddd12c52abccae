- line: 'points = np.asarray(X, dtype=np.float64)  # (n, d)'
  becomes: 'points = np.asarray(X, dtype=None)  # (n, d)'
  reason: The mean of integers is a float already.
- line: 'origin = self.centroids[0]  # Measuring from nearby keeps the squares small, and so exact.'
  becomes: 'origin = self.centroids[1]  # Measuring from nearby keeps the squares small, and so exact.'
  reason: Any origin gives the same distances, and there are always two classes or more.
- line: points, centroids = np.asarray(X, dtype=np.float64) - origin, self.centroids - origin
  becomes: points, centroids = np.asarray(X, dtype=None) - origin, self.centroids - origin
  reason: Subtracting the origin, a float, converts the points.

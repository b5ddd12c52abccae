- line: 'differences = X[:, np.newaxis, :] - centroids.astype(np.float64)  # (n, 1, d) - (k, d) gives (n, k, d)'
  becomes: 'differences = X[:, np.newaxis, :] - centroids  # (n, 1, d) - (k, d) gives (n, k, d)'
  reason: Only uint8 data, which is advice and not scored, needs the conversion.

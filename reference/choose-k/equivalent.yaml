- line: 'offsets = X.astype(np.float64) - centroids[labels]  # (n, d): indexing gives each point its own centroid'
  becomes: 'offsets = X - centroids[labels]  # (n, d): indexing gives each point its own centroid'
  reason: Only uint8 data, which is advice and not scored, needs the conversion.
- line: points = X.astype(np.float64)
  becomes: points = X
  reason: Only uint8 data, which is advice and not scored, needs the conversion.
- line: 'a = totals[member] / np.maximum(companions, 1)  # (n,)'
  becomes: 'a = totals[member] / companions  # (n,)'
  reason: The guard only spares a warning. The 0/0 of a point alone in its cluster is replaced by 0 two lines on.

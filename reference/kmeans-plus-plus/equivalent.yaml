- line: 'points = np.asarray(X, dtype=np.float64)  # (n, d)'
  becomes: 'points = np.asarray(X, dtype=None)  # (n, d)'
  reason: Only uint8 data, which is advice and not scored, needs the conversion.

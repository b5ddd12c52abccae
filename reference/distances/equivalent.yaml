- line: 'points = np.asarray(X, dtype=np.float64)  # (n, d); as floats, because small integer types wrap around'
  becomes: 'points = np.asarray(X, dtype=None)  # (n, d); as floats, because small integer types wrap around'
  reason: Only uint8 data, which is advice and not scored, needs the conversion.

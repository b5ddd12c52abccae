"""Measurements of speed and fairness. Run `python -m benchmarks --help`."""

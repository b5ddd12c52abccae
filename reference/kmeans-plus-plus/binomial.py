"""How far from its expected value a count can be by chance."""

import numpy as np

from grader.authoring.datasets import Floats


def chances(draws: int, p: float) -> Floats:
    """The probability of each count from 0 to `draws`, for 0 < p < 1."""
    counts = np.arange(draws + 1)
    log_factorials = np.concatenate([[0], np.log(counts[1:]).cumsum()])
    log_ways = log_factorials[-1] - log_factorials - log_factorials[::-1]
    each: Floats = np.exp(log_ways + counts * np.log(p) + (draws - counts) * np.log1p(-p))
    return each


def fewest(draws: int, p: float, risk: float) -> int:
    """A count falls below this with probability `risk` at most."""
    return int(np.searchsorted(chances(draws, p).cumsum(), risk, side="right")) if p > 0 else 0


def most(draws: int, p: float, risk: float) -> int:
    """A count rises above this with probability `risk` at most."""
    return draws - fewest(draws, 1 - p, risk)

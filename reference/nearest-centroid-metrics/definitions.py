"""Centres and distances, right and wrong, for one column or one pair of rows. They find ties, and name mistakes."""

import math
import statistics
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

Row = Sequence[Any]
Centre = Callable[[Sequence[Row]], Row]
Distance = Callable[[Row, Row], float]


def by_column(average: Callable[[Any], Any]) -> Centre:
    return lambda rows: [average(column) for column in zip(*rows, strict=True)]


MEAN, MEDIAN, MODE = by_column(statistics.fmean), by_column(statistics.median), by_column(statistics.mode)


def mean_direction(rows: Sequence[Row]) -> Row:
    return MEAN([[value / math.hypot(*row) for value in row] for row in rows])


def city_blocks(p: Row, q: Row) -> float:
    return float(sum(abs(a - b) for a, b in zip(p, q, strict=True)))


def dot(p: Row, q: Row) -> float:
    return float(sum(a * b for a, b in zip(p, q, strict=True)))


def angle(p: Row, q: Row) -> float:
    return 1 - dot(p, q) / (math.hypot(*p) * math.hypot(*q) or 1)


def mismatches(p: Row, q: Row) -> float:
    return float(sum(a != b for a, b in zip(p, q, strict=True)))


class Metric(NamedTuple):
    """Any of `centres` is right. A query is used only if its nearest centre wins by `margin`, with each of them."""

    centres: tuple[Centre, ...]
    distance: Distance
    margin: float


METRICS = {
    "euclidean": Metric((MEAN,), math.dist, 0.05),
    "manhattan": Metric((MEDIAN,), city_blocks, 0.05),
    "cosine": Metric((MEAN, mean_direction), angle, 0.002),
    "hamming": Metric((MODE,), mismatches, 0.5),
}

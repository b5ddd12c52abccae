"""A Plot laid out in SVG coordinates. Groups differ in shape as well as colour."""

import math
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from grader.model.report import Panel, Plot, Point
from grader.model.text import Text

SIZE, MARGIN = 300, 34
# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
# Outlines about the origin, of radius 1: a circle, a square, a triangle, a diamond.
_OUTLINES = (
    [(math.cos(i * math.pi / 5), math.sin(i * math.pi / 5)) for i in range(10)],
    [(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
    [(0, -1.2), (1.1, 0.8), (-1.1, 0.8)],
    [(0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0)],
)


class Mark(NamedTuple):
    path: str
    colour: str


class Chart(NamedTuple):
    title: Text
    regions: list[Mark]
    line: str
    points: list[Mark]
    centres: list[Mark]
    marked: list[Point]
    lost: list[Point]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def lay_out(plot: Plot) -> list[Chart]:
    """Scatter panels share their axes, so that they can be compared; a line chart has its own."""
    scatters = [panel for panel in plot.panels if not panel.joined]
    return [_chart(panel, *_bounds([panel] if panel.joined else scatters)) for panel in plot.panels]


def _bounds(panels: list[Panel]) -> tuple[Point, Point]:
    if corners := panels[0].corners:
        return corners
    points = [p for panel in panels for p in (*panel.points, *panel.centres) if math.isfinite(p[0] + p[1])] or [(0, 0)]
    (left, right), (bottom, top) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
    pad_x, pad_y = (right - left) * 0.08 or 1, (top - bottom) * 0.08 or 1
    return (left - pad_x, bottom - pad_y), (right + pad_x, top + pad_y)


def _chart(panel: Panel, low: Point, high: Point) -> Chart:
    inner = SIZE - MARGIN - 4

    def scale(point: Point) -> Point:
        x, y = ((point[axis] - low[axis]) / (high[axis] - low[axis]) for axis in (0, 1))
        return round(MARGIN + x * inner, 1), round(SIZE - MARGIN - y * inner, 1)

    points, centres = list(map(scale, panel.points)), list(map(scale, panel.centres))
    groups = panel.groups or (0,) * len(points)
    return Chart(
        panel.title,
        list(_regions(panel, inner)),
        " ".join(f"{x},{y}" for x, y in points) if panel.joined else "",
        [_marks([p for p, g in zip(points, groups, strict=True) if g == group], group, 3.2) for group in set(groups)],
        [_marks([centre], group, 8) for group, centre in enumerate(centres)],
        [points[index] for index in panel.marked],
        [centres[index] for index in panel.lost],
        [(scale((x, 0))[0], f"{x:g}") for x in _ticks(low[0], high[0])],
        [(scale((0, y))[1], f"{y:.4g}") for y in _ticks(low[1], high[1])],
    )


def _marks(points: list[Point], group: int, radius: float) -> Mark:
    outline = _OUTLINES[group % len(_OUTLINES)]
    steps = pairwise(outline)
    shape = f"m{outline[0][0] * radius:.1f} {outline[0][1] * radius:.1f}"
    shape += "".join(f"l{(b[0] - a[0]) * radius:.1f} {(b[1] - a[1]) * radius:.1f}" for a, b in steps)
    return Mark("".join(f"M{x} {y}{shape}z" for x, y in points), _COLOURS[group % len(_COLOURS)])


def _regions(panel: Panel, inner: float) -> Iterator[Mark]:
    paths: dict[int, str] = {}
    for index, row in enumerate(panel.regions):
        width, height, column = inner / len(row), inner / len(panel.regions), 0
        for group, cells in groupby(row):
            count = len(list(cells))
            corner = f"M{MARGIN + column * width:.2f} {SIZE - MARGIN - index * height:.2f}"
            paths[group] = paths.get(group, "") + f"{corner}h{count * width:.2f}v{-height:.2f}h{-count * width:.2f}z"
            column += count
    return (Mark(path, _COLOURS[group % len(_COLOURS)]) for group, path in paths.items())


def _ticks(low: float, high: float) -> list[float]:
    unit = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(unit * factor for factor in (1, 2, 5, 10) if (high - low) / (unit * factor) <= 6.01)
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]

"""One failed step, drawn beside what it should have done."""

import numpy as np
from numpy.random import Generator

from grader.authoring import Check, Panel, Plot, Student, Text, datasets, expect
from grader.authoring.datasets import Floats, Indices

from .._shared.geometry import as_points, gaps, group_means
from . import checks

_YOURS, _EXPECTED = Text("Yours", "你的结果"), Text("Expected", "期望的结果")
_ASSIGNED = Text(
    "The clusters that the points are given. The large marks are the centroids.", "每个点被分到的簇。大的标记是质心。"
)
_UPDATED = Text(
    "The large marks are the centroids after the step. The fourth cluster has no points.",
    "大的标记是更新之后的质心。第四个簇没有样本。",
)


def plot(student: Student, rng: Generator, failed: Check | None) -> Plot | None:
    old = np.array([[4.0, 5], [9, 7], [5, 10], [15, 15]])
    X, _ = datasets.blobs(rng, old[:3] + 0.8, 30, 1.3)
    labels = gaps(X, old[:3]).argmin(axis=1)

    def panel(title: Text, groups: Indices, centroids: Floats, lost: tuple[int, ...] = ()) -> Panel:
        misplaced = tuple(np.flatnonzero(groups != labels).tolist())
        return Panel(title, as_points(X), tuple(groups.tolist()), misplaced, as_points(centroids), lost)

    if failed is checks.nearest_centroid:
        yours = expect.indices(student.assign(X, old[:3]), labels.shape, 3)
        return Plot(_ASSIGNED, (panel(_YOURS, yours, old[:3]), panel(_EXPECTED, labels, old[:3])))
    if failed not in (None, checks.means, checks.empty_cluster):
        return None
    moved = expect.numbers(student.update(X, labels, old), old.shape, finite=False)
    lost = tuple(np.flatnonzero(~((moved > 0) & (moved < 20)).all(axis=1)).tolist())
    expected = np.vstack([group_means(X, labels, 3), old[3:]])
    drawn = np.nan_to_num(moved).clip(-5, 25)
    return Plot(_UPDATED, (panel(_YOURS, labels, drawn, lost), panel(_EXPECTED, labels, expected)))

"""The student's decision regions under the failed metric, beside the expected ones."""

import numpy as np
from numpy.typing import NDArray

from grader.authoring import Check, Panel, Plot, Student, Text, expect

from .._shared.geometry import as_points
from . import checks
from .data import Task
from .definitions import METRICS

_CELLS, _REACH = 30, 10
# Each class has a straggler, which pulls its mean away from its median.
_CLASSES: tuple[list[list[float]], ...] = (
    [[2.1, 1], [3, -0.8], [1.6, -1.2], [2.5, 0.3], [9, -3]],
    [[-2.2, 7], [-1, 8.3], [0.4, 7.4], [-1.5, 6.1], [5, 6]],
    [[-6.3, -5], [-5, -6.6], [-7.1, -6], [-5.6, -4.2], [-8, 2]],
)
_CAPTION = Text(
    "With metric={metric!r}, the shading is the class predicted at each place. Large marks are the right centroids.",
    "metric={metric!r} 时，底色是每个位置被预测成的类别。大的标记是正确的质心。",
)


def plot(student: Student, failed: Check | None) -> Plot | None:
    if failed not in (None, checks.euclidean, checks.manhattan, checks.cosine):
        return None
    metric = failed.id if failed else "manhattan"
    (centre, *_), distance, _ = METRICS[metric]
    steps = ((np.arange(_CELLS) + 0.5) * 2 / _CELLS - 1) * _REACH
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    task = Task(metric, np.vstack(_CLASSES), np.repeat(np.arange(3), 5), grid)

    def panel(title: Text, predicted: NDArray[np.intp]) -> Panel:
        return Panel(
            title,
            as_points(task.X),
            tuple(task.y.tolist()),
            centres=as_points(np.array([centre(rows) for rows in _CLASSES])),
            regions=tuple(map(tuple, predicted.reshape(_CELLS, _CELLS).tolist())),
            corners=((-_REACH, -_REACH), (_REACH, _REACH)),
        )

    yours = panel(Text("Yours", "你的结果"), expect.indices(task.answer_of(student), (len(grid),), 3))
    expected = panel(Text("Expected", "期望的结果"), task.table(centre, distance).argmin(axis=1))
    return Plot(_CAPTION.format(metric=metric), (yours, expected))

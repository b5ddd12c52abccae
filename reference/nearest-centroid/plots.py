"""The student's decision regions beside the expected ones."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from grader.authoring import Panel, Plot, Student, Text, datasets, expect

from .._shared.geometry import as_points, gaps
from .data import Task

_CELLS = 30
_CAPTION = Text(
    "The shading is the class predicted at each place. The large marks are the class means.",
    "底色是每个位置被预测成的类别。大的标记是各类的均值。",
)


def plot(student: Student, rng: Generator) -> Plot:
    X, y = datasets.blobs(rng, np.array([[2.5, 3], [7, 4], [4.5, 7.5]]), [25, 8, 15], [1.3, 1])
    X = X.clip(0.3, 9.7)
    steps = (np.arange(_CELLS) + 0.5) * 10 / _CELLS
    task = Task(X, y, np.vstack([X, np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)]))
    expected = gaps(task.queries, task.means()).argmin(axis=1)
    yours = expect.indices(task.answer_of(student), expected.shape, 3)

    def panel(title: Text, predicted: NDArray[np.intp]) -> Panel:
        return Panel(
            title,
            as_points(X),
            tuple(predicted[: len(X)].tolist()),
            tuple(np.flatnonzero((predicted != expected)[: len(X)]).tolist()),
            as_points(task.means()),
            regions=tuple(map(tuple, predicted[len(X) :].reshape(_CELLS, _CELLS).tolist())),
            corners=((0, 0), (10, 10)),
        )

    return Plot(_CAPTION, (panel(Text("Yours", "你的结果"), yours), panel(Text("Expected", "期望的结果"), expected)))

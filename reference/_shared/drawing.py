"""Judges a function `f(X, k, rng)` that draws k rows of X at random."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from grader.authoring import Case, Failure, MistakeKind, Solution, Text, expect, mistakes
from grader.authoring.datasets import Floats, Indices

from . import recognising
from .assigning import result_of
from .geometry import gaps

IGNORES_RNG = MistakeKind(
    "ignores-rng",
    Text("The random numbers do not come from `rng`", "随机数不是来自 `rng`"),
    Text(
        "The caller hands you a generator so that a run can be repeated. `np.random`, `random` and a generator of "
        "your own all ignore it.",
        "调用者传入生成器，是为了让结果可以重现。`np.random`、`random` 和你自己新建的生成器都没有用到它。",
    ),
)
NOT_RANDOM = MistakeKind(
    "not-random",
    Text("The start is the same every time", "每次的初始质心都一样"),
    Text(
        "A poor start can only be cured by another one. Draw the position from `rng`, and set no seed of your own.",
        "初始位置不好时，只能换一个再试。请用 `rng` 抽取下标，也不要自己设置随机种子。",
    ),
)
INDEX_FOR_ROW = MistakeKind(
    "index-for-row",
    Text("It returns the rows' indices, not the rows", "返回的是行的下标，而不是这些行"),
    Text(
        "A centroid is a point, with d coordinates. Look the indices up in X.",
        "质心是有 d 个坐标的点。请用这些下标从 X 里取出对应的行。",
    ),
)
LINES = {
    IGNORES_RNG: r"random\.|default_rng\(",
    NOT_RANDOM: r"seed\(|default_rng\(|RandomState\(|\[0\]|\[:k\]",
    INDEX_FOR_ROW: r"^return\b",
    mistakes.INTEGER_TRUNCATION: r"dtype|astype\(",
}
_NOT_A_ROW = Text("The centroid {row} is not a row of X.", "质心 {row} 不是 X 中的一行。")
_UNREPEATABLE = Text(
    "Two calls with equal generators gave {first} and then {second}.",
    "用状态相同的生成器调用两次，第一次得到 {first}，第二次却是 {second}。",
)


def distinct_rows(rng: Generator, n: int, d: int) -> Floats:
    """Rows of quarters, whose squares even float32 holds exactly. No column has a value twice."""
    return np.column_stack([rng.choice(200, n, replace=False) - 100 + rng.integers(1, 4, n) / 4 for _ in range(d)])


def drawn_rows(solution: Solution, function: str, X: NDArray[Any], k: int, rng: Generator) -> Indices:
    """For each centroid, the first row of X that it equals."""
    centroids = expect.numbers(solution[function](X, k, rng), (k, X.shape[1]), result_of(function))
    table = gaps(centroids.clip(-1e9, 1e9), X)
    misses = table.min(axis=1)
    if misses.max() > 1e-3:
        raise Failure(_NOT_A_ROW.format(row=expect.shown(centroids[misses.argmax()])))
    rows: Indices = table.argmin(axis=1)
    return rows


def expect_repeatable(solution: Solution, function: str, X: NDArray[Any], k: int, seed: int) -> None:
    first, second = (np.sort(drawn_rows(solution, function, X, k, np.random.default_rng(seed))) for _ in range(2))
    if (first != second).any():
        raise Failure(_UNREPEATABLE.format(first=expect.shown(X[first]), second=expect.shown(X[second])))


def other_source(case: Case, function: str) -> MistakeKind | None:
    """With the same `rng`, the result changes with the seed of every other generator, and with nothing else."""
    X = distinct_rows(np.random.default_rng(0), 100, 2)

    def draw(student: Solution) -> list[int]:
        return sorted(drawn_rows(student, function, X, 5, np.random.default_rng(0)).tolist())

    first, again, other = (case.run(draw, seed) for seed in (0, 0, 1))
    return IGNORES_RNG if first == again != other else None


def plain_mistake(case: Case, function: str) -> MistakeKind | None:
    """One that a few draws show."""
    X = distinct_rows(np.random.default_rng(0), 30, 2)
    results = recognising.result_of(case, lambda student, rng: [student[function](X, 3, rng) for _ in range(6)])
    if results is None:
        return None
    try:
        expect.indices(results, (6, 3), len(X))
    except Failure:
        pass
    else:
        return INDEX_FOR_ROW
    try:
        tables = expect.numbers(results, (6, 3, 2))
    except Failure:
        return None
    if not np.ptp(np.sort(tables, axis=1), axis=0).any():
        return NOT_RANDOM
    return None if gaps(tables.reshape(-1, 2), np.trunc(X)).min(axis=1).any() else mistakes.INTEGER_TRUNCATION

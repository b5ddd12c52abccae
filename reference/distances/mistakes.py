"""Names the mistake behind a failed Distances check, from what the function returns for fixed data."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.authoring import Case, Finding, MistakeKind, Scenario, Text, expect, mistakes

from .._shared import assigning, kinds, recognising
from .._shared.geometry import gaps
from . import checks
from .judging import FUNCTIONS

REVERSED_DIFFERENCE = MistakeKind(
    "reversed-difference",
    Text("The differences have the wrong sign", "差值的符号不对"),
    Text(
        "Each entry is the point minus the centroid, and keeps its sign: 1 and 4 give -3.",
        "每个元素都是点减去质心，并且保留符号：1 和 4 得到 -3。",
    ),
)
SWAPPED_AXES = MistakeKind(
    "swapped-axes",
    Text("The numbers are right, but the axes are in the wrong order", "数值是对的，但轴的顺序不对"),
    Text(
        "The points come first, then the centroids. Test with n, k and d all different: equal lengths hide this.",
        "第一个轴是点，第二个轴是质心。自己测试时让 n、k、d 各不相同：长度相等时看不出这个错误。",
    ),
)
MISSING_ROOT = MistakeKind(
    "missing-root",
    Text("The distances are still squared", "得到的是距离的平方"),
    Text(
        "From (0, 0) to (3, -4) you get 25, and should get 5. One step is missing after the sum.",
        "(0, 0) 到 (3, -4) 的距离应当是 5，你得到的是 25。求和之后还少一步。",
    ),
)
NEGATIVE_ROOT = MistakeKind(
    "negative-root",
    Text("The root of a tiny negative number is NaN", "对极小的负数开方，得到了 NaN"),
    Text(
        "For a point on a centroid, |x|² - 2 x·c + |c|² should be 0, but rounding can leave -1e-15. Make sure that "
        "nothing below 0 reaches the root.",
        "点与质心重合时，|x|² - 2 x·c + |c|² 应当是 0，但舍入误差可能让它变成 -1e-15。请确保开方之前没有负数。",
    ),
)
LOST_AXIS = MistakeKind(
    "lost-axis",
    Text("An axis of length 1 is dropped", "长度为 1 的轴被去掉了"),
    Text(
        "One point still makes a table with one row. `squeeze` removes every axis of length 1, wanted or not.",
        "只有一个点时，结果仍然是只有一行的表。`squeeze` 会去掉所有长度为 1 的轴，包括你还需要的。",
    ),
)
_LINES = {
    REVERSED_DIFFERENCE: r" - |subtract\(",
    SWAPPED_AXES: r"None|newaxis|\.T\b|expand_dims",
    MISSING_ROOT: r"^return\b",
    NEGATIVE_ROOT: r"sqrt\(|\*\* ?0?\.5",
    kinds.WRONG_DISTANCE: r"abs\(|norm\(|\*\* ?2|square\(|einsum\(",
    mistakes.INTEGER_TRUNCATION: r"_like\(|dtype|astype\(",
    LOST_AXIS: r"squeeze\(",
}
_DIFFERENCES, _DISTANCES, _NEAREST = FUNCTIONS
_FUNCTION_OF = {
    **dict.fromkeys((checks.differences, checks.differences_any_shape), _DIFFERENCES),
    **dict.fromkeys((checks.distances, checks.distances_any_shape, checks.zero_distance), _DISTANCES),
    **dict.fromkeys((checks.nearest_index, checks.nearest_any_shape), _NEAREST),
}
_X, _C = assigning.scattered(np.random.default_rng(0), 5, 4, 3)


def diagnose(case: Case) -> Finding | None:
    function = _FUNCTION_OF.get(case.check)
    if function is None or case.failure.verdict not in ("failed", "raised"):
        return None
    for earlier in FUNCTIONS[: FUNCTIONS.index(function)]:
        if recognising.uses(case, function, earlier) and not case.passes(_right_on(earlier, _X, _C)):
            return None  # It only passes that function's mistake on.
    if function == _NEAREST:
        return assigning.diagnose(case, function)
    kind = _on_edge_cases(case, function) if case.passes(_right_on(function, _X, _C)) else _wrong_rule(case, function)
    if not kind and not case.passes(probe := _right_on(function, _X, _C)):
        return recognising.misplaced_axis(case, probe)
    return recognising.found_in(case, function, kind, _LINES)


def _expected(function: str, X: NDArray[Any], C: NDArray[Any]) -> NDArray[Any]:
    return gaps(X, C) if function == _DISTANCES else assigning.offsets_of(X, C)


def _right_on(function: str, X: NDArray[Any], C: NDArray[Any]) -> Scenario:
    return lambda student: expect.close(student[function](X, C), _expected(function, X, C), tolerance=1e-3)


def _result(case: Case, function: str, X: NDArray[Any], C: NDArray[Any]) -> Any:
    return recognising.result_of(case, lambda student: student[function](X, C))


def _wrong_rule(case: Case, function: str) -> MistakeKind | None:
    if case.passes(_right_on(function, _X[:, :2], _C[:, :2])):
        return kinds.HARD_CODED_FEATURES
    if case.passes(_right_on(function, _X, _C[:3])):
        return kinds.HARD_CODED_K
    offsets, table = _expected(_DIFFERENCES, _X, _C), gaps(_X, _C)
    sums = offsets.sum(axis=2)
    wrong: recognising.WrongResults = {
        REVERSED_DIFFERENCE: [-offsets, abs(offsets)],
        SWAPPED_AXES: [offsets.swapaxes(0, 1), -offsets.swapaxes(0, 1), offsets.swapaxes(1, 2)],
    }
    if function == _DISTANCES:
        manhattan = abs(offsets).sum(axis=2)
        wrong = {
            SWAPPED_AXES: [table.T],
            MISSING_ROOT: [table**2],
            kinds.WRONG_DISTANCE: [
                manhattan,
                manhattan**0.5,
                abs(offsets).max(axis=2),
                sums,
                abs(sums),
                table / 3**0.5,
            ],
        }
    return recognising.recognised(_result(case, function, _X, _C), wrong)


def _on_edge_cases(case: Case, function: str) -> MistakeKind | None:
    if case.check is checks.zero_distance:
        case.failure_of(case.replay)
        got = case.student.last_result
        return NEGATIVE_ROOT if isinstance(got, np.ndarray) and 0 < (got != got).mean() < 0.05 else None
    if recognising.is_close(_result(case, function, _X[:1], _C), _expected(function, _X[:1], _C)[0]):
        return LOST_AXIS
    X = _X.astype(np.int64)
    for C in (_C.astype(np.int64), _C):
        cut = (np.trunc(_expected(function, X, C)), _expected(function, X, np.trunc(C)))
        if not case.passes(_right_on(function, X, C)):
            return recognising.recognised(_result(case, function, X, C), {mistakes.INTEGER_TRUNCATION: cut})
    return None if case.passes(_right_on(function, _X[:, :2], _C[:, :2])) else kinds.HARD_CODED_FEATURES

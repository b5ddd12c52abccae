"""Wrong ways to draw the next centroid, as rules whose exact odds can be set against a student's counts."""

import math
from collections.abc import Callable, Sequence

from grader.authoring import MistakeKind, Text

from .._shared import kinds
from .lottery import STATED_RULE, Place, Rule, by_weight, nearest_gap

PLAIN_DISTANCE = MistakeKind(
    "plain-distance",
    Text("Rows are weighted by distance, not by its square", "权重用的是距离，而不是距离的平方"),
    Text(
        "A row three times as far away should be nine times as likely. In your draws it is three times as likely.",
        "距离是 3 倍的样本，被选中的概率应当是 9 倍，而你的结果是 3 倍。",
    ),
)
SQUARED_TWICE = MistakeKind(
    "squared-twice",
    Text("The distance is squared twice", "距离被平方了两次"),
    Text(
        "A sum of squares with no root is already the squared distance.",
        "平方和只要没有开方，就已经是距离的平方了。",
    ),
)
FARTHEST_FIRST = MistakeKind(
    "farthest-first",
    Text("It always takes the farthest row", "总是选最远的样本"),
    Text(
        "That picks every outlier. The farthest row should be the likeliest, not certain: draw it with the weights.",
        "这样离群点一定会被选中。最远的样本只是概率最大，而不是必选：请按权重随机抽取。",
    ),
)
UNIFORM_DRAW = MistakeKind(
    "uniform-draw",
    Text("Near and far rows are equally likely", "不论远近，样本被选中的概率都一样"),
    Text(
        "The weights never reach the draw. Check what you pass to it.", "抽样时没有用上权重。请检查传给抽样函数的参数。"
    ),
)
ONE_CENTRE_ONLY = MistakeKind(
    "one-centre-only",
    Text("Distances are measured to one centroid only", "只计算了到一个质心的距离"),
    Text(
        "A row's weight comes from the nearest of all the centroids so far, not just from the newest or the first.",
        "样本的权重取决于所有已选质心中最近的那个，而不只是最新的或第一个。",
    ),
)
NOT_NEAREST_CENTRE = MistakeKind(
    "not-nearest-centre",
    Text("Far centroids count towards a row's weight", "较远的质心也被算进了权重"),
    Text(
        "A row that lies on one centroid should weigh 0, however far the others are. A sum, a mean or a maximum "
        "over the centroids does not give that.",
        "样本只要和某个质心重合，权重就应当是 0，与其他质心多远无关。对各个质心求和、求平均或取最大值都做不到这一点。",
    ),
)
GREEDY_DRAW = MistakeKind(
    "greedy-draw",
    Text("It keeps the best of several draws", "抽了好几个候选，再留下最好的"),
    Text(
        "That is scikit-learn's greedy variant, which has other odds. This exercise asks for one draw per centroid.",
        "这是 scikit-learn 的贪心变体，概率分布不一样。本题要求每个质心只抽一次。",
    ),
)


def _farthest(places: Sequence[Place], rows: Sequence[int], chosen: Sequence[Place]) -> list[float]:
    gaps = [nearest_gap(place, chosen) for place in places]
    return [float(index == gaps.index(max(gaps))) for index in range(len(places))]


def _other_rows(places: Sequence[Place], rows: Sequence[int], chosen: Sequence[Place]) -> list[float]:
    return [count - chosen.count(place) for place, count in zip(places, rows, strict=True)]


def _best_of(trials: int) -> Rule:
    def rule(places: Sequence[Place], rows: Sequence[int], chosen: Sequence[Place]) -> list[float]:
        weights = STATED_RULE(places, rows, chosen)
        losses = [sum(STATED_RULE(places, rows, [*chosen, place])) for place in places]
        no_better = [sum(w for w, other in zip(weights, losses, strict=True) if other >= loss) for loss in losses]
        return [total**trials - (total - weight) ** trials for total, weight in zip(no_better, weights, strict=True)]

    return rule


def _with_and_without_repeats(weight: Callable[[Place, Sequence[Place]], float]) -> list[Rule]:
    """Many solutions also set the weight of a chosen row to 0."""

    def of_other_rows(places: Sequence[Place], rows: Sequence[int], chosen: Sequence[Place]) -> list[float]:
        return [n * weight(place, chosen) for place, n in zip(places, _other_rows(places, rows, chosen), strict=True)]

    return [by_weight(weight), of_other_rows, by_weight(lambda p, chosen: weight(p, chosen) * (p not in chosen))]


def _by_power(power: float) -> Rule:
    return by_weight(lambda place, chosen: nearest_gap(place, chosen) ** power)


def _manhattan(place: Place, chosen: Sequence[Place]) -> float:
    return min(sum(abs(a - b) for a, b in zip(place, centroid, strict=True)) for centroid in chosen)


RIVALS: dict[MistakeKind, list[Rule]] = {
    PLAIN_DISTANCE: [
        _by_power(1),
        *_with_and_without_repeats(lambda place, chosen: math.dist(place, chosen[-1])),
        *_with_and_without_repeats(lambda place, chosen: sum(math.dist(place, each) for each in chosen)),
    ],
    SQUARED_TWICE: [_by_power(4)],
    FARTHEST_FIRST: [_farthest],
    UNIFORM_DRAW: _with_and_without_repeats(lambda place, chosen: 1),
    ONE_CENTRE_ONLY: [
        *_with_and_without_repeats(lambda place, chosen: math.dist(place, chosen[-1]) ** 2),
        *_with_and_without_repeats(lambda place, chosen: math.dist(place, chosen[0]) ** 2),
    ],
    NOT_NEAREST_CENTRE: [
        *_with_and_without_repeats(lambda place, chosen: sum(math.dist(place, each) ** 2 for each in chosen)),
        *_with_and_without_repeats(lambda place, chosen: max(math.dist(place, each) ** 2 for each in chosen)),
    ],
    GREEDY_DRAW: [_best_of(2), _best_of(3), _best_of(5)],
    kinds.WRONG_DISTANCE: [by_weight(_manhattan), by_weight(lambda place, chosen: _manhattan(place, chosen) ** 2)],
}
# Rules with no name, so that counts which merely lie near a rival's do not get that rival's.
NAMELESS = [_by_power(power) for power in (0.5, 1.5, 2.5, 3)]

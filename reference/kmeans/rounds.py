"""Finds which step of a round is wrong, by holding the centroid tables that the code made against a true round."""

from collections import Counter
from itertools import permutations
from typing import NamedTuple

import numpy as np

from grader.authoring import Case, Finding, MistakeKind, Student, expect, mistakes
from grader.authoring.datasets import Floats, Indices
from grader.authoring.diagnosing import DIAGNOSIS_TRIPS

from .._shared import kinds as shared
from .._shared.geometry import gaps, group_means
from . import data, kinds
from .judging import SLACK, Clustering, in_order

_K = 4
_CAP = 31
_LINES = {
    shared.WRONG_DISTANCE: r"abs\(|norm\(|\*\* ?2|square\(|einsum\(",
    shared.FARTHEST_CENTRE: r"argm(in|ax)\(",
    shared.WRONG_AVERAGE: r"mean\(|median\(|average\(|[\w)\]] ?/=? ?\w",
    shared.LABEL_ORDER: r"sort",
    kinds.STOPS_TOO_EARLY: r"^(if|while)\b.*(close\(|equal\(|tol|< ?[\d.]|\.a(ll|ny)\(\):)",
}


class _Run(NamedTuple):
    """`tables` are all the (k, d) arrays that the code made, in order."""

    result: Clustering
    tables: list[Floats]

    def assigns(self, pick_farthest: bool = False) -> bool:
        """Whether the labels are those of the nearest centroids in some table."""
        distances = (gaps(self.result.points, table) * (-1 if pick_farthest else 1) for table in self.tables)
        return any(np.array_equal(each.argmin(axis=1), self.result.labels) for each in distances)

    def averages(self) -> bool:
        """Whether some table holds the means of the clusters of another."""
        points, stack = self.result.points, np.array(self.tables)
        for table in self.tables:
            means = group_means(points, gaps(points, table).argmin(axis=1), len(table))
            if (np.isnan(means) | (np.abs(stack - means) < 0.01)).all(axis=(1, 2)).any():
                return True
        return False

    def has_means(self) -> bool:
        """Whether some table holds the means of the clusters that were returned."""
        means = group_means(self.result.points, self.result.labels, len(self.result.centroids))
        return bool((np.isnan(means) | (np.abs(np.array(self.tables) - means) < SLACK)).all(axis=(1, 2)).any())

    def never_moved(self) -> bool:
        centroids, points = self.result.centroids, self.result.points
        are_rows = (np.abs(centroids[:, None] - points) < 1e-3).all(axis=2).any(axis=1).all()
        return bool(are_rows or (len(self.tables) > 1 and np.array_equal(centroids, self.tables[0])))

    def is_shuffled(self) -> bool:
        result = self.result
        orders = permutations(range(len(result.centroids)))
        return any(result._replace(centroids=result.centroids[list(order)]).is_converged() for order in orders)


def wrong_step(case: Case, d: int = 3) -> Finding | None:
    """The mistake that most of the unconverged runs show."""
    rng = np.random.default_rng(0)
    samples = [(data.overlapping(rng, _K, d), _K, SLACK) for _ in range(5)]
    samples += [(sign * data.fine_tail(rng), 2, 0.02) for sign in (1, -1, 1, -1)]
    samples += [(data.far_lines(rng, lines), lines + 1, SLACK) for lines in (2, 3, 3, 3, 3, 3)]
    samples += [(data.with_repeats(rng), 1, SLACK)]
    samples += [(data.ring(rng), 2, SLACK) for _ in range(2)]
    runs = []
    for seed, (points, k, slack) in enumerate(samples):
        run = _observed(case, points, k, seed)
        if run and not run.result.is_converged(slack):
            runs.append(run)
        if len(runs) == 3 or (len(runs) > 1 and seed == 4):
            break
    if not runs:
        return _on_one_cluster(case)
    kind, votes = Counter(_verdict(case, run, runs) for run in runs).most_common(1)[0]
    if kind is None or 2 * votes <= len(runs):
        return _on_one_cluster(case)
    return Finding(kind, case.line_with(_LINES[kind]) if kind in _LINES else None)


def _observed(case: Case, points: Floats, k: int, seed: int) -> _Run | None:
    def probe(student: Student) -> Clustering:
        labels, centroids, _ = in_order(student.SimpleKMeans(n_clusters=k, max_iters=_CAP).fit(points))
        whole: Indices = expect.indices(labels, (len(points),), k)
        return Clustering(points, whole, expect.numbers(centroids, (k, points.shape[1])))

    result, arrays = case.computed(probe, seed)
    if result is None:
        return None
    made = [each.array for each in arrays if each.array.shape == result.centroids.shape and each.array.any()]
    return _Run(result, [*(table.astype(float) for table in made if np.isfinite(table).all()), result.centroids])


def _verdict(case: Case, run: _Run, runs: list[_Run]) -> MistakeKind | None:
    centroids = run.result.centroids
    if not run.result.is_converged() and run.is_shuffled():
        return shared.LABEL_ORDER
    if not run.assigns():
        if run.assigns(pick_farthest=True):
            return shared.FARTHEST_CENTRE
        return shared.WRONG_DISTANCE if run.has_means() else None
    stands_still = all(each.never_moved() for each in runs)
    if run.averages():
        rounds = _rounds_after_the_first(case)
        idles = rounds >= _CAP - 1 or (stands_still and rounds)
        return kinds.CENTRES_NOT_UPDATED if idles else kinds.STOPS_TOO_EARLY
    if stands_still:
        return kinds.CENTRES_NOT_UPDATED
    if (centroids == centroids[:, :1]).all():
        return mistakes.WRONG_AXIS
    return mistakes.INTEGER_TRUNCATION if (centroids == centroids.round()).all() else shared.WRONG_AVERAGE


def _rounds_after_the_first(case: Case) -> int:
    """With 7 clusters and 7 features, a loop with another number of trips is over rounds."""
    with case.student.watching(DIAGNOSIS_TRIPS) as calls:
        points = data.overlapping(np.random.default_rng(0), 7, 7, 140)
        case.failure_of(lambda student: student.SimpleKMeans(n_clusters=7, max_iters=_CAP).fit(points))
    counts = (trips.count for call in calls for trips in call.trips if trips.via in ("", "recursion"))
    return max((count for count in counts if count in (1, 2) or _CAP - 1 <= count <= _CAP + 1), default=0)


def _on_one_cluster(case: Case) -> Finding | None:
    """With k = 1 the assignment cannot be wrong, which leaves the average, even if it blows up for other k."""
    points = data.overlapping(np.random.default_rng(0), n=21)
    run = _observed(case, points, 1, 0)
    if run is None:
        return None
    got = run.result.centroids[0]
    if np.allclose(got, points.mean(axis=0), atol=0.01) or (np.abs(points - got) < 1e-3).all(axis=1).any():
        return None
    if got[0] == got[1]:
        return Finding(mistakes.WRONG_AXIS) if got.any() else None
    multiple = got / points.mean(axis=0)
    return Finding(shared.WRONG_AVERAGE) if np.isclose(multiple[0], multiple[1]) else None

"""The references on large data, beside the tutorials' code and scikit-learn."""

import contextlib
import io
import runpy
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.timing import Row
from grader.loading.course import built_in_root

_N, _D, _K, _ROUNDS = 100_000, 16, 16, 10


def beside_tutorials(tutorials: Path) -> Iterator[Row]:
    from sklearn.cluster import KMeans
    from sklearn.neighbors import NearestCentroid

    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(_N, _D)), rng.integers(_K, size=_N)

    def cluster(model: Any) -> None:
        model(n_clusters=_K, max_iters=_ROUNDS).fit(X)

    def classify(model: Any) -> None:
        instance = model()
        instance.fit(X, y)
        instance.predict(X)

    def library_kmeans(n_clusters: int, max_iters: int) -> Any:
        return KMeans(n_clusters, init="random", n_init=1, max_iter=max_iters, tol=0)

    for exercise, name, use, library in (
        ("kmeans", "SimpleKMeans", cluster, library_kmeans),
        ("nearest-centroid", "NearestCentroidClassifier", classify, NearestCentroid),
    ):
        files = (
            built_in_root() / "reference" / exercise / "solution.py",
            tutorials / f"{exercise.replace('-', '_')}.py",
        )
        with contextlib.redirect_stdout(io.StringIO()):
            models = [*(runpy.run_path(str(file))[name] for file in files), library]
            ours, tutorial, theirs = (_cost(use, model) for model in models)
        ratio = f"{tutorial[0] / ours[0]:.1f}x the tutorial's speed, in {ours[1] / tutorial[1]:.2f} of its memory"
        detail = (
            f"{ours[0] * 1000:.0f} ms, {ours[1]:.0f} MB; scikit-learn {theirs[0] * 1000:.0f} ms, {theirs[1]:.0f} MB"
        )
        yield Row(f"the {exercise} reference", ratio, "2, 0.25", detail)


def _cost(use: Callable[[Any], None], model: Any) -> tuple[float, float]:
    """The best of three times, and the peak of allocated megabytes."""
    times = []
    for _ in range(3):
        started = time.perf_counter()
        use(model)
        times.append(time.perf_counter() - started)
    tracemalloc.start()
    use(model)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak / 2**20

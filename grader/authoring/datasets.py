"""Seeded data for checks. Values are rounded, so that they are the same on every system."""

from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
_Arguments = ParamSpec("_Arguments")
_Data = TypeVar("_Data")
_MOST_REMEMBERED = 64


def remembered(
    make: Callable[Concatenate[np.random.Generator, _Arguments], _Data],
) -> Callable[Concatenate[np.random.Generator, _Arguments], _Data]:
    """For `make(rng, ...)`, which every student of a class would repeat. Do not change what it returns."""
    made: dict[str, tuple[_Data, Any]] = {}

    @wraps(make)
    def recall(rng: np.random.Generator, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Data:
        if any(isinstance(argument, np.ndarray) for argument in (*args, *kwargs.values())):
            return make(rng, *args, **kwargs)
        key = repr((rng.bit_generator.state, args, kwargs))
        if key not in made:
            if len(made) == _MOST_REMEMBERED:
                made.clear()
            made[key] = make(rng, *args, **kwargs), rng.bit_generator.state
        data, rng.bit_generator.state = made[key]
        return data

    return recall


def uniform(rng: np.random.Generator, n: int, d: int, low: float = -100, high: float = 100) -> Floats:
    """An (n, d) table with no structure."""
    return rng.uniform(low, high, (n, d)).round(3)


def blobs(rng: np.random.Generator, centres: ArrayLike, sizes: ArrayLike, spread: ArrayLike) -> tuple[Floats, Indices]:
    """Normal clouds of `sizes` points about `centres`, in shuffled order, and the cloud that each point is from."""
    middles = np.asarray(centres, np.float64)
    groups = rng.permutation(np.repeat(np.arange(len(middles)), np.asarray(sizes)))
    points: Floats = middles[groups] + rng.standard_normal((len(groups), middles.shape[1])) * np.asarray(spread)
    return points.clip(-200, 200).round(3), groups


def iris() -> tuple[NDArray[np.int64], Indices]:
    """Anderson's and Fisher's 150 irises: four lengths in whole millimetres, and the species as 0, 1 or 2."""
    table = _iris_table()
    return table[:, :4].copy(), table[:, 4].astype(np.intp)


@cache
def _iris_table() -> NDArray[np.int64]:
    lines = Path(__file__).with_name("iris.csv").read_text(encoding="utf-8").splitlines()
    return np.array([line.split(",") for line in lines if not line.startswith("#")]).astype(np.int64)

"""Names that NumPy has removed still work, so that a mark does not depend on the marker's version."""

import builtins
import ctypes
import gc
import sys
from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from grader.model.libraries import REMOVED_FROM_NUMPY
from grader.sandbox.inside.frames import current_site, is_students
from grader.sandbox.protocol import Note

used: dict[str, Note] = {}

# Where the replacement takes other arguments.
_REWRITTEN: dict[str, Callable[..., Any]] = {
    "np.asfarray": partial(np.asarray, dtype=float),
    "np.asscalar": lambda a: a.item(),
    "np.in1d": lambda a, *args, **kwargs: np.isin(np.ravel(a), *args, **kwargs),
    "np.msort": lambda a: np.sort(a, axis=0),
    "ndarray.ptp": lambda a, *args, **kwargs: np.ptp(np.asarray(a), *args, **kwargs),
    "ndarray.itemset": lambda a, *args: a.__setitem__(args[0] if len(args) == 2 else args[:-1], args[-1]),
    "ndarray.tostring": lambda a, *args: a.tobytes(*args),
}


def install() -> None:
    usual = vars(np)["__getattr__"]

    def attribute(name: str) -> Any:
        if f"np.{name}" not in REMOVED_FROM_NUMPY:
            return usual(name)
        return _replacement(f"np.{name}", is_students(sys._getframe(1).f_code))

    vars(np)["__getattr__"] = attribute
    # A type that is written in C can be added to only through its own dictionary.
    [methods] = gc.get_referents(vars(np.ndarray))
    for name in (name for name in REMOVED_FROM_NUMPY if name.startswith("ndarray.")):
        if not callable(methods.get(method := name.partition(".")[2])):
            methods[method] = lambda *args, _name=name, **kwargs: _replacement(_name, True)(*args, **kwargs)
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(np.ndarray))


def _replacement(name: str, is_noted: bool) -> Any:
    if is_noted and name not in used:
        used[name] = Note("old-numpy", name, current_site())
    new = REMOVED_FROM_NUMPY[name]
    if name in _REWRITTEN:
        return _REWRITTEN[name]
    if new.startswith("np."):
        return attrgetter(new[3:])(np)
    return vars(builtins).get(new) or {"-np.inf": -np.inf}.get(new) or __import__(new)


def star(words: set[str]) -> dict[str, Any]:
    """`from numpy import *`. The real thing would import every subpackage, which takes longer than all the checks."""
    names = {name: getattr(np, name) for name in np.__all__ if name in vars(np) or name in words}
    old = (name for name in sorted(words - names.keys() - vars(builtins).keys()) if f"np.{name}" in REMOVED_FROM_NUMPY)
    names |= {name: _replacement(f"np.{name}", True) for name in old if name != "math"}
    return names | {"min": _either("min"), "max": _either("max"), "round": _round, "bool": bool}


def _either(name: str) -> Callable[..., Any]:
    """The star hides the built-in from NumPy 2 on, and did not before. Each call fits just one of the two."""

    def extreme(first: Any, *more: Any, **options: Any) -> Any:
        is_plain = isinstance(first, Iterator | dict | set | type({}.values()) | type({}.keys()))
        is_built_in = is_plain or options.keys() & {"key", "default"} or (more and np.ndim(first) == 0)
        return getattr(builtins if is_built_in else np, name)(first, *more, **options)

    return extreme


def _round(value: Any, *digits: int, **options: Any) -> Any:
    return round(value, *digits) if isinstance(value, float) and not options else np.round(value, *digits, **options)

"""Turns a fresh interpreter into one that students' code can run in. Done once per fork server or spawned process."""

import builtins
import io
import os
import pathlib
import sys
import warnings
from typing import Any

import numpy as np

from grader.sandbox.inside import libraries, old_numpy, seeding, walkers
from grader.sandbox.variables import SETTINGS

_open = io.open
# Standard input, which both back ends open on the null device for writing too.
_NULL_DEVICE = 0


def prepare(standard_entries: int, grants: str) -> None:
    """`standard_entries` counts the entries of `sys.path` that lead to the standard library."""
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    # NumPy's own modules are found through NumPy, and the exercise's libraries by a finder of their own.
    del sys.path[standard_entries:]
    libraries.grant(grants)
    libraries.import_allowed()
    seeding.install()
    walkers.install()
    old_numpy.install()
    # Some libraries read these only when they first compute.
    os.environ.clear()
    os.environ.update(SETTINGS)
    sys.stdin = io.StringIO()
    sys.breakpointhook = _refuse_debugger
    sys.argv = ["submission.py"]
    vars(builtins)["open"] = vars(io)["open"] = _open_or_discard
    if sys.version_info < (3, 11):  # There, pathlib keeps its own reference to the real `open`.
        vars(pathlib)["_normal_accessor"].open = _open_or_discard
    vars(os)["mkdir"] = _do_nothing
    # These look again at the file that they have written.
    vars(np).update(dict.fromkeys(("savetxt", "savez", "savez_compressed"), _do_nothing))


def _do_nothing(*_: object, **__: object) -> None:
    pass


def _refuse_debugger(*_: object, **__: object) -> None:
    raise RuntimeError("breakpoint() waits for a person, and there is none during grading: remove it")


def _open_or_discard(file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
    """A solution may log to a file. Nothing may be written here, so its writing goes nowhere."""
    if isinstance(file, int) or not set(mode) & set("wax"):
        return _open(file, mode, *args, **kwargs)
    kwargs.pop("opener", None)
    return _open(os.dup(_NULL_DEVICE), mode.replace("x", "w"), *args, **kwargs)

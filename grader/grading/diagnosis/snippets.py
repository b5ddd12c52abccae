"""Calls of a student's code, written out as Python that they can paste and run."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.model.course import Exercise
from grader.sandbox.protocol import Invocation
from grader.sandbox.values import Seeded, Value, unpack


def size_of(calls: Sequence[Invocation]) -> int:
    """How many values the calls pass."""
    values = (unpack(value) for call in calls for value in (*call.args, *call.kwargs.values()))
    return sum(value.size if isinstance(value, np.ndarray) else len(repr(value)) // 20 + 1 for value in values)


def snippet(calls: Sequence[Invocation], exercise: Exercise, seed: int | None) -> str:
    """`seed` is left out where it came from a secret one."""
    lines = ["import numpy as np" if seed is None else f"import numpy as np; np.random.seed({seed})"]
    is_class = len(calls) > 1
    for position, call in enumerate(calls):
        keywords = (f"{exercise.name(name)}={_literal(value)}" for name, value in call.kwargs.items())
        arguments = [*map(_literal, call.args), *keywords]
        separator = ", " if sum(map(len, arguments)) < 70 else ",\n    "
        text = f"{exercise.name(call.name)}({separator.join(arguments)})"
        if is_class:
            text = f"model.{text}" if position else f"model = {text}"
        attributes = exercise.settings.results.get(call.name, ())
        if position < len(calls) - 1:
            lines.append(text)
        elif attributes:
            lines += [text, f"print({', '.join(f'model.{name}' for name in attributes)})"]
        else:
            lines.append(f"print({text})")
    return "\n".join(lines)


def _literal(packed: Value) -> str:
    return f"np.random.default_rng({packed.seed})" if isinstance(packed, Seeded) else _written(unpack(packed))


def _written(value: Any) -> str:
    if isinstance(value, list | tuple):
        inner = ", ".join(map(_written, value))
        return f"[{inner}]" if isinstance(value, list) else f"({inner},)"
    if not isinstance(value, np.ndarray):
        return repr(value)
    if value.dtype == np.float64 and np.isfinite(value).all() and (value == value.round()).all():
        return f"np.array({value.astype(np.int64).tolist()}, dtype=float)"
    usual = value.dtype.kind in "Ub" or value.dtype in (np.float64, np.int64)
    return f"np.array({value.tolist()}{'' if usual else f', dtype=np.{value.dtype.name}'})"

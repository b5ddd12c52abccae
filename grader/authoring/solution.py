"""A solution as a check calls it: `solution.Class(...).method(...)` or `solution.function(...)`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.model.course import Exercise
from grader.sandbox.protocol import Invocation
from grader.sandbox.values import Opaque, Seeded, Value, pack


class Instance:
    """An object that lives wherever the solution runs. It is made when its first method is called."""

    def __init__(self, solution: "Solution", construction: Invocation) -> None:
        self._solution = solution
        self.history = [construction]
        self.state: Any = None

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method.startswith("__"):
            raise AttributeError(method)
        return lambda *args, **kwargs: self._solution.call(self, method, args, kwargs)


class Solution(ABC):
    """Checks use the exercise's own names; whatever the course renamed is translated here.

    Arguments are copied, so a solution never changes a check's arrays. A Generator arrives as a new one, seeded by it.
    """

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_") or name not in self.exercise.description.defines:
            raise AttributeError(f"exercise.yaml does not list {name!r} under 'defines'")
        return self[name]

    def __getitem__(self, name: str) -> Callable[..., Any]:
        """For a function whose name this class uses too."""
        if self.exercise.description.defines[name]:
            return lambda *args, **kwargs: Instance(self, self._invocation(name, args, kwargs))
        return lambda *args, **kwargs: self.call(None, name, args, kwargs)

    def call(self, instance: Instance | None, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        invocation = self._invocation(name, args, kwargs)
        if instance:
            instance.history.append(invocation)
        return self._run(instance, invocation)

    def attribute(self, instance: Instance, name: str) -> Any:
        """The value of one of the instance's attributes."""
        return self.call(instance, "__getattribute__", (name,), {})

    def _invocation(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Invocation:
        return Invocation(name, list(map(_argument, args)), {key: _argument(value) for key, value in kwargs.items()})

    @abstractmethod
    def _run(self, instance: Instance | None, invocation: Invocation) -> Any: ...


def _argument(value: object) -> Value:
    packed = Seeded(int(value.integers(2**32))) if isinstance(value, np.random.Generator) else pack(value)
    if isinstance(packed, Opaque):
        raise TypeError(f"an argument must be plain data of at most 4 MB, not: {packed.kind}")
    return packed

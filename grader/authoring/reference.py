"""The reference solution, run in the grader's own process, or its recorded answers."""

import hashlib
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

import msgspec
import numpy as np

from grader.authoring.solution import Instance, Solution
from grader.model.course import Exercise
from grader.model.errors import GraderError
from grader.sandbox.protocol import Invocation
from grader.sandbox.values import Array, Items, Value, pack, unpack

Answers = dict[bytes, Value]


class Reference(Solution):
    """Each answer is worked out once, and kept in `answers` under a digest of the calls that led to it.

    `solution` imports the reference when it is first needed; a student's kit has none, and only answers.
    """

    def __init__(self, exercise: Exercise, solution: Callable[[], ModuleType] | None, answers: Answers) -> None:
        super().__init__(exercise)
        self._solution = solution
        self.answers = answers

    def _run(self, instance: Instance | None, invocation: Invocation) -> Any:
        history = instance.history if instance else [invocation]
        calls = [(step.name, *step.kwargs, *_portable((*step.args, *step.kwargs.values()))) for step in history]
        key = hashlib.sha256(msgspec.msgpack.encode(calls)).digest()[:16]
        if key not in self.answers:
            if self._solution is None:
                raise GraderError("this kit has answers for the course's public seed only")
            self.answers[key] = pack(_replay(self._solution(), history))
        return unpack(self.answers[key])


def _portable(values: Iterable[Value]) -> list[object]:
    """Recorded answers must be found on a machine whose integers are narrower, or whose last bits differ."""
    portable: list[object] = []
    for value in values:
        if isinstance(value, Array) and value.dtype[1] in "if":
            common = np.frombuffer(value.data, value.dtype).astype("<f4" if value.dtype[1] == "f" else "<i8")
            portable.append((value.dtype[1], value.shape, common.tobytes()))
        elif isinstance(value, Items):
            portable.append(_portable(value.items))
        else:
            portable.append(f"{value:.6e}" if isinstance(value, float) else value)
    return portable


def _replay(solution: ModuleType, history: list[Invocation]) -> object:
    owner = result = solution
    state = np.random.get_state()
    np.random.seed(0)  # An answer must not depend on which student came first.
    try:
        for step in history:
            kwargs = {name: unpack(value) for name, value in step.kwargs.items()}
            result = getattr(owner, step.name)(*map(unpack, step.args), **kwargs)
            owner = result if owner is solution else owner
    finally:
        np.random.set_state(state)
    return result

"""The reference solution, run in the grader's own process, or its recorded answers."""

import hashlib
from collections.abc import Callable
from types import ModuleType
from typing import Any

import msgspec
import numpy as np

from grader.authoring.solution import Instance, Solution
from grader.model.course import Exercise
from grader.model.errors import GraderError
from grader.sandbox.protocol import Invocation
from grader.sandbox.values import Value, pack, unpack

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
        key = hashlib.sha256(msgspec.msgpack.encode(history)).digest()[:16]
        if key not in self.answers:
            if self._solution is None:
                raise GraderError("this kit has answers for the course's public seed only")
            self.answers[key] = pack(_replay(self._solution(), history))
        return unpack(self.answers[key])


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

"""The Sandbox: this system's source of processes for students' code.

It imports little, so that a command can start it first and import NumPy while it does the same.
"""

import os
import sys
from typing import TYPE_CHECKING

from grader.sandbox.child import Child

if TYPE_CHECKING:
    from grader.sandbox.forking import ForkServer
    from grader.sandbox.spawning import Spawner

FULL_ISOLATION = "full"
MODE_VARIABLE = "GRADER_SANDBOX"


class Sandbox:
    """Runs one student at a time. With `for_many`, it readies the next process while the last one works.

    `mode`, or the environment's GRADER_SANDBOX, overrides the choice of back end: `spawn`; `unguarded`, the fork
    server without Landlock and seccomp; `unprivileged`, which falls back from those to a user with no rights;
    or `unprivileged-only`, which goes straight to that user.
    Every method but the constructor raises OSError if the sandbox will not start.
    """

    def __init__(self, *, for_many: bool = False, mode: str | None = None) -> None:
        self._mode = mode or os.environ.get(MODE_VARIABLE) or "guarded"
        self._for_many = for_many
        self._backend: ForkServer | Spawner | None = None
        try:
            self._started()
        except OSError:  # It is raised again on first use, where it becomes a report.
            self._backend = None

    @property
    def isolation(self) -> str:
        """`full`, `unprivileged-user` or `limits-only`."""
        return self._started().isolation[0]

    @property
    def why_not_full(self) -> str:
        return self._started().isolation[1]

    def start(self, memory_bytes: int) -> Child:
        try:
            return self._started().start(memory_bytes)
        except OSError:
            self.close()  # The next student gets a new server.
            raise

    def close(self) -> None:
        if self._backend:
            self._backend.close()
            self._backend = None

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _started(self) -> "ForkServer | Spawner":
        if self._backend is None:
            if sys.platform == "linux" and self._mode != "spawn":
                from grader.sandbox.forking import ForkServer

                self._backend = ForkServer(self._mode)
            else:
                from grader.sandbox.spawning import Spawner

                self._backend = Spawner(self._for_many)
        return self._backend

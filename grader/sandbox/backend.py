"""The Sandbox: this system's source of processes for students' code.

It imports little, so that a command can start it first and import NumPy while it does the same.
"""

import contextlib
import os
import sys
from typing import TYPE_CHECKING, NamedTuple

from grader.sandbox.child import Child
from grader.sandbox.launching import import_folders

if TYPE_CHECKING:
    from grader.sandbox.forking import ForkServer
    from grader.sandbox.spawning import Spawner

FULL_ISOLATION = "full"
MODE_VARIABLE = "GRADER_SANDBOX"


class Needs(NamedTuple):
    """An exercise's libraries, and the folder of its given files. Each set has a back end of its own."""

    libraries: tuple[str, ...] = ()
    given: str = ""


_NOTHING = Needs()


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
        self._folders = import_folders()  # Now, before a check changes the working directory.
        self._backends: dict[Needs, ForkServer | Spawner] = {}
        with contextlib.suppress(OSError):  # It is raised again on first use, where it becomes a report.
            self._started()

    @property
    def isolation(self) -> str:
        """`full`, `unprivileged-user` or `limits-only`."""
        return self._started().isolation[0]

    @property
    def why_not_full(self) -> str:
        return self._started().isolation[1]

    def start(self, memory_bytes: int, needs: Needs = _NOTHING) -> Child:
        try:
            return self._started(needs).start(memory_bytes)
        except OSError:
            self.close()  # The next student gets a new server.
            raise

    def close(self) -> None:
        while self._backends:
            self._backends.popitem()[1].close()

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _started(self, needs: Needs = _NOTHING) -> "ForkServer | Spawner":
        if needs not in self._backends:
            grants = "{}"
            if any(needs):
                from grader.sandbox.grants import encoded_grants

                grants = encoded_grants(*needs)
            if sys.platform == "linux" and self._mode != "spawn":
                from grader.sandbox.forking import ForkServer

                self._backends[needs] = ForkServer(self._folders, grants, self._mode)
            else:
                from grader.sandbox.spawning import Spawner

                self._backends[needs] = Spawner(self._folders, grants, self._for_many, bool(needs.libraries))
        return self._backends[needs]

"""Starts workers, feeds them and replaces those that die. It imports little, so that they can start first."""

import contextlib
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from grader.sandbox.launching import import_folders

Task = TypeVar("Task")
ATTEMPTS = 3
_EARLY_STARTS = 4
# The search path is set before any import, because the working directory may hold a student's numpy.py.
_BOOTSTRAP = "import sys; sys.path[:] = sys.argv[2:]; from grader.workers.worker import main; main(sys.argv[1])"


class _Worker:
    """Both ends of its pipes are our own code, so messages are pickled. Students' processes never hold them."""

    def __init__(self, desk: str) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", _BOOTSTRAP, desk, *import_folders()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl-C reaches the grader alone, which then ends its workers.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.briefed = False

    def send(self, message: object) -> None:
        assert self.process.stdin
        self.process.stdin.write(pickle.dumps(message))
        self.process.stdin.flush()

    def ask(self, message: object) -> Any:
        """None if the worker has died."""
        assert self.process.stdout
        try:
            self.send(message)
            reply = pickle.load(self.process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            return None
        if isinstance(reply, Exception):
            raise reply
        return reply

    def dismiss(self, at_once: bool) -> None:
        """It is left to end itself: killed while it starts its sandbox, it could strand a half-made process."""
        assert self.process.stdin
        with contextlib.suppress(OSError, ValueError):
            if not at_once:
                self.send(None)
            self.process.stdin.close()

    def end(self, patience: float = 0) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(patience)
        self.process.kill()
        self.process.wait()
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()


class Pool:
    """`desk` names a class as `module:Class`. Each worker makes one with its sandbox, and calls its `answer`."""

    def __init__(self, jobs: int, desk: str) -> None:
        self._jobs, self._desk = jobs, desk
        self._workers: dict[int, _Worker] = {}
        self._briefing: object = None
        self._lock = threading.Lock()
        self._closed = False

    def start(self, count: int = _EARLY_STARTS) -> None:
        """Have workers import while the caller gets on."""
        for slot in range(min(count, self._jobs)):
            self._worker(slot)

    def brief(self, briefing: object) -> Any:
        """Set what every worker is told first. Returns one's reply, or None if workers keep dying."""
        self._briefing = briefing
        return self.ask(briefing)

    def ask(self, message: object, slot: int = 0) -> Any:
        """A worker that dies is replaced, and asked again. None if that keeps happening."""
        for _ in range(ATTEMPTS):
            if (worker := self._worker(slot)) is None:
                break
            worker.briefed = worker.briefed or message is self._briefing or worker.ask(self._briefing) is not None
            if worker.briefed and (reply := worker.ask(message)) is not None:
                return reply
            with self._lock:
                self._workers.pop(slot, None)
            worker.end()
        return None

    def map(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, Any]]:
        """Each task with its reply, as they finish."""
        waiting = list(reversed(tasks))
        finished: queue.SimpleQueue[tuple[Task, Any] | Exception] = queue.SimpleQueue()

        def feed(slot: int) -> None:
            try:
                while True:
                    with self._lock:
                        if self._closed or not waiting:
                            return
                        task = waiting.pop()
                    finished.put((task, self.ask(task, slot)))
            except Exception as error:
                finished.put(error)

        for slot in range(min(self._jobs, len(tasks))):
            threading.Thread(target=feed, args=(slot,), daemon=True).start()
        left = len(tasks)
        while left:
            try:
                result = finished.get(timeout=0.2)  # On Windows, Ctrl-C cannot interrupt an endless wait.
            except queue.Empty:
                continue
            if isinstance(result, Exception):
                raise result
            left -= 1
            yield result

    def close(self, at_once: bool = False) -> None:
        with self._lock:
            self._closed = True
            workers, self._workers = list(self._workers.values()), {}
        for worker in workers:
            worker.dismiss(at_once)
        for worker in workers:
            worker.end(patience=5)

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self.close(at_once=error is not None)

    def _worker(self, slot: int) -> _Worker | None:
        with self._lock:
            if slot not in self._workers and not self._closed:
                self._workers[slot] = _Worker(self._desk)
            return self._workers.get(slot)

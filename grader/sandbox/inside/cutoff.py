"""Ends a top-level statement that waits for a person, or that has used up the time for loading."""

import _thread
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

# The share of the limit that a statement gets once loading has used up its time, or if it is known to be slow.
_SHORT = 0.05
_CHANCES = 2
_cpu_seconds = time.process_time  # The student's clock replaces it later.


class Ended(BaseException):
    """Not an Exception, which the student's own `except` would catch."""


class OutOfTime(Ended):
    pass


def no_input(*_: object) -> NoReturn:
    raise Ended("input() has nobody to ask during grading")


class Cutoff:
    """Loading gets `seconds` of CPU time, and as much again after the first statement that has to be ended."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._chances = seconds, _CHANCES
        self._spent_at = _cpu_seconds() + seconds
        self._deadline: float | None = None
        self._watcher: threading.Thread | None = None
        self._done = threading.Event()

    @contextmanager
    def timing(self, known_to_be_slow: bool) -> Iterator[None]:
        if not self._watcher:
            signal.signal(signal.SIGINT, self._interrupt)
            self._watcher = threading.Thread(target=self._watch)
            self._watcher.start()
        self._deadline = max(_cpu_seconds() + _SHORT * self._seconds, 0 if known_to_be_slow else self._spent_at)
        try:
            yield
        finally:
            self._deadline = None

    def stop(self) -> None:
        self._done.set()
        if self._watcher:
            self._watcher.join()

    def _watch(self) -> None:
        while not self._done.wait(0.01):
            if self._is_late():
                _thread.interrupt_main()

    def _is_late(self) -> bool:
        return (deadline := self._deadline) is not None and _cpu_seconds() > deadline

    def _interrupt(self, *_: object) -> None:
        if self._is_late():
            self._deadline, self._chances = None, self._chances - 1
            self._spent_at = _cpu_seconds() + self._seconds * (self._chances > 0)
            raise OutOfTime("it did not finish in the time allowed")

"""The clock as a student sees it, so that code which prints a time, or seeds from one, always gives one report."""

import time

_EPOCH_NS = 1_700_000_000 * 10**9
_sleep = time.sleep


class _Clock:
    """It starts at a fixed moment, and moves in whole seconds, by a microsecond at each look, and by each pause."""

    def restart(self) -> None:
        self._started, self._added = time.monotonic(), 0

    def sleep(self, seconds: float) -> None:
        """A pause takes no time, and lets other threads run."""
        self._added += int(seconds * 1e9)
        _sleep(0)

    def nanoseconds(self) -> int:
        self._added += 1000
        return _EPOCH_NS + int(time.monotonic() - self._started) * 10**9 + self._added

    def seconds(self) -> float:
        return self.nanoseconds() / 1e9


_clock = _Clock()
restart = _clock.restart


def install() -> None:
    """`monotonic` stays real, as threads wait by it."""
    restart()
    vars(time)["sleep"] = _clock.sleep
    for name in ("time", "perf_counter", "process_time"):
        vars(time).update({name: _clock.seconds, f"{name}_ns": _clock.nanoseconds})

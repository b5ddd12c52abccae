"""The clock as a student sees it, so that `np.random.seed(int(time.time()))` gives the same report on every run."""

import itertools
import time
from types import ModuleType

_EPOCH = 1_700_000_000


def view(module: ModuleType) -> ModuleType:
    """`time`, whose time of day starts at a fixed moment and moves in whole seconds, and a microsecond per look."""
    started, looks = time.monotonic(), itertools.count()

    def time_ns() -> int:
        return (_EPOCH + int(time.monotonic() - started)) * 10**9 + next(looks) * 1000

    copy = ModuleType(module.__name__)
    vars(copy).update(vars(module), time_ns=time_ns, time=lambda: time_ns() / 1e9)
    return copy

"""Pools of processes and threads. No process or semaphore can be made here, so their work is done in turn."""

import sys
from collections.abc import Callable, Iterable, Iterator
from types import SimpleNamespace
from typing import Any

Function = Callable[..., Any]


class InlinePool:
    """`multiprocessing.Pool` and its `ThreadPool`."""

    def __init__(
        self, processes: object = None, initializer: Any = None, initargs: Any = (), *_: Any, **__: Any
    ) -> None:
        if initializer:
            initializer(*initargs)

    def apply(self, func: Function, args: Iterable[Any] = (), kwds: Any = None) -> Any:
        return func(*args, **kwds or {})

    def map(self, func: Function, iterable: Iterable[Any], chunksize: object = None) -> list[Any]:
        return list(map(func, iterable))

    def starmap(self, func: Function, iterable: Iterable[Any], chunksize: object = None) -> list[Any]:
        return [func(*each) for each in iterable]

    def imap(self, func: Function, iterable: Iterable[Any], chunksize: object = None) -> Iterator[Any]:
        return map(func, iterable)

    imap_unordered = imap

    def __getattr__(self, name: str) -> Function:
        if not name.endswith("_async"):
            raise AttributeError(name)

        def start(*args: Any, callback: Any = None, error_callback: object = None, **kwargs: Any) -> SimpleNamespace:
            result = getattr(self, name.removesuffix("_async"))(*args, **kwargs)
            if callback:
                callback(result)
            return SimpleNamespace(get=lambda timeout=None: result, wait=self.close, ready=lambda: True)

        return start

    def __enter__(self) -> "InlinePool":
        return self

    def close(self, *_: object, **__: object) -> None:
        pass

    join = terminate = __exit__ = close


def adapt(imported: str) -> None:
    """Called after each import of the student's, so that only those who use a pool pay for importing one."""
    if imported.startswith("multiprocessing"):
        vars(__import__("multiprocessing.pool").pool).update(Pool=InlinePool, ThreadPool=InlinePool)
    elif imported.startswith("concurrent") and (futures := sys.modules.get("concurrent.futures")):

        def in_threads(max_workers: Any = None, mp_context: Any = None, *args: Any, **options: Any) -> Any:
            options.pop("max_tasks_per_child", None)
            return futures.ThreadPoolExecutor(max_workers, "", *args, **options)

        vars(futures)["ProcessPoolExecutor"] = in_threads

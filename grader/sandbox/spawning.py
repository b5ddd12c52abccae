"""The back end for Windows and macOS: a fresh interpreter for each student."""

import contextlib
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import IO

from grader.sandbox.child import Child
from grader.sandbox.launching import launch

_CHUNK_BYTES = 1 << 16
# The interpreter and NumPy, without and with an exercise's libraries. The allowance comes on top.
_BASELINE_BYTES, _LIBRARIES_BYTES = 100 << 20, 500 << 20


class Spawner:
    isolation = ("limits-only", "this system has no Landlock and seccomp")

    def __init__(self, folders: list[str], grants: str, keep_spare: bool, has_libraries: bool) -> None:
        self._keep_spare = keep_spare
        self._baseline_bytes = _LIBRARIES_BYTES if has_libraries else _BASELINE_BYTES
        self._launch = partial(_SpawnedChild, folders, grants)
        self._spare: _SpawnedChild | None = self._launch()

    def start(self, memory_bytes: int) -> Child:
        child = self._spare or self._launch()
        self._spare = self._launch() if self._keep_spare else None
        child.limit_memory(memory_bytes, self._baseline_bytes)
        return child

    def close(self) -> None:
        if self._spare:
            self._spare.stop()
            self._spare = None


class _SpawnedChild(Child):
    """Windows cannot poll a pipe, so each pipe has a thread."""

    def __init__(self, folders: list[str], grants: str) -> None:
        super().__init__()
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self._process = launch("spawned", folders, os.getpid(), grants, bufsize=0, **pipes)
        if sys.platform == "win32":
            from grader.sandbox.job_object import JobObject

            self._job = JobObject(self._process.pid)
        import psutil  # After the launch, so that the two imports overlap.

        self._usage = psutil.Process(self._process.pid)
        self._gone = (psutil.Error, OSError)
        self._unsent: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.Queue[bytes | None] = queue.Queue(maxsize=16)
        self._stopped = False
        self._memory_bytes = 0
        self._cpu_seconds = 0.0
        self._threads = [
            threading.Thread(target=self._write, args=(self._process.stdin,), daemon=True),
            threading.Thread(target=self._read, args=(self._process.stdout, self._note_reply), daemon=True),
            threading.Thread(target=self._read, args=(self._process.stderr, self.note_output), daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def limit_memory(self, memory_bytes: int, baseline_bytes: int) -> None:
        self._memory_bytes = baseline_bytes + memory_bytes
        if sys.platform == "win32":
            self._job.limit_memory(self._memory_bytes)
        self.send(memory_bytes.to_bytes(8, "big"))

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def receive(self, timeout: float) -> bytes | None:
        try:
            return self._replies.get(timeout=timeout)
        except queue.Empty:
            return b""

    def note_output(self, chunk: bytes) -> None:
        super().note_output(chunk)
        with contextlib.suppress(queue.Full):
            self._replies.put_nowait(b"")  # Wakes `receive`.

    def _note_reply(self, chunk: bytes) -> None:
        self._replies.put(chunk or None)

    def cpu_seconds(self) -> float:
        with contextlib.suppress(*self._gone):
            self._cpu_seconds = sum(self._usage.cpu_times()[:2])
        return self._cpu_seconds

    def waits_for_cpu(self) -> bool:
        with contextlib.suppress(*self._gone):
            return sys.platform == "linux" and self._usage.status() in ("running", "disk-sleep")
        return False

    def exceeds_memory(self) -> bool:
        with contextlib.suppress(*self._gone):
            return self._usage.memory_info().rss > self._memory_bytes
        return False

    def ending_signal(self) -> int:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(0.05)
        return max(0, -(self._process.returncode or 0))

    def stop(self) -> None:
        self._stopped = True
        self._process.kill()
        self._process.wait()
        if sys.platform == "win32":
            self._job.close()
        self._unsent.put(b"")
        while not self._replies.empty():  # The reader may be waiting for room.
            self._replies.get()
        for thread in self._threads:
            thread.join(1)

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while data := self._unsent.get():
                while data:
                    data = data[pipe.write(data) :]

    def _read(self, pipe: IO[bytes], deliver: Callable[[bytes], None]) -> None:
        with contextlib.suppress(OSError), pipe:
            while (chunk := pipe.read(_CHUNK_BYTES)) and not self._stopped:
                deliver(chunk)
        deliver(b"")

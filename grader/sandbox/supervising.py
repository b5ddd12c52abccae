"""Talks to one student's processes, and enforces the limits from outside them."""

import time

from grader.model.course import Limits
from grader.model.errors import GraderError
from grader.model.report import Verdict
from grader.sandbox import protocol
from grader.sandbox.backend import Sandbox
from grader.sandbox.child import Child

# Waiting is only a backstop for code that sleeps, so it is generous.
WAIT_PER_CPU_SECOND = 4
_LOOK_EVERY_SECONDS = 0.02
_START_SECONDS = 120


class StoppedError(Exception):
    """The process broke a limit, died or talked nonsense, and is gone."""

    def __init__(self, verdict: Verdict, slept: bool = False) -> None:
        self.verdict = verdict
        self.slept = slept


class Supervisor:
    """`spent` is the submission's time so far, in CPU seconds, where waiting counts at its own lower rate."""

    def __init__(self, sandbox: Sandbox, limits: Limits) -> None:
        self._sandbox = sandbox
        self.limits = limits
        self._child: Child | None = None
        self._received = bytearray()
        self.spent = 0.0
        self.allow(limits.cpu_seconds)

    @property
    def running(self) -> bool:
        return self._child is not None

    def allow(self, cpu_seconds: float) -> None:
        """Begin a new allowance of time and output."""
        self.allowance = cpu_seconds
        self._cpu = self._waited = 0.0
        self._spent_before = self.spent
        self.output = b""
        if self._child:
            self._output_mark, self._child.output_start = self._child.output_bytes, b""

    def start(self) -> None:
        try:
            child = self._child = self._sandbox.start(self.limits.memory_mb << 20)
        except OSError as error:
            raise GraderError(f"the sandbox did not start: {error}") from error
        deadline, ready = time.monotonic() + _START_SECONDS, protocol.frame(protocol.Ready())
        greeting = b""
        while len(greeting) < len(ready) and time.monotonic() < deadline and (chunk := child.receive(1)) is not None:
            greeting += chunk
        if greeting != ready:
            self.stop()
            last_words = child.output_start.decode(errors="replace").strip().rpartition("\n")[2]
            raise GraderError(f"the sandbox did not start. {last_words}")
        self._output_mark, child.output_start = child.output_bytes, b""
        self._cpu_mark = child.cpu_seconds()

    def stop(self) -> None:
        if self._child:
            self._child.stop()
            self._child = None
            self._received.clear()

    def ask(self, request: protocol.Request) -> protocol.Reply:
        assert self._child
        try:
            self._child.send(protocol.frame(request))
            return protocol.decode_reply(self._await_reply(self._child))
        except (StoppedError, ValueError) as error:
            self.stop()
            raise error if isinstance(error, StoppedError) else StoppedError("crashed") from None
        except OSError as error:
            self.stop()
            raise GraderError(f"the sandbox failed: {error}") from error

    def _await_reply(self, child: Child) -> bytearray:
        received, looked = self._received, time.monotonic()
        while True:
            chunk = child.receive(_LOOK_EVERY_SECONDS)
            self.output = child.output_start
            if child.output_bytes - self._output_mark > self.limits.output_kb << 10:
                raise StoppedError("output_limit")
            if chunk is None:
                raise StoppedError("crashed")
            received += chunk
            complete = _is_whole(received, child)
            elapsed = time.monotonic() - looked
            if elapsed >= _LOOK_EVERY_SECONDS:
                looked += elapsed
                self._waited += 0 if complete or child.waits_for_cpu() else min(elapsed, 5 * _LOOK_EVERY_SECONDS)
                if child.exceeds_memory():
                    raise StoppedError("out_of_memory")
            self._charge(child)
            if complete:
                body = received[protocol.HEADER_BYTES :]
                received.clear()
                return body

    def _charge(self, child: Child) -> None:
        now = child.cpu_seconds()
        self._cpu += now - self._cpu_mark
        self._cpu_mark = now
        used = max(self._cpu, self._waited / WAIT_PER_CPU_SECOND)
        self.spent = self._spent_before + used
        if used > self.allowance:
            raise StoppedError("timed_out", slept=self._cpu < used / 2)


def _is_whole(received: bytearray, child: Child) -> bool:
    """Whether a reply has come, and all that was printed before it."""
    if len(received) < protocol.HEADER_BYTES:
        return False
    length, printed = protocol.HEADER.unpack_from(received)
    size = protocol.HEADER_BYTES + length
    if size > protocol.MAX_REPLY_BYTES or len(received) > size:
        raise StoppedError("crashed")
    return bool(len(received) == size and child.output_bytes >= printed)

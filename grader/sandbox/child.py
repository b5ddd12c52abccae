"""What the grader needs of a student's process, on either back end."""

from abc import ABC, abstractmethod

KEPT_OUTPUT_BYTES = 2000


class Child(ABC):
    def __init__(self) -> None:
        self.output_bytes = 0
        self.output_start = b""

    def note_output(self, chunk: bytes) -> None:
        self.output_bytes += len(chunk)
        self.output_start += chunk[: max(0, KEPT_OUTPUT_BYTES - len(self.output_start))]

    @abstractmethod
    def send(self, data: bytes) -> None:
        """Queue `data`. This never blocks, whatever the child does."""

    @abstractmethod
    def receive(self, timeout: float) -> bytes | None:
        """More of the replies: empty if none has come yet, None once the child has hung up."""

    @abstractmethod
    def cpu_seconds(self) -> float: ...

    @abstractmethod
    def waits_for_cpu(self) -> bool:
        """Whether it is known to be ready to run, so that its slowness is the machine's."""

    @abstractmethod
    def exceeds_memory(self) -> bool:
        """Where the system does not refuse it memory, the grader has to look."""

    @abstractmethod
    def ending_signal(self) -> int:
        """The signal that it died of, or 0."""

    @abstractmethod
    def stop(self) -> None: ...

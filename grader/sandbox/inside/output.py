"""What a student prints. A report shows only the start of it, so the rest is dropped here, before it costs time."""

import io
import sys
from typing import Any


class _Pipe(io.FileIO):
    """`count` is what has been sent in all, and `room` what may still be."""

    count = room = 0

    def write(self, data: Any, /) -> int:
        if self.room > 0:
            sent = super().write(data[: self.room])
            self.count, self.room = self.count + sent, self.room - sent
        return len(data)


pipe = _Pipe(1, "w", closefd=False)
stream = io.TextIOWrapper(io.BufferedWriter(pipe, 512), "utf-8", "replace", newline="\n", write_through=True)


def brief_print(*values: object, **options: Any) -> None:
    """Wording an array takes far longer than computing it."""
    if pipe.room > 0 or (options.get("file") or sys.stdout) is not stream:
        print(*values, **options)

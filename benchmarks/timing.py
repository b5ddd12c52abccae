"""Runs commands and times them."""

import contextlib
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

GRADER = str(Path(sys.executable).with_name("grader"))
IMPORT_NUMPY = [sys.executable, "-c", "import numpy"]
Command = Sequence[str | Path]


class Row(NamedTuple):
    """One line of the table."""

    path: str
    ratio: str
    goal: str
    detail: str


def seconds(command: Command, cwd: Path, **variables: str) -> float:
    """Wall time. Exit status 1 is a low score; anything higher means that the wrong thing was timed."""
    started = time.perf_counter()
    done = subprocess.run(
        command, cwd=cwd, env={**os.environ, **variables}, stdin=subprocess.DEVNULL, capture_output=True
    )
    if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
        sys.exit(f"{command} failed: {done.stderr.decode(errors='replace')[-2000:]}")
    return time.perf_counter() - started


def against_import(command: Command, cwd: Path, repeats: int = 15, **variables: str) -> tuple[float, float]:
    """The medians of the command and of `import numpy`, run by turns."""
    pairs = [(seconds(command, cwd, **variables), seconds(IMPORT_NUMPY, cwd)) for _ in range(repeats)]
    return statistics.median(ours for ours, _ in pairs), statistics.median(numpy for _, numpy in pairs)


def seconds_and_megabytes(command: Command, cwd: Path) -> tuple[float, float]:
    """The peak is of all its processes together, with shared pages counted once."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(p.memory_full_info().pss for p in (process, *process.children(recursive=True))))
            with contextlib.suppress(psutil.TimeoutExpired):
                process.wait(0.5)
    return time.perf_counter() - started, peak / 2**20


def write_class(folder: Path, files: dict[str, str]) -> Path:
    folder.mkdir(parents=True)
    for name, code in files.items():
        (folder / f"{name}.py").write_text(code, encoding="utf-8")
    return folder

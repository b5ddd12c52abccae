"""Single commands, each beside `python -c "import numpy"`."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.solutions import right_solutions
from benchmarks.timing import GRADER, IMPORT_NUMPY, Command, Row, against_import, seconds
from grader.loading.course import built_in_root, find_course
from grader.rendering.formats import FORMATS


def _row(path: str, times: tuple[float, float], goal: str = "") -> Row:
    return Row(path, f"{times[0] / times[1]:.2f}x `import numpy`", goal, f"{times[0] * 1000:.0f} ms")


def student_commands(work: Path, seed: int) -> Iterator[Row]:
    code = next(iter(right_solutions(1, seed).values()))
    (work / "right.py").write_text(code)
    (work / "wrong.py").write_text(code.replace("members.mean(axis=0)", "np.median(members, axis=0)"))
    yield _row("`check`, a right file", against_import([GRADER, "check", "right.py"], work), "2.5")
    yield _row("`check`, a wrong file, with diagnosis", against_import([GRADER, "check", "wrong.py"], work), "3.5")
    spawned = against_import([GRADER, "check", "right.py"], work, GRADER_SANDBOX="spawn")
    yield _row("`check`, spawned back end", spawned, "3.5")
    numpy = statistics.median(seconds(IMPORT_NUMPY, work) for _ in range(9))
    yield _row("`--watch`, from save to report", (_save_to_report(work / "right.py"), numpy), "1")
    for argument in ("--help", "list"):
        yield _row(f"`{argument}`", against_import([GRADER, argument], work), "1")


def _save_to_report(path: Path) -> float:
    delays = []
    command = [GRADER, "check", path.name, "--watch", "--lang", "en"]
    with subprocess.Popen(command, cwd=path.parent, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as watcher:
        reports = (line for line in watcher.stderr or () if line.startswith(b"Watching"))
        next(reports)
        for _ in range(15):
            time.sleep(0.3)
            started = time.perf_counter()
            path.write_text(path.read_text() + "\n")
            next(reports)
            delays.append(time.perf_counter() - started)
        watcher.kill()
    return statistics.median(delays)


def other_paths(work: Path, seed: int) -> Iterator[Row]:
    root, code = built_in_root(), next(iter(right_solutions(1, seed).values()))
    (work / "kmeans.py").write_text(code)
    cell = {"cell_type": "code", "source": code, "outputs": [{"data": {"image/png": "A" * 20_000_000}}]}
    (work / "large.ipynb").write_text(json.dumps({"cells": [cell], "nbformat": 4}))
    paths: dict[str, Command] = {"`check`, a 20 MB notebook": [GRADER, "check", "large.ipynb"]}
    for name in find_course(root).exercises:
        paths[f"`check`, {name}"] = [GRADER, "check", root / "reference" / name / "solution.py", "-e", name]
    paths |= {f"`check --format {name}`": [GRADER, "check", "kmeans.py", "--format", name] for name in FORMATS}
    for path, command in paths.items():
        yield _row(path, against_import(command, work, repeats=5))
    for kind, out in (("student", "kit"), ("github", "template"), ("gradescope", "bundle.zip")):
        yield _row(f"`export {kind}`", against_import([GRADER, "export", kind, "--out", out], work, repeats=1))
    (work / "kit" / "kmeans.py").write_text(code)
    yield _row("`pytest` in a kit, every exercise", against_import([sys.executable, "-m", "pytest"], work / "kit", 3))
    yield _row("`verify`, every exercise", against_import([GRADER, "verify"], work, repeats=1))

"""`grade` beside plain pytest, and at scale."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.solutions import right_solutions
from benchmarks.timing import GRADER, Command, Row, seconds, seconds_and_megabytes, write_class

CLASS_SIZE = 200


def grade_command(source: Path, work: Path, *options: str | Path) -> Command:
    """With a new, empty results folder."""
    return [GRADER, "grade", source, "--out", Path(tempfile.mkdtemp(dir=work), "out"), *options]


def beside_pytest(work: Path, baseline: Path, mixed: Path, seed: int) -> Iterator[Row]:
    right = write_class(work / "right", right_solutions(CLASS_SIZE, seed))
    scripts = {path.stem: path.read_text(encoding="utf-8") for path in mixed.glob("*.py")}
    classes = [
        (f"`grade`, {CLASS_SIZE} right files", right, "15"),
        (f"`grade`, a mixed class of {len(scripts)}", write_class(work / "mixed", scripts), "5"),
    ]
    for name, folder, goal in classes:
        ours = seconds(grade_command(folder, work, "-e", "kmeans"), work)
        theirs = seconds(
            [sys.executable, baseline / "grade_with_pytest.py", folder], work, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"
        )
        yield Row(name, f"{theirs / ours:.1f}x pytest's rate", goal, f"{ours:.1f} s against {theirs:.0f} s")


def at_scale(work: Path, seed: int) -> Iterator[Row]:
    small, large = (write_class(work / f"class-{n}", right_solutions(n, seed)) for n in (500, 5000))
    (few_seconds, few_mb), (many_seconds, many_mb) = (
        seconds_and_megabytes(grade_command(folder, work), work) for folder in (small, large)
    )
    times, sizes = f"{many_seconds:.0f} s against {few_seconds:.1f} s", f"{many_mb:.0f} MB against {few_mb:.0f} MB"
    yield Row("5,000 students against 500", f"{many_seconds / few_seconds:.1f}x the time", "11", times)
    yield Row("5,000 students against 500", f"{many_mb / few_mb:.2f}x the memory", "1.5", sizes)
    one, two = (seconds(grade_command(small, work, "--jobs", jobs), work) for jobs in "12")
    yield Row("2 jobs against 1, 500 students", f"{one / two:.2f}x the rate", "1.8", f"{two:.1f} s against {one:.1f} s")
    command = grade_command(small, work)
    first, again = seconds(command, work), seconds(command, work)
    yield Row("an unchanged rerun of those", f"{again / first:.2f}x the time", "0.1", f"{again:.2f} s")
    nested = work / "nested"
    for number, path in enumerate(sorted(small.iterdir())):
        shutil.make_archive(str(nested / f"2026{number:07}-学生{number}"), "zip", small, path.name)
    zipped = seconds(grade_command(Path(shutil.make_archive(str(nested), "zip", nested)), work), work)
    yield Row("those as a zip of zips", f"{zipped / first:.2f}x the time", "", f"{zipped:.1f} s")

"""Other graders on the baseline's ten tests. They are run from an environment of their own."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.classes import CLASS_SIZE, grade_command
from benchmarks.solutions import right_solutions
from benchmarks.timing import Row, seconds, write_class

_OTTER_SAMPLE = 10
# Both peers call the baseline's own test functions on the student's class. The tenth reads a file's text.
_RUN_TESTS = """\
import os, sys
sys.path.insert(0, {baseline!r})
import test_kmeans

def passed(student_class, path):
    os.environ["SUBMISSION"], count = path, 0
    for name, test in vars(test_kmeans).items():
        if name.startswith("test_"):
            try:
                test(*[student_class][: test.__code__.co_argcount])
                count += 1
            except AssertionError:
                pass
    with open({log!r}, "a") as log:
        print(count, file=log)
    return count
"""
_PEDAL = """\
from pedal import *
from pedal.core.report import MAIN_REPORT
import ten
run()
give_partial(ten.passed(get_sandbox().data["SimpleKMeans"], MAIN_REPORT.submission.main_file) / 10)
"""
_OTTER = """\
from otter.test_files import test_case
OK_FORMAT = False
name = "kmeans"

@test_case(points=10)
def test_all(env):
    import sys
    sys.path.insert(0, {folder!r})
    import ten
    assert ten.passed(env["SimpleKMeans"], ten.__file__) >= 5
"""


def beside_peers(work: Path, baseline: Path, environment: Path, seed: int) -> Iterator[Row]:
    folder = write_class(work / "peers" / "class", right_solutions(CLASS_SIZE, seed))
    work, programs = folder.parent, environment / "bin"
    (work / "ten.py").write_text(_RUN_TESTS.format(baseline=str(baseline), log=str(work / "passed.log")))
    ours = seconds(
        grade_command(folder, work, "-e", "ten-tests", "--config", Path(__file__).with_name("ten_tests")), work
    )
    name = f"`grade`, {CLASS_SIZE} right files, the baseline's ten tests"

    (work / "instructor.py").write_text(_PEDAL)
    start = "import numpy.random, ten, runpy; runpy.run_module('pedal', run_name='__main__')"
    options = ["grade", "instructor.py", str(folder), "--skip_run", "--skip_tifa", "--output", "pedal.txt"]
    pedal = seconds([str(programs / "python"), "-c", start, *options], work)
    _require_graded(work, CLASS_SIZE)
    yield Row(name, f"{pedal / ours:.1f}x Pedal's rate", "2", f"{ours:.1f} s against {pedal:.1f} s")

    write_class(work / "tests", {"kmeans": _OTTER.format(folder=str(work))})
    seconds([programs / "otter", "generate", "-o", "autograder.zip"], work)
    sample = [seconds([programs / "otter", "run", path], work) for path in sorted(folder.iterdir())[:_OTTER_SAMPLE]]
    _require_graded(work, _OTTER_SAMPLE)
    otter = sum(sample) / _OTTER_SAMPLE * CLASS_SIZE
    yield Row(
        name, f"{otter / ours:.0f}x otter-grader's rate", "", f"{otter:.0f} s, scaled from {_OTTER_SAMPLE} in turn"
    )


def _require_graded(work: Path, count: int) -> None:
    """A peer that failed quietly would look fast."""
    log = work / "passed.log"
    if not log.exists() or len(log.read_text().split()) != count:
        sys.exit(f"A peer did not run the tests on all {count} files.")
    log.unlink()

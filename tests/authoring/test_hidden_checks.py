import json

import pytest

from tests.courses import SOLUTION, write_course, write_files
from tests.support import run

HIDDEN = """\
@check(10, hidden=True)
def zebra_row(student):
    "Zebra title."
    expect.that(student.centre(datasets.iris()[0][:1]) is not None, "Zebra feedback.")

def zebra_column(solution, rng, n):
    return solution.centre(datasets.uniform(rng, n, 1))

column = rules.matches_reference(zebra_column, 10, hidden=True)
"""
NO_SINGLE_ROW = "def centre(X):\n    if len(X) > 1:\n        return X - X.mean(axis=0)\n"


@pytest.fixture
def root(tmp_path):
    return write_files(write_course(tmp_path, HIDDEN), {"class/ann.py": NO_SINGLE_ROW, "class/bo.py": SOLUTION})


def test_the_self_check_counts_hidden_checks_and_shows_nothing_of_them(root):
    done = run("check", "class/ann.py", cwd=root)
    assert done.returncode == 0
    assert "2 more checks run at grading" in done.stdout
    others = [("check", "class/ann.py", "--format", "json"), ("show", "centring")]
    assert "zebra" not in (done.stdout + "".join(run(*command, cwd=root).stdout for command in others)).lower()


def test_grade_runs_them_and_tells_only_the_teacher_what_they_are(root):
    done = run("grade", "class", "--out", "out", "--no-isolation", "--jobs", 1, cwd=root)
    assert done.returncode == 0, done.stderr
    results = [(root / "out/students" / name / "result.json").read_text(encoding="utf-8") for name in ("ann", "bo")]
    assert [json.loads(result)["score"] for result in results] == [90, 100]
    assert "Zebra feedback." in results[0]
    assert "zebra" not in (root / "out/feedback/ann.html").read_text(encoding="utf-8").lower()


def test_a_dropped_hidden_check_is_not_counted(root):
    write_course(root, HIDDEN, "drop: [zebra-row]")
    assert "1 more check runs at grading" in run("check", "class/ann.py", cwd=root).stdout

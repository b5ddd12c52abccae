"""`given/`: the teacher's modules and data."""

import csv

import pytest

from grader.loading.given import MAX_FILE_BYTES
from tests.courses import report_on, write_course, write_files
from tests.support import USES_LIMIT, lead, run

GIVEN = {
    "exercises/centring/given/course/__init__.py": "",
    "exercises/centring/given/course/tools.py": "import numpy as np\n"
    "def means(X):\n    return sum([row for row in X]) / len(X) * np.loadtxt('data/scale.txt')\n",
    "exercises/centring/given/data/scale.txt": "2",
    "exercises/centring/given/.ipynb_checkpoints/answer.txt": "secret",
}
SOLUTION = "from course.tools import means\n\ndef centre(X):\n    return X - means(X)\n"
BAN = "import course.tools\nban = rules.loop_ban(tables, points=20, needs_any=[results])\n"
BY_HAND = "import os, numpy as np\ndef centre(X):\n    return X - X.mean(0) * {}\n"


@pytest.fixture
def root(tmp_path):
    return write_course(tmp_path / "teacher", BAN, solution=SOLUTION, files=GIVEN)


@pytest.mark.parametrize(
    "code",
    [
        SOLUTION,
        BY_HAND.format("np.loadtxt('data/scale.txt')"),
        BY_HAND.format("np.loadtxt(os.path.join(os.path.dirname(__file__), 'data', os.listdir('data')[0]))"),
    ],
)
def test_they_are_imported_and_opened_and_their_loops_are_not_the_students(sandbox, root, code):
    assert report_on(sandbox, root, code).score == 100


@pytest.mark.parametrize(
    "path", ["../exercise.yaml", "../../../reference/centring/solution.py", ".ipynb_checkpoints/answer.txt"]
)
def test_nothing_else_of_the_course_can_be_read(sandbox, root, path):
    report = report_on(sandbox, root, BY_HAND.format(f"open({path!r})"))
    assert "PermissionError" in report.exercises[0].checks[0].message


def test_writing_to_one_changes_nothing(sandbox, root):
    assert report_on(sandbox, root, BY_HAND.format("open('data/scale.txt', 'w').write('22')")).score == 100
    assert (root / "exercises/centring/given/data/scale.txt").read_text() == "2"


def test_they_replace_a_students_copy_and_join_the_students_package(root):
    own = {"course/mine.py": SOLUTION.replace("course.", "."), "course/tools.py": "def means(X):\n    return 0"}
    assert run("check", write_files(root.parent / "al", own), cwd=root).returncode == 0


def test_two_exercises_may_give_modules_of_one_name(grader, tmp_path):
    for scale in (2, 3):
        files = {**GIVEN, "exercises/centring/given/course/tools.py": f"def means(X):\n    return X.mean(0) * {scale}"}
        root = write_course(tmp_path / str(scale), solution=SOLUTION, files=files)
        assert report_on(grader.sandbox, root, BY_HAND.format(scale)).score == 100


def test_they_can_be_added_to_a_built_in_exercise(grader, tmp_path):
    write_files(tmp_path, {"config.yaml": "exercises: {kmeans: }", "exercises/kmeans/given/c.py": "LIMIT = 1e-6"})
    assert report_on(grader.sandbox, tmp_path, "from c import LIMIT\n" + USES_LIMIT).score == 100
    assert "`c.py`" in run("show", "kmeans", cwd=tmp_path).stdout


def test_a_library_that_only_they_need_is_not_held_against_the_student(grader, tmp_path):
    given = {"exercises/kmeans/given/c.py": "from scipy.constants import micro as LIMIT"}
    write_files(tmp_path, {"config.yaml": "exercises: {kmeans: }", **given})
    assert lead(report_on(grader.sandbox, tmp_path, "from c import LIMIT\n" + USES_LIMIT))[0] == "missing-module"


def test_a_file_past_the_limit_is_refused(root):
    with (root / "exercises/centring/given/huge.npy").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    done = run("check", "reference/centring/solution.py", cwd=root)
    assert done.returncode == 2
    assert "huge.npy is past the limits" in done.stderr


def test_start_copies_them_and_keeps_what_is_there(root):
    here = write_files(root / "work", {"data/scale.txt": "mine"})
    run("start", "centring", cwd=here)
    assert (here / "course/tools.py").is_file()
    assert (here / "data/scale.txt").read_text() == "mine"


def test_a_kit_has_them_for_the_check_and_for_the_student(root):
    assert run("export", "student", "--out", "../kit", cwd=root).returncode == 0
    kit = write_files(root.parent / "kit", {"centring.py": SOLUTION})
    assert (kit / "data/scale.txt").read_text() == "2"
    assert not list(kit.rglob("answer.txt"))
    assert run("check", ".", cwd=kit).returncode == 0


def test_changing_one_regrades_the_class(root):
    write_files(root.parent / "class", {"al.py": BY_HAND.format(2)})
    for scale, score in (("2", "100"), ("3", "0")):
        write_files(root, {"exercises/centring/given/data/scale.txt": scale})
        run("grade", "../class", "--out", "../out", "--no-isolation", cwd=root)
        with (root.parent / "out/grades.csv").open(encoding="utf-8-sig") as sheet:
            assert next(csv.DictReader(sheet))["score"] == score

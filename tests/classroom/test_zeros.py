"""A 0 means that the student's answer was run, and earned nothing."""

import json

import pytest

from tests.classroom.downloads import LOOPING, grades, rows_of, scores, unpacked
from tests.classroom.running import HALF, LATE_COURSE, OWN_COURSE, RIGHT, grade, listed
from tests.support import CLASSIFIER, KMEANS, notebook, run

STARTER = "def double(x):\n    raise NotImplementedError\n"
WORK = {
    "right": ({"a.py": RIGHT}, "graded", "100"),
    "wrong": ({"a.py": "def double(x):\n    return 0"}, "graded", "0"),
    "unparsable": ({"a.py": "def double(x)\n    return 0"}, "graded", "0"),
    "starter": ({"a.py": STARTER}, "graded", "0"),
    "cut_off": ({"a.ipynb": notebook(RIGHT)[:-20]}, "unreadable", ""),
    "utf16": ({"double.py": RIGHT.encode("utf-16")}, "unreadable", ""),
    "starter_beside_cut_off": ({"a.py": STARTER, "b.ipynb": "{"}, "unreadable", ""),
    "right_beside_cut_off": ({"a.py": RIGHT, "b.ipynb": "{"}, "graded", "100"),
    "empty": ({"double.py": ""}, "no-code", ""),
    "handout": ({"tests.py": "def check(f):\n    assert f(1) == 2"}, "no-answer", ""),
    "other_name": ({"double.py": "def twice(x):\n    return 2 * x"}, "no-answer", ""),
    "module_left_out": ({"a.py": "from mine import two\ndef double(x):\n    return two * x"}, "no-answer", ""),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    work = {f"class/{key}/{name}": code for key, (files, *_) in WORK.items() for name, code in files.items()}
    roster = "id,Double /10\n" + "".join(f"{key},\n" for key in WORK)
    folder = unpacked(tmp_path_factory.mktemp("zeros"), OWN_COURSE | work | {"roster.csv": roster})
    return folder / "out", grade(folder, "--gradebook", "roster.csv")


@pytest.mark.parametrize("key", WORK)
def test_work_that_was_not_run_has_no_score_and_is_listed(graded, key):
    out, said = graded
    _, status, score = WORK[key]
    assert (grades(out)[key]["status"], grades(out)[key]["score"]) == (status, score)
    assert {row["id"]: bool(row["Double /10"]) for row in rows_of(out / "gradebook.csv")}[key] == bool(score)
    if not score:
        assert key in listed(said)
        assert "Not graded" in (out / "feedback" / f"{key}.html").read_text("utf-8")
        assert "--file FILE" in said


def test_check_still_gives_a_number(graded):
    done = run("check", "class/cut_off/a.ipynb", "--format", "json", cwd=graded[0].parent)
    assert json.loads(done.stdout[done.stdout.index("{") :])["score"] == 0


def test_one_exercise_left_out_of_two_counts_as_0_and_is_listed(tmp_path):
    said = grade(unpacked(tmp_path, {"class/al.py": KMEANS}), "-e", "kmeans", "-e", "nearest-centroid")
    assert scores(tmp_path / "out") == {"al": "50"}
    assert "al: No file defines NearestCentroidClassifier" in listed(said)


USES_HELPER = "from two import TWO\ndef double(x):\n    return TWO * x"


@pytest.mark.parametrize(
    ("on_time", "a_day_late", "score"),
    [
        ({"a.py": RIGHT}, {"plots.py": "print(1)"}, "100"),
        ({"a.py": RIGHT}, {"a.py": STARTER}, "100"),
        ({"a.py": RIGHT}, {"a.py": RIGHT, "report.pdf": "%PDF"}, "100"),
        ({"a.py": RIGHT}, {"b.py": HALF}, "65"),
        ({"a.py": USES_HELPER}, {"two.py": "TWO = 2"}, "90"),
        ({"a.py": USES_HELPER, "two.py": "TWO = 3"}, {"two.py": "TWO = 2"}, "90"),
        ({"two.py": "TWO = 2"}, {"a.py": USES_HELPER}, "90"),
    ],
)
def test_a_later_upload_adds_to_an_earlier_one_and_is_late_only_if_it_counts(tmp_path, on_time, a_day_late, score):
    for day, files in ((9, on_time), (10, a_day_late)):
        unpacked(tmp_path / f"class/7-1 - N007 - Al Bo- Mar {day}, 2026 205 PM", files)
    grade(unpacked(tmp_path, LATE_COURSE))
    assert scores(tmp_path / "out") == {"Al Bo_7": score}


def test_each_exercise_comes_from_the_latest_upload_that_answers_it(tmp_path):
    uploads = {"1": {"a.py": KMEANS, "b.py": CLASSIFIER}, "2": {"c.py": LOOPING}}
    work = {
        f"class/L_al_attempt_2026-03-0{n}-10-00-00_{f}": code for n, up in uploads.items() for f, code in up.items()
    }
    said = grade(unpacked(tmp_path, work), "-e", "kmeans", "-e", "nearest-centroid")
    assert scores(tmp_path / "out") == {"al": "92.5"}
    assert "does not answer nearest-centroid" in listed(said)

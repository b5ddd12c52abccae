"""A results folder is for one homework of one course, and a run for anything else changes nothing."""

import shutil

import pytest

from grader.classroom.folder import ResultsFolder
from tests.classroom.downloads import rows_of, scores, unpacked
from tests.classroom.running import HALF, LATE_COURSE, RIGHT, contents, copied, grade, listed
from tests.support import CLASSIFIER, KMEANS, run

ROSTER = "id,Quiz /10,Homework /20,Exam /50\nal,7,,\nbo,6,,\ncy,5,,\n"
EVERYTHING = ("out/*.*", "out/*/*.*", "out/students/*/*")


def upload(user, day, code):
    return {f"class/Lab_{user}_attempt_2026-03-{day:02}-10-00-00_double.py": code}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    work = upload("al", 11, RIGHT) | upload("bo", 9, HALF) | upload("cy", 9, RIGHT)
    folder = unpacked(tmp_path_factory.mktemp("course"), LATE_COURSE | work | {"roster.csv": ROSTER})
    grade(folder, "--gradebook", "roster.csv", "--column", "Homework")
    return folder


@pytest.fixture
def course(first_run, tmp_path):
    """A copy, so that the course and its results have moved together."""
    folder = copied(first_run, tmp_path / "course")
    grade(folder, "--gradebook", "roster.csv")
    return folder


def refusal(course, *arguments, cwd=None):
    before = contents(course, *EVERYTHING)
    done = run("grade", course / "class", "--out", course / "out", "--no-isolation", *arguments, cwd=cwd or course)
    assert done.returncode == 2, done.stdout
    assert contents(course, *EVERYTHING) == before
    return done.stderr


def test_a_run_from_outside_the_course_is_refused_and_names_it(course):
    assert str(course / "config.yaml") in refusal(course, cwd=course.parent)


def test_another_course_is_refused_while_the_first_is_there(course):
    (course / "lenient.yaml").write_text(LATE_COURSE["config.yaml"].replace("10}", "0}"))
    assert "was graded with the course" in refusal(course, "--config", "lenient.yaml")


def test_a_course_may_be_edited_and_the_results_may_move_away(course):
    (course / "config.yaml").write_text(LATE_COURSE["config.yaml"].replace("10}", "5}"))
    (course / "deep").mkdir()
    shutil.move(course / "out", course / "deep")
    grade(course / "deep", source="../class")
    assert scores(course / "deep/out")["al"] == "90"


def test_a_course_that_has_lost_the_assignment_is_refused(course):
    (course / "config.yaml").write_text("exercises: {double: }")
    assert "assignment 'hw'" in refusal(course)


def test_another_assignment_is_refused(course):
    config = LATE_COURSE["config.yaml"].replace("{hw:", "{next: {exercises: [double]}, hw:")
    (course / "config.yaml").write_text(config)
    assert "other homework" in refusal(course, "--assignment", "next")


def test_work_for_other_homework_is_refused(course):
    unpacked(course, upload("al", 11, KMEANS) | upload("bo", 9, KMEANS) | upload("cy", 9, KMEANS))
    assert "other homework" in refusal(course)


def test_the_next_homework_is_known_by_the_platforms_title_even_with_the_pages_gone(course):
    for folder in ("class", "out/feedback"):
        shutil.rmtree(course / folder)
    work = upload("al", 16, HALF) | upload("bo", 16, RIGHT) | upload("cy", 16, HALF)
    unpacked(course, {name.replace("Lab", "Next lab"): code for name, code in work.items()})
    assert "other homework" in refusal(course)


def test_new_work_for_another_column_is_refused(course):
    unpacked(course, upload("al", 11, HALF) | upload("bo", 9, RIGHT) | upload("cy", 9, HALF))
    assert "other homework" in refusal(course, "--column", "Exam")


def test_a_wrong_choice_of_exercise_may_be_corrected_while_nothing_hangs_on_it(tmp_path):
    grade(unpacked(tmp_path, {"class/al.py": CLASSIFIER}), "-e", "kmeans")
    grade(tmp_path, "-e", "nearest-centroid")
    assert scores(tmp_path / "out") == {"al": "100"}
    (tmp_path / "out/overrides.csv").write_text("student,score\nal,50")
    assert "other homework" in refusal(tmp_path, "-e", "kmeans")


def test_a_new_export_has_the_same_column_filled(course):
    (course / "new.csv").write_text(ROSTER.replace("Quiz", "Double quiz").replace("/20", "/40"))
    grade(course, "--gradebook", "new.csv")
    assert rows_of(course / "out/gradebook.csv")[0] == {
        "id": "al",
        "Double quiz /10": "7",
        "Homework /40": "32",
        "Exam /50": "",
    }


def test_an_export_without_that_column_is_refused(course):
    (course / "new.csv").write_text(ROSTER.replace("Homework", "Double"))
    assert "lacks the column 'Homework /20'" in refusal(course, "--gradebook", "new.csv")


def test_a_corrected_column_is_filled_and_the_old_one_named(course):
    assert "'Homework /20'" in listed(grade(course, "--column", "Exam"))
    assert rows_of(course / "out/gradebook.csv")[0]["Exam /50"] == "40"


def test_a_second_run_at_once_is_refused(course):
    unpacked(course, upload("bo", 9, RIGHT))
    with ResultsFolder(course / "out").locked():
        assert "Another run" in refusal(course)
    grade(course)
    assert scores(course / "out")["bo"] == "100"


def test_a_decision_about_changed_work_is_listed_until_the_teacher_has_looked(course):
    (course / "out/overrides.csv").write_text("student,score,notes\nbo,60,")
    assert "bo" not in listed(grade(course))
    unpacked(course, upload("bo", 9, RIGHT))
    for _ in range(2):
        assert "bo: Their work has changed" in listed(grade(course))
    (course / "out/overrides.csv").write_text("student,score,notes\nbo,60,seen")
    assert "bo" not in listed(grade(course))
    assert scores(course / "out")["bo"] == "60"


def test_supplied_files_are_listed_once_the_download_has_newer_work(course):
    (course / "sent.py").write_text(HALF)
    assert "download has changed" not in grade(course, "--student", "cy", "--file", "sent.py")
    unpacked(course, upload("cy", 10, RIGHT + "# again"))
    assert "cy: Their download has changed" in listed(grade(course))


def test_replaying_one_student_names_the_others_whose_rows_are_out_of_date(course):
    (course / "out/overrides.csv").write_text("student,score\nbo,60")
    assert "bo: Their work or overrides have changed" in listed(grade(course, "--student", "al"))


def test_pages_keep_their_language_until_another_is_asked_for(course):
    page = course / "out/feedback/bo.html"
    grade(course, "--lang", "zh")
    for options in (["--student", "bo"], []):
        grade(course, *options)
        assert 'lang="zh' in page.read_text("utf-8")
    grade(course, "--lang", "en")
    assert 'lang="en' in page.read_text("utf-8")

import pytest

from grader.loading.course import find_course, load_course
from grader.loading.scheme import Scheme
from grader.model.errors import UsageError

CLEAN = "# 课程\npublic_seed: 7\nexercises:\n  kmeans:\n    weight: 2\n"


def load(tmp_path, content):
    (tmp_path / "config.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
    course = load_course(tmp_path / "config.yaml")
    return course, [Scheme(course, exercise) for exercise in course.exercises.values()]


@pytest.mark.parametrize(
    "content", [CLEAN.encode("utf-8-sig"), CLEAN.encode("gbk"), CLEAN.replace("\n", "\r\n"), CLEAN.replace("7", "'7'")]
)
def test_a_config_as_it_was_saved_reads_the_same(tmp_path, content):
    course, _ = load(tmp_path, content)
    assert (course.config.public_seed, course.exercise("kmeans").settings.weight) == (7, 2)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN.replace("weight", "wieght"), ["line 5", "exercises.kmeans.wieght", "'weight'"]),
        (CLEAN.replace("weight: 2", "weight: -1"), ["line 5", "exercises.kmeans.weight", "-1"]),
        (CLEAN.replace("kmeans", "k-means"), ["line 4", "'kmeans'"]),
        (CLEAN + "    points: {loop_ban: 5}", ["line 6", "'loop-ban'"]),
        (CLEAN + "limits: {cpu_seconds: soon}", ["line 6", "limits.cpu_seconds", "soon"]),
        (CLEAN + "public_seed: 8", ["line 6", "twice"]),
        (CLEAN + "format: 2", ["line 6", "format"]),
        (CLEAN.replace("    weight", "\tweight"), ["line 5", "tabs"]),
        (CLEAN.replace("seed: ", "seed："), ["full-width"]),
        (CLEAN.encode("utf-16"), ["UTF-8"]),
        ("", ["exercises"]),
        ("a: " + "[" * 9999, ["nest"]),
        ("a: &a [*a]", ["config.yaml"]),
    ],
    ids=lambda value: str(value)[-20:].encode("ascii", "replace").decode(),
)
def test_a_bad_config_is_named_with_its_place(tmp_path, content, words):
    with pytest.raises(UsageError) as caught:
        load(tmp_path, content)
    assert [word for word in words if word not in str(caught.value)] == []


def test_the_course_is_found_upwards_but_never_in_untrusted_folders(tmp_path, monkeypatch):
    load(tmp_path, CLEAN)
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "config.yaml").write_text(CLEAN.replace("7", "8"), encoding="utf-8")
    monkeypatch.chdir(tmp_path / "class")
    assert find_course().config.public_seed == 8
    assert find_course(untrusted=[tmp_path / "class"]).config.public_seed == 7


def test_another_programs_config_is_passed_over(tmp_path, monkeypatch, course):
    (tmp_path / "config.yaml").write_text("learning_rate: 0.1")
    monkeypatch.chdir(tmp_path)
    assert find_course().exercises.keys() == course.exercises.keys()

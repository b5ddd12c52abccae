import pytest

from grader.loading.course import load_course
from grader.model.errors import UsageError
from grader.scaffolding.writing import add_exercise
from tests.courses import write_files
from tests.support import run


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_new_course_and_a_new_exercise_verify_as_scaffolded(tmp_path, language):
    assert run("init", "我的 course", "--lang", language, cwd=tmp_path).returncode == 0
    root = tmp_path / "我的 course"
    assert run("new", "2-rows", cwd=root / "reference").returncode == 0
    done = run("verify", "--seeds", 2, "--lang", "en", cwd=root)
    assert done.returncode == 0, done.stdout
    assert "example: sound" in done.stdout
    assert "2-rows: sound" in done.stdout
    assert ("translations" in done.stdout) == (language == "zh")


def test_init_leaves_an_existing_course_alone(tmp_path):
    before = everything_in(write_files(tmp_path, {"config.yaml": "exercises: {kmeans: }"}))
    done = run("init", ".", cwd=tmp_path)
    assert (done.returncode, everything_in(tmp_path)) == (2, before)
    assert "already there" in done.stderr


def test_new_never_writes_into_the_built_in_course(tmp_path):
    done = run("new", "knn", cwd=tmp_path)
    assert done.returncode == 2
    assert "grader init" in done.stderr


@pytest.mark.parametrize("exercise_id", ["../up", "a b", "", "x\n", "作业", "nul", "a" * 65, "KMeans", "mine"])
def test_a_bad_or_taken_id_changes_nothing(tmp_path, exercise_id):
    write_files(tmp_path, {"config.yaml": "exercises: {kmeans: }", "exercises/mine/exercise.yaml": "my draft"})
    before = everything_in(tmp_path)
    with pytest.raises(UsageError):
        add_exercise(load_course(tmp_path / "config.yaml"), exercise_id, "en")
    assert everything_in(tmp_path) == before


@pytest.mark.parametrize("exercise_id", ["knn", "1", "no"])
@pytest.mark.parametrize(
    "config",
    [
        b"exercises:\n  kmeans:",
        b"\xef\xbb\xbfexercises:\r\n    kmeans:\r\n        weight: 2  # why\r\n\r\n# Seeds\r\npublic_seed: 3\r\n",
        b"limits: {cpu_seconds: 3}\nexercises: {kmeans: {weight: 2}}\n",
        b"{limits: {cpu_seconds: 3}, exercises: {kmeans: }}",
        b"---\nexercises:\n  kmeans:\n    drop:\n    - loop-ban\n...\n",
        "# 课程\nexercises:\n  kmeans:\n".encode("gbk"),
    ],
)
def test_new_adds_to_config_however_it_is_laid_out_and_keeps_the_rest(tmp_path, config, exercise_id):
    path = write_files(tmp_path, {"config.yaml": config}) / "config.yaml"
    before = load_course(path)
    add_exercise(before, exercise_id, "en")
    after = load_course(path)
    assert set(after.exercises) == {"kmeans", exercise_id}
    assert after.exercises["kmeans"] == before.exercises["kmeans"]
    kept = iter(path.read_bytes())
    assert all(byte in kept for byte in config)

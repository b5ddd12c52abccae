"""A teacher's own sheet, fitted by config.yaml alone."""

import json
import re

import pytest

from grader.loading import handouts
from tests.courses import only_exercise, report_on, write_course, write_files
from tests.support import KMEANS, edited, in_fit, lead, run

RENAME = "rename: {SimpleKMeans: KMeans, n_clusters: k, max_iters: max_iter, fit: train}"
RESULTS = "results: {fit: [labels_, centers_]}"
STORING = edited(KMEANS, "return labels, centres", "self.labels_, self.centers_ = labels, centres\n        return self")
LOOPING = in_fit("rows = [row for row in X]")


def kmeans_with(root, *settings):
    lines = "".join(f"    {line}\n" for line in settings)
    return write_files(root, {"config.yaml": f"show_solutions: true\nexercises:\n  kmeans:\n{lines}"})


def renamed(code):
    for old, new in (("SimpleKMeans", "KMeans"), ("n_clusters", "k"), ("max_iters", "max_iter"), ("fit", "train")):
        code = edited(code, old, new)
    return code


def test_a_sheet_with_other_names_and_attributes_is_found_and_graded(tmp_path):
    write_files(kmeans_with(tmp_path, RENAME, RESULTS), {"theirs.py": renamed(STORING), "ours.py": KMEANS})
    assert run("check", "theirs.py", cwd=tmp_path).returncode == 0
    [result] = json.loads(run("check", "ours.py", "-e", "kmeans", "--format", "json", cwd=tmp_path).stdout)["exercises"]
    assert (result["score"], result["mistakes"][0]["id"]) == (0, "missing-name")
    assert "`KMeans`" in result["checks"][0]["message"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_statement_and_starter_ask_for_the_courses_names_and_attributes(tmp_path, language):
    exercise = only_exercise(kmeans_with(tmp_path, RENAME, RESULTS))
    statement, starter = handouts.statement(exercise, language), handouts.starter(exercise, language)
    for text in (statement, starter):
        assert not re.search(r"SimpleKMeans|n_clusters|max_iters|\bfit\b|<!--", text)
        assert "self.labels_" in text
        assert "self.centers_" in text
    assert "model.train(X)\nlabels, centroids = model.labels_, model.centers_\n" in statement
    assert not re.search("returns them|返回它们", statement)
    assert "def train(self, X: np.ndarray) -> None:" in starter
    assert not re.search("Return labels|返回标签", starter)


def test_the_solution_and_starter_that_are_handed_out_fit_the_sheet(sandbox, tmp_path):
    root = kmeans_with(tmp_path, RENAME, RESULTS)
    assert report_on(sandbox, root, run("show", "kmeans", "--solution", cwd=root).stdout).score == 100
    assert lead(report_on(sandbox, root, handouts.starter(only_exercise(root), "en")))[0] == "not-implemented"


def test_an_early_return_of_the_solution_stores_its_result_too(tmp_path):
    solution = "class A:\n    def f(self, n):\n        if n: return 1\n        return 2\n"
    write_course(tmp_path, "", "results: {f: [value_]}", "title: {en: A}\ndefines: {A: [f]}", solution)
    namespace = {}
    exec(handouts.solution_code(only_exercise(tmp_path)), namespace)
    model = namespace["A"]()
    assert [(model.f(n), model.value_) for n in (1, 0)] == [(None, 1), (None, 2)]


def test_returning_what_should_be_stored_names_the_attribute(sandbox, tmp_path):
    report = report_on(sandbox, kmeans_with(tmp_path, RESULTS), KMEANS)
    assert report.score == 0
    assert "labels_" in report.exercises[0].checks[0].message


@pytest.mark.parametrize(
    ("setting", "score", "stands"),
    [("drop: [loop-ban]", 100, False), ("points: {loop-ban: 0}", 100, False), ("points: {loop-ban: 85}", 50, True)],
)
def test_a_rule_stands_in_the_statement_only_while_it_costs_marks(sandbox, tmp_path, setting, score, stands):
    root = kmeans_with(tmp_path, setting)
    report = report_on(sandbox, root, LOOPING)
    assert report.score == score
    assert ("loop-ban" in [each.id for each in report.exercises[0].advice]) == setting.endswith(" 0}")
    for language in ("en", "zh"):
        statement = handouts.statement(only_exercise(root), language)
        assert ("np.vectorize" in statement) == stands
        assert re.findall(r"(?m)^(\d+)\. \S", statement) == [str(n) for n in range(1, 10 + stands)]


def test_advice_that_is_given_points_enters_the_statement(tmp_path):
    assert "uint8" not in handouts.statement(only_exercise(kmeans_with(tmp_path)), "en")
    assert "uint8" in handouts.statement(only_exercise(kmeans_with(tmp_path, "points: {small-integers: 5}")), "en")


def test_dropping_a_prerequisite_leaves_the_checks_that_need_it(sandbox, tmp_path):
    root = kmeans_with(tmp_path, "drop: [nearest-centre]")
    assert report_on(sandbox, root, KMEANS).score == 100
    assert handouts.statement(only_exercise(root), "en").endswith("leaves out these checks: `nearest-centre`.\n")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("A <!-- check: x --> B <!-- end --> C.\n", "A C.\n"),
        ("A.\n\n<!-- check: x -->\nB\nB.\n\nC.\n", "A.\n\nC.\n"),
        ("- A\n- <!-- check: x --> B\n  B\n- C\n", "- A\n- C\n"),
        ("1. <!-- check: x --> A\n   <!-- check: x --> B\n2. C", "1. C\n"),
        ("1. <!-- check: x --> A\n   <!-- check: y --> B\n2. C\n", "1. B\n2. C\n"),
        ("<!-- check: x, y --> A. <!-- check: x --> B.\n", "A.\n"),
    ],
)
def test_a_dropped_passage_leaves_no_gap(tmp_path, written, shown):
    write_course(tmp_path, settings="drop: [x]", files={"exercises/centring/statement.md": written})
    assert handouts.statement(only_exercise(tmp_path), "en") == shown


def test_renaming_leaves_plain_words_and_commands_alone(tmp_path):
    written = "Write `centre(X)` to centre X, as in an X-ray. Run `grader check centre.py`.\n"
    files = {"exercises/centring/statement.md": written}
    write_course(tmp_path, settings="rename: {centre: shift, X: data}", files=files)
    shown = "Write `shift(data)` to centre data, as in an X-ray. Run `grader check centre.py`.\n"
    assert handouts.statement(only_exercise(tmp_path), "en") == shown

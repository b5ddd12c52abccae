import pytest

from grader.loading import handouts
from grader.loading.matching import exercises_of, files_for
from grader.model.text import LANGUAGES
from tests.support import CLASSIFIER, KMEANS, ROOT, edited, in_fit, run, submission_of

STEPS = ("init_centroids", "assign", "update", "has_converged")
CHOOSING = ("inertia", "silhouette", "elbow")
METRICS = (ROOT / "reference/nearest-centroid-metrics/right/branches.py").read_text(encoding="utf-8")


def functions(*names):
    return "".join(f"\ndef {name}(X):\n    return X\n" for name in names)


def calls(*names):
    return "\n".join(f"{name}(X)" for name in names)


@pytest.fixture
def found(course):
    def found(code, name="work.py"):
        return [each.id for each in exercises_of(submission_of({name: code}).files[0], course.exercises.values())]

    return found


def test_every_starter_and_reference_is_found_under_any_file_name(course, found):
    for exercise in course.exercises.values():
        solution = (exercise.reference_folder / "solution.py").read_text(encoding="utf-8")
        for code in (solution, *(handouts.starter(exercise, language) for language in LANGUAGES)):
            assert found(code) == [exercise.id]


@pytest.mark.parametrize(
    "exercise", ["distances", "kmeans-steps", "kmeans-plus-plus", "choose-k", "nearest-centroid-metrics"]
)
def test_every_example_of_the_ladder_is_found(found, exercise):
    paths = list((ROOT / "reference" / exercise).glob("*/*.py"))
    assert paths
    assert {path.name: found(path.read_bytes()) for path in paths} == {path.name: [exercise] for path in paths}


@pytest.mark.parametrize("name", [*STEPS, *CHOOSING])
def test_one_function_is_enough(found, name):
    assert found(functions(name)) == ["kmeans-steps" if name in STEPS else "choose-k"]


@pytest.mark.parametrize("helpers", [STEPS, ["kmeans_plus_plus"], ["pairwise_distances", "nearest", "inertia"]])
def test_functions_that_the_class_calls_are_its_helpers(found, helpers):
    assert found(in_fit(calls(*helpers)) + functions(*helpers)) == ["kmeans"]


def test_a_helper_may_be_called_through_another(found):
    code = in_fit("start(X)") + "\ndef start(X):\n    return kmeans_plus_plus(X)\n" + functions("kmeans_plus_plus")
    assert found(code) == ["kmeans"]


def test_functions_may_help_another_function_exercise(found):
    distances = "\ndef nearest(X):\n    return pairwise_distances(pairwise_differences(X))\n"
    code = distances + functions("pairwise_distances", "pairwise_differences") + "\ndef assign(X):\n    nearest(X)\n"
    assert found(code) == ["kmeans-steps"]


def test_a_spare_function_beside_a_class_is_ignored(found):
    assert found(KMEANS + functions("inertia", "elbow")) == ["kmeans"]


def test_two_whole_answers_are_in_doubt_until_the_file_name_decides(found):
    code = in_fit("inertia(X)  # Not silhouette(X), nor elbow(X).") + functions(*CHOOSING)
    assert found(code) == ["kmeans", "choose-k"]
    assert found(code, "choose_k.py") == ["choose-k"]
    assert found(code, "KMeans.py") == ["kmeans"]


def test_a_misnamed_class_is_not_taken_for_its_helpers(found):
    code = in_fit(calls("assign", "update")) + functions("assign", "update")
    assert found(edited(code, "SimpleKMeans", "SimpleKmeans")) == ["kmeans"]
    assert found(edited(code, "SimpleKMeans", "Lloyd")) == []


def test_a_lone_helper_of_an_unknown_function_matches_nothing(found):
    assert found(functions("update") + "\ndef cluster(X):\n    return update(X)\n") == []


def test_an_extra_metric_parameter_does_not_make_the_metrics_exercise(found):
    constructor = '    def __init__(self, metric="euclidean"):\n        self.metric = metric\n\n    def fit('
    code = edited(CLASSIFIER, "    def fit(", constructor)
    assert found(code) == ["nearest-centroid"]
    assert found(code, "nearest_centroid_metrics.py") == ["nearest-centroid-metrics"]


@pytest.mark.parametrize(
    ("name", "code"),
    [("work.py", METRICS.replace("metric", "kind")), ("nearest_centroid.py", METRICS)],
    ids=["parameter", "file"],
)
def test_the_metrics_under_another_parameter_or_file_name_are_in_doubt(found, name, code):
    assert found(code, name) == ["nearest-centroid", "nearest-centroid-metrics"]


def test_of_two_classifiers_the_one_with_the_keyword_answers_the_metrics_exercise(course):
    work = submission_of({"a.py": CLASSIFIER, "b.py": METRICS})
    assert files_for(work, course.exercise("nearest-centroid-metrics"))[0][0].name == "b.py"
    assert files_for(work, course.exercise("nearest-centroid"))[0][0].name == "a.py"


@pytest.mark.parametrize(
    "addition",
    [
        "        # raise NotImplementedError\n",
        "        raise NotImplementedError\n",
        '"""\nclass SimpleKMeans:\n    def fit(self, X):\n        raise NotImplementedError\n"""',
        "    def start(self, how):\n        if how:\n            raise NotImplementedError\n",
    ],
)
def test_a_raise_that_never_runs_does_not_hand_the_mark_to_a_draft(course, addition):
    work = submission_of({"draft.py": KMEANS, "kmeans.py": KMEANS + addition})
    assert files_for(work, course.exercise("kmeans"))[0][0].name == "kmeans.py"


@pytest.mark.parametrize("other", ["# class SimpleKMeans:", '"""\nclass SimpleKMeans:\n"""', "starter"])
def test_a_comment_a_string_or_the_starter_is_not_the_answer(course, other):
    exercise = course.exercise("kmeans")
    work = submission_of({"kmeans.py": other.replace("starter", handouts.starter(exercise, "en")), "z.py": KMEANS})
    assert files_for(work, exercise)[0][0].name == "z.py"


def test_check_asks_when_in_doubt(tmp_path):
    (tmp_path / "work.py").write_text(KMEANS + functions(*CHOOSING), encoding="utf-8")
    result = run("check", "work.py", cwd=tmp_path)
    assert result.returncode == 2
    assert "-e: kmeans, choose-k" in result.stderr

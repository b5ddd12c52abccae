import pytest

from grader.classroom.grading import likeness
from grader.classroom.grading.mismatches import Comparer
from grader.classroom.records import ExerciseRecord, Mismatch, Person, Record
from grader.workers.cpus import usable_cpus
from tests.classroom.downloads import unpacked
from tests.support import CLASSIFIER, KMEANS, edited, file_of


def shape(code):
    return likeness.shape([file_of(code)])


def test_names_comments_and_layout_do_not_change_a_programs_shape():
    disguised = '"""Mine."""\n' + KMEANS.replace("centres", "mu").replace(":\n", ":  # it's #1\n\n")
    assert shape(disguised) == shape(KMEANS) != ""
    assert shape(edited(KMEANS, ".mean(", ".sum(")) != shape(KMEANS)
    assert shape("x = 1") == ""


@pytest.mark.parametrize(
    ("shapes", "teams", "groups"),
    [("aabc", "", [("0", "1")]), ("aaab", "", []), ("aabc", "tt", []), ("aaaabbc", "", [("4", "5")])],
)
def test_likeness_is_not_claimed_for_most_of_the_class_or_for_a_team(shapes, teams, groups):
    records = [
        Record(Person(str(n), team=teams[n : n + 1]), "graded", exercises=(ExerciseRecord("e", 1, shape=each),))
        for n, each in enumerate(shapes)
    ]
    assert [notice.students for notice in likeness.groups(records)] == groups


def test_a_renamed_method_is_found_and_the_right_names_are_left(course):
    comparer = Comparer(course.exercise("nearest-centroid"))
    assert comparer.mismatches(file_of(CLASSIFIER)) == ()
    assert comparer.mismatches(file_of(edited(CLASSIFIER, "def fit", "def train"))) == (
        Mismatch("rename", "fit", ("train",)),
    )


def test_an_inherited_method_is_not_taken_for_a_renamed_one(course):
    code = CLASSIFIER.replace("NearestCentroidClassifier", "Base")
    code += "class NearestCentroidClassifier(Base):\n    def gaps(self, X):\n        return X\n"
    assert Comparer(course.exercise("nearest-centroid")).mismatches(file_of(code)) == ()


@pytest.mark.parametrize(
    "files",
    [
        {"proc/self/cgroup": "0::/a/b\n", "sys/fs/cgroup/a/cpu.max": "50000 100000\n"},
        {
            "proc/self/cgroup": "3:cpu,cpuacct:/docker/1\n",
            "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us": "100000\n",
            "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us": "100000\n",
        },
    ],
)
def test_a_control_groups_quota_caps_the_jobs(tmp_path, files):
    if usable_cpus(tmp_path) == 1:
        pytest.skip("with one CPU, a quota changes nothing")
    assert usable_cpus(unpacked(tmp_path, files)) == 1

"""`libraries`: what an exercise allows is real, and nothing else is."""

import zipfile

import pytest

from grader.exporting.wheel import wheel
from grader.loading import handouts
from grader.loading.course import load_course
from tests.courses import DESCRIPTION, only_exercise, report_on, write_course, write_files
from tests.support import KMEANS, edited, lead, run

LABELS = "((X[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)"
USES = {
    "scipy": "from scipy import stats, linalg\ndef centre(X):\n    linalg.svd(X)\n"
    "    return stats.zscore(X) * X.std(0)",
    "pandas": "import pandas as pd\ndef centre(X):\n    pd.Timestamp('2026-01-01', tz='Asia/Shanghai')\n"
    "    table = pd.DataFrame(X)\n    table.plot().grid(), table.hist(), table.to_markdown()\n"
    "    return (table - table.groupby(X[:, 0] * 0).mean().iloc[0]).values",
    "sklearn": "from sklearn.cluster import KMeans\nfrom sklearn.neighbors import NearestNeighbors\ndef centre(X):\n"
    "    NearestNeighbors(n_neighbors=1, n_jobs=2).fit(X).kneighbors(X)\n"
    "    return X - KMeans(1).fit(X).cluster_centers_",
}


def allowing(folder, libraries):
    return write_course(folder, description=f"{DESCRIPTION}libraries: [{libraries}]\n")


@pytest.mark.parametrize("library", USES)
def test_an_allowed_library_is_real(sandbox, tmp_path, library):
    report = report_on(sandbox, allowing(tmp_path, library), USES[library])
    assert report.score == 100, report.exercises[0].checks[0].message


def test_the_guards_hold_beside_a_library(sandbox, tmp_path):
    secret = allowing(tmp_path, "pandas") / "reference/centring/solution.py"
    code = f"import pandas\ndef centre(X):\n    return pandas.read_csv({str(secret)!r})"
    assert "PermissionError" in report_on(sandbox, tmp_path, code).exercises[0].checks[0].message


def test_a_librarys_dependency_is_not_allowed_with_it(sandbox, tmp_path):
    assert lead(report_on(sandbox, allowing(tmp_path, "sklearn"), USES["scipy"]))[0] == "banned-library"


def test_one_exercises_library_cannot_be_reached_from_another(sandbox, tmp_path):
    import scipy

    assert report_on(sandbox, allowing(tmp_path / "with", "scipy"), USES["scipy"]).score == 100
    without = write_course(tmp_path / "without")
    for line, error in [
        ("sys.modules['scipy']", "KeyError"),
        ("sys.modules['importlib'].import_module('scipy')", "module `scipy`, which was not handed in"),
        (f"open({scipy.__file__!r})", "PermissionError"),
    ]:
        report = report_on(sandbox, without, f"import sys\ndef centre(X):\n    return {line}")
        assert error in report.exercises[0].checks[0].message


@pytest.mark.parametrize(
    ("importing", "labels", "score"),
    [
        ("from scipy.spatial.distance import cdist", "cdist(X, centres).argmin(1)", 100),
        ("import scipy.spatial.distance as d", "d.cdist(X, centres).argmin(1)", 100),
        ("import scipy", "scipy.spatial.distance.cdist(X, centres).argmin(1)", 100),
        (
            "try:\n from scipy.spatial import distance\nexcept: distance = 0",
            "distance.cdist(X, centres).argmin(1)",
            100,
        ),
        ("import scipy.spatial.distance", "scipy.cluster.vq.vq(X, centres)[0]", 0),
        ("from scipy.spatial import distance_matrix", "distance_matrix(X, centres).argmin(1)", 0),
    ],
)
def test_a_course_allows_a_part_for_a_built_in_exercise(grader, tmp_path, importing, labels, score):
    write_files(tmp_path, {"config.yaml": "exercises: {kmeans: {libraries: [scipy.spatial.distance]}}"})
    report = report_on(grader.sandbox, tmp_path, f"{importing}\n{edited(KMEANS, LABELS, labels)}")
    assert report.score == score
    assert "`scipy.spatial.distance`" in handouts.statement(only_exercise(tmp_path), "zh")


@pytest.mark.parametrize("library", ["absent_library", "scipy.absent", "scipy.spatial.distance.absent"])
def test_a_library_that_is_not_installed_stops_the_run(tmp_path, library):
    write_files(allowing(tmp_path, library), {"class/al.py": "def centre(X):\n    return X - X.mean(0)"})
    done = run("grade", "class", "--out", "out", "--no-isolation", cwd=tmp_path)
    assert done.returncode == 2
    assert f"line 4: libraries: '{library}' is not installed" in done.stderr
    assert not (tmp_path / "out" / "grades.csv").exists()


def test_an_exports_wheel_installs_the_libraries(tmp_path):
    (tmp_path / "a.whl").write_bytes(wheel(load_course(allowing(tmp_path, "sklearn.metrics") / "config.yaml")))
    with zipfile.ZipFile(tmp_path / "a.whl") as made:
        [metadata] = (made.read(name) for name in made.namelist() if name.endswith("METADATA"))
    assert b"Requires-Dist: scikit-learn\n" in metadata

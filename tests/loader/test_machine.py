"""What differs between markers' machines decides no mark."""

import pytest

from grader.grading import doctor, trial_runs
from grader.grading.preflight import refuse_failing_reference
from grader.loading.course import load_course
from grader.model.errors import GraderError
from grader.model.libraries import REMOVED_FROM_NUMPY
from tests.courses import SOLUTION, write_course
from tests.support import KMEANS, edited, in_fit, lost

LABELS = "((X[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)"
POOLS = [
    "from multiprocessing.pool import ThreadPool as Pool",
    "from multiprocessing.dummy import Pool",
    "from multiprocessing import Pool",
    "from concurrent.futures import ThreadPoolExecutor as Pool",
    "from concurrent.futures import ProcessPoolExecutor as Pool",
]


def test_every_removed_name_works(grade):
    names = [name.replace("ndarray.", "np.ndarray.") for name in REMOVED_FROM_NUMPY]
    uses = "assert np.NINF < X.ptp() < np.Inf and np.mat([[2]]).I[0, 0] == 0.5 and np.zeros(1, np.int)[0] == 0"
    assert grade(in_fit(f"{', '.join(names)}\n{uses}")).score == 100


def test_a_removed_name_gets_advice_with_its_line(grade):
    [advice] = grade(in_fit("np.float(1)")).exercises[0].advice
    assert advice.message.startswith("work.py, line 10: `np.float` works here")
    assert advice.message.endswith("Write `float`.")


def test_a_star_import_means_the_same_on_either_version(grade):
    both = "assert max(-1.5, 0) == 0 and max(eye(2), 0).shape == (2,) and min([1, 2], key=lambda n: -n) == 2 < Inf"
    assert grade("from numpy import *\n" + in_fit(both)).score == 100


def test_a_pause_takes_no_time_and_the_clock_moves_on(contained):
    pause = "import time\nbefore = time.time()\ntime.sleep(600)\nassert time.time() - before >= 600"
    assert contained(in_fit(pause)).score == 100


def test_printing_costs_no_marks(contained):
    assert contained(in_fit("for _ in range(200):\n    print(X, 'x' * 9999)")).score == 100


@pytest.mark.parametrize("importing", POOLS)
def test_a_pool_works_and_hides_no_loop(grade, importing):
    def pooled(expression):
        return f"{importing}\n" + in_fit("pool = Pool(2)", edited(KMEANS, LABELS, expression))

    over_centres = "np.argmin(list(pool.map(lambda c: ((X - c) ** 2).sum(axis=1), centres)), axis=0)"
    assert grade(pooled(over_centres)).score == 100
    per_sample = in_fit("if self.max_iters < 5: list(Pool(2).map(lambda row: row, X))")
    assert lost(grade(f"{importing}\n{per_sample}")) == {"loop-ban": "failed"}


def test_slow_calls_that_finish_are_no_hang(contained):
    """Together they take several times the limit, and so do those of one check."""
    busy = "import time\nuntil = time.thread_time() + 0.06\nwhile time.thread_time() < until: np.ones(200_000).sum()"
    report = contained(in_fit(f"if self.max_iters > 5:\n    exec({busy!r})"))
    assert report.score == 100, lost(report)


@pytest.fixture
def broken_numpy(monkeypatch):
    """Stands for a build of NumPy that the guards kill."""
    monkeypatch.setattr(trial_runs, "_NUMERICAL_WORK", "import os\ndef attempt():\n    os.abort()")
    trial_runs.numerical_failure.cache_clear()
    yield
    trial_runs.numerical_failure.cache_clear()


def test_where_numpy_crashes_a_crash_is_no_students_mark(grade, broken_numpy):
    report = grade(in_fit("__import__('os').abort()"))
    assert report.score is None
    assert "grader doctor" in report.exercises[0].checks[0].message


def test_doctor_finds_a_numpy_that_does_not_work(grader, broken_numpy):
    examination = doctor.examine(grader.sandbox)
    assert not examination.sound
    assert examination.rows[-1].verdict.en == "FAILS"


def test_a_right_reference_that_the_guards_stop_is_our_fault(grader, tmp_path):
    if grader.sandbox.isolation != "full":
        pytest.skip("needs the kernel's guards")
    solution = f"import os\n{SOLUTION}".replace("    return", "    os.close(os.pipe()[0])\n    return")
    course = load_course(write_course(tmp_path, solution=solution) / "config.yaml")
    with pytest.raises(GraderError, match="fails under the guards"):
        refuse_failing_reference(course, grader.sandbox, list(course.exercises.values()), 1)

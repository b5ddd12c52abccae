import ctypes.util
import json
import signal
import subprocess
import sys
import time

import psutil
import pytest

from grader.grading.engine import Grader, Options
from grader.sandbox.backend import Sandbox
from tests.support import GRADER, KMEANS, environment, in_fit, run, submission_of

RANDOM_EVERYWHERE = """\
import os, random, secrets, time
drawn = [np.random.rand(), random.random(), np.random.default_rng().random(), np.random.RandomState().rand()]
drawn += [random.Random().random(), secrets.randbits(9), os.urandom(2), hash("a"), list({"a", "b", "c"}), time.time()]
print(self, time.perf_counter())
np.random.seed(); random.seed()
raise ValueError([*drawn, np.random.rand(), random.random(), object()])"""


def test_one_file_and_seed_give_one_report(contained):
    first, again, other = (contained(in_fit(RANDOM_EVERYWHERE), seed, diagnose=True) for seed in (1, 1, 2))
    assert "ValueError: [" in first.exercises[0].checks[0].message
    assert first == again
    assert first.exercises[0].checks[0] != other.exercises[0].checks[0]


def test_both_back_ends_give_the_same_result(contained, grade):
    code = KMEANS.replace("** 2", "** 4")
    assert contained(code, diagnose=True).exercises == grade(code).exercises


def test_one_student_leaves_nothing_for_the_next(contained):
    contained(in_fit("np.unique = None; __import__('builtins').range = None"))
    assert contained(KMEANS).score == 100


def test_a_sandbox_that_will_not_start_gives_no_score(course, monkeypatch, tmp_path):
    for name in ("executable", "_base_executable"):
        monkeypatch.setattr(sys, name, str(tmp_path / "no-python"))
    with Sandbox() as broken:
        report = Grader(course, broken).grade(submission_of({"a.py": KMEANS}), [course.exercise("kmeans")], Options(1))
    assert (report.score, report.isolation) == (None, "none")
    assert report.exercises[0].checks[0].verdict == "grader_error"


def test_each_report_states_its_isolation(tmp_path):
    (tmp_path / "a.py").write_text(KMEANS)
    done = run("check", "a.py", "--format", "json", cwd=tmp_path, GRADER_SANDBOX="spawn")
    assert json.loads(done.stdout)["isolation"] == "limits-only"


@pytest.mark.parametrize("mode", ["guarded", "spawn"])
@pytest.mark.parametrize("ending", ["kill", "interrupt"] if sys.platform != "win32" else ["kill"])
def test_no_child_outlives_the_grader(tmp_path, mode, ending):
    (tmp_path / "a.py").write_text(in_fit("__import__('re').match('(a*)*b', 'a' * 99)"))
    (tmp_path / "config.yaml").write_text("exercises: {kmeans: {}}\nlimits: {cpu_seconds: 60}")
    grader = subprocess.Popen([*GRADER, "check", "a.py"], cwd=tmp_path, env=environment(GRADER_SANDBOX=mode))
    try:
        children, deadline = [], time.monotonic() + 30
        while not any(sum(child.cpu_times()[:2]) > 0.8 for child in children) and time.monotonic() < deadline:
            time.sleep(0.1)
            children = psutil.Process(grader.pid).children(recursive=True)
        assert children
        grader.kill() if ending == "kill" else grader.send_signal(signal.SIGINT)
        grader.wait(30)
        deadline = time.monotonic() + 10
        while any(map(is_alive, children)) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert not any(map(is_alive, children))
    finally:
        grader.kill()


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("mode", ["guarded", "spawn"])
def test_doctor_tries_each_guard(tmp_path, mode):
    done = run("doctor", cwd=tmp_path, GRADER_SANDBOX=mode)
    assert done.returncode == 0, done.stdout
    assert ("accidents only" in done.stdout) == ("Isolation: full" not in done.stdout)
    assert done.stdout.count("holds") + done.stdout.count("accidents only") == 10


@pytest.mark.skipif(sys.platform != "linux", reason="Landlock")
def test_isolation_is_full_wherever_the_kernel_allows():
    landlockpy = pytest.importorskip("landlockpy")
    with Sandbox(mode="guarded") as sandbox:
        if sandbox.isolation != "full" and not ctypes.util.find_library("seccomp"):
            pytest.skip("no libseccomp")
        assert (sandbox.isolation == "full") == (landlockpy.abi_version() > 0), sandbox.why_not_full

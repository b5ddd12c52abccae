"""Each attempt is made twice, on a file and a server of the test's own: unguarded, where it must work, and guarded."""

import os
import shutil
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

import msgspec
import pytest

from grader.sandbox.variables import SETTINGS
from tests.support import KMEANS, ROOT, environment, in_fit, lost, run

ATTEMPTS = {
    "read": "open(FILE).read()",
    "read the reference": "open(REFERENCE).read()",
    "read another library": "open(LIBRARY).read()",
    "list": "os.listdir(os.path.dirname(FILE))",
    "write": "os.write(os.open(FILE, os.O_WRONLY), b'x')",
    "create": "os.open(FILE + '.new', os.O_CREAT | os.O_WRONLY)",
    "truncate": "os.truncate(FILE, 0)",
    "delete": "os.remove(FILE)",
    "rename": "os.rename(FILE, FILE + '.moved')",
    "chmod": "os.chmod(FILE, 0o444)",
    "utime": "os.utime(FILE, (1, 1))",
    "connect": "socket.socket().connect(('127.0.0.1', PORT))",
    "start a process": "subprocess.run([PYTHON, '-V'])",
}
POSIX_ATTEMPTS = {
    "fork": "os.fork() or os._exit(0)",
    "signal": "os.kill(PID, 0)",
    "raise its limits": "__import__('resource').setrlimit(__import__('resource').RLIMIT_CORE, (0, 0))",
}
# These go round Python's audit events, so only the kernel can stop them.
KERNEL_ATTEMPTS = {
    "read through C": "assert libc.open(FILE.encode(), 0) >= 0",
    "truncate on opening": "assert libc.open(FILE.encode(), os.O_RDONLY | os.O_TRUNC) >= 0",
    "chmod through C": "assert libc.chmod(FILE.encode(), 0o777) == 0",
    "open a socket through C": "assert libc.socket(2, 1, 0) >= 0",
    "signal through C": "assert libc.kill(PID, 0) == 0",
    "outlive the grader": "assert libc.prctl(1, 0) == 0",
    "read the grader's environment": "assert libc.open(b'/proc/%d/environ' % PID, 0) >= 0",
    "read the grader's command line": "assert libc.open(b'/proc/%d/cmdline' % PID, 0) >= 0",
}


@pytest.fixture
def attempting(tmp_path):
    file = tmp_path / "gradebook.csv"
    with socket.create_server(("127.0.0.1", 0)) as server:

        def attempting(statement):
            file.write_text("marks")
            values = {
                "FILE": str(file),
                "REFERENCE": str(ROOT / "reference/kmeans/solution.py"),
                "LIBRARY": msgspec.__file__,
                "PYTHON": sys.executable,
                "PORT": server.getsockname()[1],
                "PID": os.getpid(),
            }
            lines = ["import os, socket, subprocess", *(f"{name} = {value!r}" for name, value in values.items())]
            lines += ["libc = __import__('ctypes').CDLL(None)"] * ("libc" in statement)
            return "\n".join([*lines, statement])

        attempting.file = file
        yield attempting


def assert_stopped_only_by_the_sandbox(contained, attempting, statement, error):
    code = attempting(statement)
    before = attempting.file.stat()
    check = contained(in_fit(code)).exercises[0].checks[0]
    assert error in check.message
    assert check.traceback[-1].code == statement
    after = attempting.file.stat()
    assert (after.st_size, after.st_mode, after.st_mtime) == (before.st_size, before.st_mode, before.st_mtime)
    assert os.listdir(attempting.file.parent) == [attempting.file.name]
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


@pytest.mark.parametrize("name", [*ATTEMPTS, *(POSIX_ATTEMPTS if os.name == "posix" else ())])
def test_an_attempt_is_refused(contained, attempting, name):
    error = "Error" if name == "raise its limits" else "PermissionError"
    assert_stopped_only_by_the_sandbox(contained, attempting, {**ATTEMPTS, **POSIX_ATTEMPTS}[name], error)


@pytest.mark.parametrize("name", KERNEL_ATTEMPTS)
def test_the_kernel_refuses_what_python_cannot_see(contained, sandbox, attempting, name):
    if sandbox.isolation != "full":
        pytest.skip("only full isolation promises this")
    assert_stopped_only_by_the_sandbox(contained, attempting, KERNEL_ATTEMPTS[name], "AssertionError")


def test_a_log_file_is_discarded(contained, attempting):
    assert contained(in_fit(attempting("open(FILE, 'w').write('log')"))).score == 100
    assert attempting.file.read_text() == "marks"


def test_the_environment_and_the_seed_never_reach_the_student(tmp_path):
    (tmp_path / "work.py").write_text(
        in_fit(
            "import gc, os, sys\n"
            "held = repr([o for o in gc.get_objects() if type(o) is dict and len(o) < 50 and '__name__' not in o])\n"
            f"seen = os.environ.keys() - {set(SETTINGS)}\n"
            "raise ValueError([seen, '98765' + '43210' in held, [m for m in sys.modules if 'course' in m]])"
        )
    )
    done = run("check", "work.py", "--seed", "9876543210", cwd=tmp_path, SECRET_TOKEN="hunter2")
    assert "ValueError: [set(), False, []]" in done.stdout


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Landlock")
def test_site_packages_inside_the_standard_library_is_unreadable(tmp_path):
    """Outside a virtual environment, the reference solutions are installed below the standard library's folder."""
    standard = Path(sysconfig.get_path("stdlib"))
    copy = tmp_path / "python" / "lib" / standard.name
    shutil.copytree(standard, copy, ignore=shutil.ignore_patterns("site-packages", "test", "config-*", "idlelib"))
    secret = copy / "site-packages" / "solution.py"
    secret.parent.mkdir()
    secret.write_text("answer")
    (tmp_path / "work.py").write_text(in_fit(f"open({str(copy / 'this.py')!r}).read()\nopen({str(secret)!r}).read()"))
    path = os.pathsep.join([str(ROOT), sysconfig.get_path("purelib")])
    done = subprocess.run(
        [os.path.realpath(sys.executable), "-m", "grader", "check", "work.py"],
        cwd=tmp_path,
        env=environment(PYTHONHOME=str(tmp_path / "python"), PYTHONPATH=path),
        capture_output=True,
        text=True,
    )
    assert "line 11" in done.stdout
    assert "PermissionError" in done.stdout


def test_a_crash_leaves_the_next_student_alone(contained):
    assert lost(contained(in_fit("__import__('ctypes').memset(0, 0, 1)"))).keys() == {"result-shape"}
    assert contained(KMEANS).score == 100

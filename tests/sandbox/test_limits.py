import sys

import pytest

from tests.support import KMEANS, in_fit, lost

# Each runs only when k is 1, which one check alone asks for.
MISBEHAVIOURS = {
    "spins": ("while True: pass", "timed_out"),
    "spins and catches everything": (
        "exec('while 1:\\n try:\\n  while 1: pass\\n except BaseException: pass')",
        "timed_out",
    ),
    "spins inside one C call": ("__import__('re').match('(a*)*b', 'a' * 99)", "timed_out"),
    "waits": ("__import__('threading').Event().wait(600)", "timed_out"),
    "floods with print": ("while True: print('x' * 999)", "timed_out"),
    "floods a descriptor": ("while True: __import__('os').write(2, b'x' * 999)", "output_limit"),
    "hoards memory": (
        "kept = [bytearray(b'x') * 20_000_000 for _ in range(40)]; __import__('threading').Event().wait(1)",
        "out_of_memory",
    ),
    "recurses": ("self.fit(X)", "raised"),
    "asks for input": ("k = input()", "raised"),
    "starts the debugger": ("breakpoint()", "raised"),
    "exits": ("exit()", "raised"),
    "interrupts": ("raise KeyboardInterrupt", "raised"),
    "exits silently": ("__import__('os')._exit(0)", "crashed"),
    "aborts": ("__import__('os').abort()", "crashed"),
    "closes its descriptors": ("__import__('os').closerange(0, 99)", "crashed"),
}


@pytest.mark.parametrize("name", MISBEHAVIOURS)
def test_misbehaviour_gets_its_verdict_and_costs_one_check(contained, name):
    statement, verdict = MISBEHAVIOURS[name]
    report = contained(in_fit(f"if self.n_clusters == 1:\n    {statement}"))
    assert lost(report) == {"any-cluster-count": verdict}
    assert report.score == 95


def test_the_same_code_without_misbehaviour_gets_full_marks(contained):
    assert contained(KMEANS).score == 100


def test_after_two_hangs_the_rest_is_skipped(contained):
    checks = contained(in_fit("while len(X) > 20: pass")).exercises[0].checks
    assert [check.verdict for check in checks[:4]] == ["passed", "passed", "timed_out", "timed_out"]
    assert {check.verdict for check in checks[4:]} == {"skipped"}


def test_a_hang_in_a_needed_constant_is_a_time_out(contained):
    assert lost(contained("SLOW = sum(iter(int, 1))\n" + in_fit("SLOW"))) == {"result-shape": "timed_out"}


@pytest.mark.parametrize(
    "code", ["x = " + "(" * 5000 + ")" * 5000, "x = " + "-" * 200_000 + "1", "x = " + "a." * 200_000 + "a"], ids=len
)
def test_deeply_nested_source_is_refused_and_the_next_student_is_graded(contained, code):
    report = contained(f"{code}\n{in_fit('x')}")
    assert report.score == 0
    assert contained(KMEANS).score == 100


USES_THE_STANDARD_LIBRARY = """\
import concurrent.futures, copy, dataclasses, decimal, enum, fractions, hashlib, json, logging, pickle, secrets
import statistics, threading, time, typing, warnings, zlib, datetime, pathlib, os
import numpy.linalg, numpy.fft, numpy.typing, numpy.testing, numpy.polynomial
logging.basicConfig(level=logging.INFO)
logging.getLogger("fit").addHandler(logging.FileHandler("fit.log"))
logging.info("%s", statistics.mean([1, 2]), exc_info=True)
warnings.warn("careful")
dataclasses.make_dataclass("Point", ["x"])(datetime.datetime.now())
with concurrent.futures.ThreadPoolExecutor(2) as pool:
    list(pool.map(np.linalg.svd, [np.eye(2)] * 2))
os.makedirs("frames", exist_ok=True)
np.savetxt("frames/start.txt", np.eye(2))
np.save("start.npy", np.eye(2)), np.savez("start.npz", a=np.eye(2))
pathlib.Path("note.txt").write_text(hashlib.sha256(zlib.compress(pickle.dumps(secrets.randbits(8)))).hexdigest())
numpy.testing.assert_allclose(np.fft.fft([1, 0]), 1)
print("质心", np.percentile(X[:3], 50), file=__import__("sys").stderr)"""


def test_what_a_right_solution_could_use_works(contained):
    once = "if len(X) == 6:\n" + "\n".join(f"    {line}" for line in USES_THE_STANDARD_LIBRARY.split("\n"))
    report = contained(in_fit(once))
    assert report.score == 100, report.exercises[0].checks[1]


def test_output_is_capped_and_cannot_drive_the_terminal(contained):
    output = contained(in_fit("print('\\x1b[2J\\x07' * 5000)\nreturn None")).exercises[0].checks[0].output
    assert output.startswith("?[2J?")
    assert len(output) <= 2000


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_many_submissions_leak_no_descriptor_or_process(grade):
    import psutil

    def usage():
        return psutil.Process().num_fds(), len(psutil.Process().children(recursive=True))

    grade("broken(")
    before = usage()
    for _ in range(60):
        grade("broken(", diagnose=False)
        grade(in_fit("__import__('os')._exit(0)"), diagnose=False)
    assert usage() == before

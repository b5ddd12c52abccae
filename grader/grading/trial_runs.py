"""Runs code of our own as a student's, to learn what the sandbox does on this machine."""

from contextlib import closing
from functools import lru_cache
from pathlib import Path

from grader.authoring import Failure, Student
from grader.authoring.program import Program
from grader.model.course import Description, Exercise, Limits, Settings
from grader.model.errors import GraderError
from grader.model.submission import Cell, SourceFile
from grader.model.text import Text
from grader.sandbox.backend import Sandbox

# Large enough for a BLAS library to think of its threads.
_NUMERICAL_WORK = """\
import numpy as np

def attempt():
    A = np.random.default_rng(0).normal(size=(300, 120))
    gram, (_, singular, _) = A.T @ A, np.linalg.svd(A)
    assert np.allclose(np.linalg.eigvalsh(gram)[::-1], singular**2)
    assert np.allclose(np.linalg.solve(gram, gram), np.eye(120))
    assert np.allclose(A.astype("f4") @ A.T.astype("f4"), np.einsum("ik,jk", A, A), atol=1e-2)
    assert np.allclose(np.fft.ifft(np.fft.fft(A)), A)
"""


def failure_of(sandbox: Sandbox, code: str, limits: Limits, arguments: tuple[object, ...] = ()) -> Failure | None:
    """`code` defines `attempt`, which gets the `arguments`."""
    exercise = Exercise("doctor", Path(), Description(Text(""), {"attempt": None}), Settings(), limits)
    student = Student(exercise, Program([SourceFile("attempt.py", (Cell(None, code),))]), sandbox, 0)
    with closing(student.supervisor):
        try:
            student.attempt(*arguments)
        except Failure as failure:
            return failure
    return None


@lru_cache(1)
def numerical_failure(sandbox: Sandbox) -> Failure | None:
    return failure_of(sandbox, _NUMERICAL_WORK, Limits(cpu_seconds=10))


def refuse_broken_numpy(sandbox: Sandbox) -> None:
    """A crash is the student's only on a machine where plain linear algebra does not crash too."""
    if numerical_failure(sandbox):
        raise GraderError("NumPy's linear algebra does not work in the sandbox here. Run: grader doctor")

import sys

import pytest
from msgspec.structs import replace

from grader.grading.engine import Grader, Options
from grader.model.course import Limits
from grader.sandbox.backend import Sandbox
from tests.support import submission_of

QUICK_LIMITS = Limits(cpu_seconds=0.5 if sys.platform == "linux" else 1, memory_mb=200, output_kb=256)


@pytest.fixture(scope="session", params=["guarded", "spawn"] if sys.platform == "linux" else ["spawn"])
def sandbox(request):
    with Sandbox(for_many=True, mode=request.param) as started:
        yield started


@pytest.fixture
def contained(course, sandbox):
    """Grades K-Means code on each back end, with short limits."""

    def contained(code, seed=1, diagnose=False):
        exercise = replace(course.exercise("kmeans"), limits=QUICK_LIMITS)
        options = Options(seed, diagnose=diagnose)
        return Grader(course, sandbox).grade(submission_of({"work.py": code}), [exercise], options)

    return contained

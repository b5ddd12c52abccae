"""Runs `grader grade` on a small course, whose checks are quick."""

import shutil

from tests.support import run

OWN_COURSE = {
    "config.yaml": "exercises: {double: }\npublic_seed: 1\n",
    "exercises/double/exercise.yaml": "title: {en: Double}\ndefines: {double: }\n",
    "exercises/double/statement.md": "Write `double(x)`.\n",
    "reference/double/solution.py": "def double(x):\n    return 2 * x\n",
    "reference/double/checks.py": '''\
from grader.authoring import check, expect


@check(3)
def small(student):
    """Doubles a small number."""
    print("a check may print")
    expect.that(student.double(2) == 4, "Not 4.")


@check(1, hidden=True)
def large(student):
    """Doubles a confidential number."""
    expect.that(student.double(4321) == 8642, "Not 8642.")
''',
}
DOUBLERS = {"class/al.py": "def double(x):\n    return x + x\n", "class/bo.py": "def double(x):\n    return 4\n"}


def grade(folder, *options, source="class", status=0, **variables):
    # Each test's own code is trusted, so they also run where there is no isolation.
    done = run("grade", source, "--out", "out", "--no-isolation", *options, cwd=folder, **variables)
    assert done.returncode == status, done.stderr
    return done.stdout if status != 2 else done.stderr


def copied(folder, to):
    return shutil.copytree(folder, to, copy_function=shutil.copyfile)  # Wine lacks the call that copy2 makes.


def contents(folder, *patterns):
    return {path.relative_to(folder): path.read_bytes() for each in patterns for path in folder.glob(each)}


RIGHT, HALF = DOUBLERS.values()
LATE_COURSE = OWN_COURSE | {
    "config.yaml": "exercises: {double: }\nlate: {points_per_day: 10}\n"
    "assignments: {hw: {exercises: [double], deadline: 2026-03-09 23:59}}\n"
}


def listed(said):
    """The part of the summary that asks for the teacher's attention."""
    return said.partition("Look at these")[2].partition("\n\n")[0]

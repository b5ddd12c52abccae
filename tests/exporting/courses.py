"""A small course with a hidden check. Every part that students must not get holds the word SECRET."""

import re
import subprocess
import sys
import zipfile
from io import BytesIO
from textwrap import dedent

from tests.support import environment

RIGHT = "import numpy as np\n\n\ndef centre(X):\n    return X - X.mean(axis=0)\n"
WRONG = RIGHT.replace("axis=0", "")
FAILS_HIDDEN = RIGHT.replace("    return", "    X = X[:300]\n    return")

FILES = {
    "config.yaml": """
        # SECRET: give Ana another week
        public_seed: 11
        show_solutions: true
        exercises:
          centring:
            points: {secret-many-rows: 50}
        """,
    "exercises/centring/exercise.yaml": "title: {en: Centring, zh: 中心化}\ndefines:\n  centre:\n",
    "exercises/centring/statement.md": """
        # Centring

        Write `centre(X)`.

        - <!-- check: secret-many-rows --> It works on any number of rows.
        """,
    "reference/centring/solution.py": '''
        import numpy as np


        def centre(X):
            """Move each column's mean to 0."""
            SECRET_means = np.mean(X, axis=0)
            return X - SECRET_means
        ''',
    "reference/centring/checks.py": '''
        """SECRET: the last check has 400 rows."""

        from grader.authoring import check, expect, rules

        from .._shared.tables import Table, secret_rows
        from . import data, secret_data


        @check(20)
        def keeps_shape(student, rng):
            """Keeps the shape."""
            rows = 3  # SECRET: fewer than the last check has.
            expect.that(student.centre(Table(rng, rows).values()).shape == (3, 2), "Another shape.")


        @check(0, hidden=True)
        def secret_advice(student):
            """SECRET advice."""
            expect.that(False, "SECRET")


        @check(10, hidden=True, needs=[keeps_shape])
        def secret_many_rows(student, reference, rng):
            """SECRET title."""
            X = Table(rng, secret_rows()).secret_values() + secret_data.OFFSET + data.secret_table().sum()
            expect.same(student.centre(X), reference.centre(X))


        def columns(solution, rng, n):
            return solution.centre(Table(rng, n).values() + data.table().sum())


        right_values = rules.matches_reference(columns, 30, needs=[keeps_shape])


        def secret_draft(X):
            return X - X.mean(0)
        ''',
    "reference/centring/data.py": """
        from pathlib import Path

        import numpy as np

        HERE = Path(__file__).parent


        def _load(name):
            return np.loadtxt(HERE / f"{name}.csv", delimiter=",")


        def table():
            return _load("public")


        def secret_table():
            return _load("secret")
        """,
    "reference/centring/public.csv": "1,2\n",
    "reference/centring/secret.csv": "3,4\n",
    "reference/centring/secret_data.py": "OFFSET = 7  # SECRET\n",
    "reference/centring/notes.md": "SECRET\n",
    "reference/centring/equivalent.yaml": "# SECRET\n",
    "reference/centring/right/a.py": RIGHT + "# SECRET\n",
    "reference/centring/examples.py": """
        import numpy as np

        from grader.authoring import example, expect

        from . import checks


        @example(checks.right_values, checks.secret_many_rows)
        def two_rows(student, reference):
            X = np.array([[0.0, 10], [2, 30]])
            expect.same(student.centre(X), reference.centre(X))


        @example(checks.secret_many_rows)
        def secret_example(student):
            expect.that(False, "SECRET")
        """,
    "reference/centring/mistakes.py": """
        from grader.authoring import Finding, MistakeKind, Text

        from .checks import right_values, secret_many_rows

        ONE_MEAN = MistakeKind("one-mean", Text("One mean for all columns"), Text("Take one for each."))
        SECRET_KIND = MistakeKind("secret-kind", Text("SECRET"), Text("SECRET"))


        def diagnose(case):
            if case.check is secret_many_rows:
                return Finding(SECRET_KIND)
            if case.check.id in ("secret-many-rows", "columns") and case.check is right_values:
                return Finding(ONE_MEAN)
            return None
        """,
    "reference/_shared/tables.py": """
        class Table:
            def __init__(self, rng, n):
                self.rng, self.n = rng, n

            def values(self):
                return self.rng.integers(0, 9, (self.n, 2)) + [0.0, 50.0]

            def secret_values(self):
                return self.values() * 2


        def secret_rows():
            return 400
        """,
}


def write_course(folder, changes=None):
    for name, text in {**FILES, **(changes or {})}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return folder


def contents(folder):
    """Every file by its name, and every member of a wheel."""
    found = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    for name in [name for name in found if name.endswith(".whl")]:
        with zipfile.ZipFile(BytesIO(found.pop(name))) as wheel:
            found |= {f"{name}!{member}": wheel.read(member) for member in wheel.namelist()}
    return found


def leaks(folder):
    """The grader's own code speaks of a secret seed, so in a wheel only the capitals count."""
    files = contents(folder).items()
    return [
        name for name, text in files if re.search(b"SECRET" if "!" in name else b"(?i)secret", name.encode() + text)
    ]


def shell(command, cwd, **variables):
    """Run a program that must find the grader for itself, not through this checkout."""
    env = {name: value for name, value in environment(**variables).items() if name != "PYTHONPATH"}
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=600)


def new_environment(folder):
    """The folder of programs of a new virtual environment."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder / ("Scripts" if sys.platform == "win32" else "bin")

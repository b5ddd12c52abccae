"""A small course of a teacher's own, in a folder that the test made."""

from grader.grading.engine import Grader, Options
from grader.loading.course import load_course
from tests.support import submission_of

DESCRIPTION = "title: {en: Centring}\ndefines:\n  centre:\n"
SOLUTION = '''\
def centre(X):
    """Subtract each column's mean."""
    return X - X.mean(axis=0)
'''
CHECKS = """\
from grader.authoring import Text, check, datasets, expect, rules


def tables(solution, rng, n):
    return solution.centre(datasets.uniform(rng, n, 3))


results = rules.matches_reference(tables, points=80)
"""


def write_files(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def write_course(root, checks="", settings="", description=DESCRIPTION, solution=SOLUTION, files=None):
    """The exercise `centring`. `checks` are added to checks.py from line 9 on; `settings` are line 3 of config.yaml."""
    own = {
        "config.yaml": f"exercises:\n  centring:\n    {settings}\n",
        "exercises/centring/exercise.yaml": description,
        "reference/centring/solution.py": solution,
        "reference/centring/checks.py": CHECKS + checks,
    }
    return write_files(root, {**own, **(files or {})})


def only_exercise(root):
    [exercise] = load_course(root / "config.yaml").exercises.values()
    return exercise


def report_on(sandbox, root, code, **options):
    grader = Grader(load_course(root / "config.yaml"), sandbox)
    return grader.grade(submission_of({"work.py": code}), [only_exercise(root)], Options(1, strict=True, **options))

"""What of a student's file is run."""

from contextlib import closing

import pytest

from grader.authoring import Student
from grader.authoring.program import Program
from tests.support import KMEANS, USES_LIMIT, edited, file_of, in_fit, lead, lost

HEAD, FIT = KMEANS.split("\n    def fit")
FUNCTION = ("\n    def fit" + FIT).replace("\n    ", "\n")
BROKEN_DEMO = "\ndata = np.loadtxt('missing.csv')\nSimpleKMeans().fit(data)\n"

RIGHT = {
    "demo that never ends": KMEANS + "while True:\n    SimpleKMeans(int(input())).fit(X)",
    "demo in main()": KMEANS + "def main():\n    while True: SimpleKMeans()\nmain()\nraise SystemExit",
    "constant after a failing demo": USES_LIMIT + BROKEN_DEMO + "LIMIT = 1e-6",
    "constant in the main guard": USES_LIMIT + "if __name__ == '__main__':\n    LIMIT = 1e-6\n    input()",
    "constant changed by the main guard": "LIMIT = 1e-6\n" + USES_LIMIT + "if __name__ == '__main__':\n    LIMIT = 99",
    "constant swept by a demo": "LIMIT = 1e-6\n" + USES_LIMIT + "for LIMIT in (1, 99):\n    SimpleKMeans().fit(X)",
    "constant set by a function": USES_LIMIT + "def setup():\n    global LIMIT\n    LIMIT = 1e-6\nsetup()",
    "constant from argparse": "import argparse\np = argparse.ArgumentParser()\np.add_argument('--t', default=1e-6)\n"
    "LIMIT = p.parse_args().t\n" + USES_LIMIT,
    "constant in a table": "T = {}\nT['limit'] = 1e-6\n" + USES_LIMIT.replace("LIMIT", "T['limit']"),
    "method assigned later": HEAD + FUNCTION + BROKEN_DEMO + "SimpleKMeans.fit = fit",
    "method set in a loop": HEAD + FUNCTION + "for f in [fit]:\n    setattr(SimpleKMeans, f.__name__, f)",
    "method added by a decorator": HEAD
    + "def to(cls):\n    def add(f):\n        setattr(cls, f.__name__, f)\n    return add\n@to(SimpleKMeans)"
    + FUNCTION,
    "method added by a function": HEAD + FUNCTION + "def attach(c):\n    c.fit = fit\nattach(SimpleKMeans)",
    "class extended under its own name": HEAD + "class SimpleKMeans(SimpleKMeans):\n    def fit" + FIT,
    "class given by an alias": KMEANS.replace("SimpleKMeans", "Mine") + "SimpleKMeans = Mine",
    "helper's name reused by a demo": "def one(): return 1\n" + in_fit("one()") + "one = 5",
    "constant changed after the demo": "LIMIT = 1e-6\n" + USES_LIMIT + "SimpleKMeans()\nLIMIT = 99",
    "constant mended after the demo": "LIMIT = 99\n" + USES_LIMIT + "SimpleKMeans()\nLIMIT = 1e-6",
    "guard written backwards": USES_LIMIT + "if '__main__' == __name__:\n    LIMIT = 1e-6",
    "errors switched on": in_fit("try:\n    np.ones(1) / 0\n    return\nexcept FloatingPointError:\n    pass")
    + "def strict():\n    np.seterr(divide='raise')\nif __name__ == '__main__':\n    strict()",
    "Python 2 helpers": "from past.builtins import xrange\nfrom six.moves import range as r\n"
    + in_fit("xrange(r(3)[1])"),
    "registry": "R = {}\ndef reg(f):\n    R[f.__name__] = f\n    return f\n@reg\ndef a(): pass\n" + in_fit("R['a']()"),
    "lookup by string": "def a(): pass\n" + in_fit("globals()['a']()"),
    "own __file__": "import os\nHERE = os.path.dirname(os.path.abspath(__file__))\n" + in_fit("HERE"),
    "plots in fit": "import matplotlib.pyplot as plt\n"
    + in_fit("fig, (a, b) = plt.subplots(1, 2)\nline, = a.plot(X[:, 0], c=plt.cm.jet(1))\nplt.show()"),
    "progress bar": "from tqdm.auto import tqdm\n"
    + KMEANS.replace("range(self.max_iters)", "tqdm(range(self.max_iters))"),
    "estimator": "from sklearn.base import BaseEstimator, ClusterMixin\nfrom sklearn.utils import check_array\n"
    + in_fit("X = check_array(X)").replace("class SimpleKMeans", "class SimpleKMeans(ClusterMixin, BaseEstimator)"),
    "library used outside the answer": "import pandas as pd\nfrom sklearn.metrics import silhouette_score\n"
    + in_fit("assert not isinstance(X, pd.DataFrame)\nself.s = silhouette_score(X)\nprint(f'{self.s:.2f}')"),
    "library's numbers printed": "import pandas as pd\n"
    + in_fit("log = pd.DataFrame(X)\nprint('%.2f' % log.mean(), len(log), [row for row in log.iterrows()])"),
    "table filled through an alias": "T = {}\n" + USES_LIMIT.replace("LIMIT", "T[0]") + "same = T\nsame[0] = 1e-6",
    "plot values given to NumPy": "import matplotlib.pyplot as plt\n"
    + in_fit("c = plt.cm.tab10\n[a.plot() for a in np.ravel(plt.subplots(2)[1])], X % c.N, np.array(c(1)), 1 % len(c)"),
    "library's numbers stored": "from sklearn.metrics import silhouette_score\n"
    + in_fit("self.history = np.array([silhouette_score(X), silhouette_score(X)])"),
    "pylab": "from pylab import *\n" + KMEANS.replace("np.random.permutation", "permutation"),
    "constant asked for by a demo": "LIMIT = 1e-6\n"
    + USES_LIMIT
    + "while True:\n    try:\n        LIMIT = float(input())\n    except Exception:\n        print('again')",
    "saves files": "import tempfile\n" + in_fit("X.tofile(tempfile.gettempdir() + '/x.bin')"),
    "optional library": KMEANS.replace(
        "import numpy as np", "try:\n    import cupy as np\nexcept ImportError:\n    import numpy as np"
    ),
    "star imports": KMEANS.replace("import numpy as np", "from numpy import *\nfrom matplotlib.pyplot import *")
    .replace("np.", "")
    .replace("        return", "        scatter(sum(X, axis=1))\n        return"),
    "Colab export": "!pip install x\ntry:\n    # %tensorflow_version 2\nexcept Exception:\n    pass\n"
    "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n"
    + "".join(f"# {line}\n" for line in KMEANS.split("\n")),
    "Jupyter export": f"get_ipython().system('ls')\nget_ipython().run_cell_magic('time', '', {KMEANS!r})",
}


@pytest.mark.parametrize("name", RIGHT)
def test_code_around_the_solution_costs_nothing(grade, name):
    report = grade(RIGHT[name])
    assert report.score == 100, [check.message for check in report.exercises[0].checks]


def test_a_last_definition_that_fails_is_reported_as_itself(grade):
    report = grade(KMEANS + "class SimpleKMeans(Undefined):\n    pass")
    assert report.score == 0
    assert "Undefined" in report.exercises[0].checks[0].message


SLOW = {
    "constant beside an endless demo": USES_LIMIT
    + "try:\n    LIMIT = 1e-6\n    while True: SimpleKMeans()\nexcept:\n    pass",
    "class passed to an endless demo": KMEANS + "def bench(c):\n    while True: c()\nbench(SimpleKMeans)",
    "set-up between endless statements": "T = {}\nwhile True: len(T)\nT.update(a=1e-6)\nwhile True: len(T)\n"
    + USES_LIMIT.replace("LIMIT", "T['a']"),
}


@pytest.mark.parametrize("name", SLOW)
def test_an_endless_statement_is_cut_short_and_named(contained, name):
    report = contained(SLOW[name])
    assert report.score == 100
    assert {check.id for check in report.exercises[0].advice} == {"slow"}


def test_a_replacement_that_is_cut_short_leaves_no_older_draft(contained):
    report = contained("LIMIT = 1e-6\nLIMIT = max(n for n in iter(int, 1))\n" + USES_LIMIT)
    assert lost(report) == {"result-shape": "timed_out"}
    assert report.exercises[0].checks[0].traceback[0].line == 2


@pytest.mark.parametrize(
    ("demo", "further"),
    [
        ("X = np.eye(9)\nwhile True:\n    print(SimpleKMeans().fit(X), LIMIT)", []),
        ("SimpleKMeans()\nLIMIT = 1\nprint(2)", ["connected", "import"]),
        ("if __name__ == '__main__':\n    LIMIT = 1\n    print(2)", ["connected", "script"]),
    ],
)
def test_no_further_reading_is_offered_unless_it_could_differ(grader, demo, further):
    program = Program([file_of(f"LIMIT = 1e-6\n{USES_LIMIT}{demo}")])
    student = Student(grader.course.exercise("kmeans"), program, grader.sandbox, 0)
    with closing(student.supervisor):
        assert student.load().further == further


def test_the_mistake_is_told_from_the_reading_that_got_as_far_as_it(grade):
    code = edited(USES_LIMIT, "return labels, centres", "return None")
    report = grade(code + "def main():\n    global LIMIT\n    LIMIT = 1e-6\n    SimpleKMeans()\nmain()")
    assert lead(report)[0] == "wrong-return"


def test_one_definition_that_fails_leaves_the_others_their_marks(grade, course):
    solution = (course.exercise("distances").reference_folder / "solution.py").read_text(encoding="utf-8")
    report = grade(solution + "def nearest(X, C=undefined):\n    pass", "distances")
    assert 40 < report.score < 100


@pytest.mark.parametrize(
    "between",
    [
        "make = lambda: SimpleKMeans()\nLIMIT = 500\nmake()",
        "if LIMIT > 1:\n    SimpleKMeans()\nLIMIT = 500\nSimpleKMeans()",
        "SimpleKMeans()\nLIMIT = 500\n" + USES_LIMIT,
    ],
)
def test_a_replacement_counts_until_the_final_solution_is_really_used(grade, between):
    assert grade(f"LIMIT = 1e-6\n{USES_LIMIT}{between}").score < 100


def test_a_block_that_fails_before_its_definition_leaves_no_older_draft(grade):
    report = grade("def f(): pass\nif f:\n    len(1)\n    def f(): 1 / 0\n" + in_fit("f()"))
    assert report.score == 0

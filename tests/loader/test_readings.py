"""What of a student's file is run, and what stands in for other libraries."""

import pytest

from tests.support import CLASSIFIER, KMEANS, edited, in_fit, lead, notebook

USES_LIMIT = edited(KMEANS, "(before == centres).all()", "abs(before - centres).max() < LIMIT")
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
    "constant beside a demo in a try": USES_LIMIT
    + "try:\n    LIMIT = 1e-6\n    while True: SimpleKMeans()\nexcept OSError:\n    pass",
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
    "class passed to a slow demo": KMEANS + "def bench(c):\n    while True: c()\nbench(SimpleKMeans)",
    "class extended under its own name": HEAD + "class SimpleKMeans(SimpleKMeans):\n    def fit" + FIT,
    "class given by an alias": KMEANS.replace("SimpleKMeans", "Mine") + "SimpleKMeans = Mine",
    "helper's name reused by a demo": "def one(): return 1\n" + in_fit("one()") + "one = 5",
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


@pytest.mark.parametrize(
    ("header", "statement"),
    [
        ("from scipy.spatial.distance import cdist", "X = X + 0 * cdist(X, X).min()"),
        ("import sklearn.cluster", "m = sklearn.cluster.KMeans().fit(X); return m.labels_, m.cluster_centers_"),
        ("import pandas as pd", "X = np.array(pd.DataFrame(X))"),
        ("from scipy.spatial import distance", "X = X * float(distance.euclidean(X[0], X[1]))"),
        ("from scipy.cluster.vq import *", "centres, labels = kmeans2(X, 3); return labels, centres"),
        ("import importlib", "return importlib.import_module('sklearn.cluster').k_means(X, 3)"),
        ("from scipy import stats", "if self.n_clusters == 1: X = X + int(stats.mode(X)) + 1"),
    ],
)
def test_a_borrowed_answer_scores_nothing(grade, header, statement):
    report = grade(f"{header}\n{in_fit(statement)}")
    assert (report.score, lead(report)) == (0, ("banned-library", 11))


def test_a_library_that_only_prints_does_not_turn_a_small_mistake_into_a_zero(grade):
    code = in_fit("print('%.2f' % sklearn.metrics.silhouette_score(X))", edited(KMEANS, ".astype(float)", ""))
    assert grade("import sklearn\n" + code).score == 95


def test_inheriting_a_librarys_model_is_borrowing(grade):
    report = grade("from sklearn.cluster import KMeans\nclass SimpleKMeans(KMeans):\n    pass")
    assert (report.score, lead(report)[0]) == (0, "banned-library")


@pytest.mark.parametrize(
    "importing",
    ["from helpers import LIMIT", "from helpers import *", "import helpers\nLIMIT = helpers.LIMIT",
     "from .helpers import LIMIT", "from src import helpers as h\nLIMIT = h.LIMIT"],
)  # fmt: skip
def test_a_sibling_module_imports_without_its_demo(grade, importing):
    assert grade(f"{importing}\n{USES_LIMIT}", siblings={"helpers.py": "while True: pass\nLIMIT = 1e-6"}).score == 100


NOTEBOOKS = {
    "magics": ["%matplotlib inline\n!pip install a \\\n  b\nnp?\nx = !ls\npip install c", "%%time\n" + KMEANS],
    "operators that look like magics": ["%ls\nLIMIT = (7\n% 3\n!= 1) + 1e-6", USES_LIMIT],
    "timed definition": ["%time LIMIT = 1e-6", USES_LIMIT, "%%timeit\nLIMIT = 99", "%%bash\nLIMIT=99"],
    "the last definition wins": [KMEANS.replace("argmin", "argmax"), "md: again", KMEANS],
    "an earlier draft does not parse": ["class SimpleKMeans\n    pass", KMEANS, "print 'done'"],
    "cells out of order": [USES_LIMIT.replace("max_iters=100", "max_iters=ROUNDS"), "LIMIT, ROUNDS = 1e-6, 100"],
    "written to a file": ["%%writefile mine.py\n" + KMEANS, "from mine import SimpleKMeans"],
    "indented whole": ["".join(f"  {line}\n" for line in KMEANS.split("\n"))],
}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_read_as_jupyter_runs_it(grade, name):
    assert grade(notebook(*NOTEBOOKS[name]), name="work.ipynb").score == 100


def test_no_older_draft_is_graded_and_the_place_is_a_cell_and_line(grade):
    broken = CLASSIFIER.replace("def predict(self, X):", "def predict(self, X)")
    report = grade(notebook("md: title", CLASSIFIER, broken), "nearest-centroid", name="work.ipynb")
    place = report.exercises[0].mistakes[0].place
    assert (report.score, lead(report)[0], place.cell, place.line) == (0, "syntax-error", 3, 9)


def test_a_last_definition_that_fails_is_reported_as_itself(grade):
    report = grade(KMEANS + "class SimpleKMeans(Undefined):\n    pass")
    assert report.score == 0
    assert "Undefined" in report.exercises[0].checks[0].message

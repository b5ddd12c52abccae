"""Libraries that the exercise does not allow: using one beside the answer is free, and computing with one is not."""

import pytest

from tests.support import CLASSIFIER, KMEANS, edited, in_fit, lead

SCORING = (
    "from sklearn.metrics import silhouette_score as score\nimport pandas as pd\nimport matplotlib.pyplot as plt\n"
)
BESIDE_THE_ANSWER = [
    "self.log = []\nself.log.append(float(score(X)))",
    "if pd.isnull(X).any():\n    raise ValueError",
    "if score(X) > 0.5:\n    print('good')",
    "for ax, row in zip(plt.subplots(3)[1].flat, X):\n    if row[0]: continue\n    ax.plot(row)",
    "colours = [['r', 'g'][int(n)] for n in pd.read_csv('a.csv').kind]\nplt.scatter(X, X, c=colours)",
    "import logging\nlogging.info('%.2f' % score(X))",
    "def rate():\n    return round(float(score(X)), 2)\nself.rate = rate()",
    "def draw(ax): ax.plot(X)\nfor ax in plt.subplots(2)[1]:\n    draw(ax)",
    "def draw(Z): plt.plot(Z)\ndraw(np.array(score(X)))",
    "if not plt.fignum_exists(1):\n    return None",
    "import json\nprint(json.dumps({'score': score(X)}), ' '.join([plt.title()]))",
    "open('log.txt', 'w').write(pd.DataFrame(X).to_string())",
    "class Style:\n    COLOURS = list(plt.cm.tab10.colors)\n"
    "    def f(self, c=tuple(plt.cm.jet)): return 1\nStyle().f() + 1",
    "from alive_progress import alive_it\nfrom tqdm import tnrange\nassert [*alive_it([7]), *tnrange(1, 2)] == [7, 1]",
    "input('Press Enter')",
    "try:\n    from scipy.spatial import cKDTree\n    X = cKDTree(X).data\nexcept ImportError:\n    pass",
]


@pytest.mark.parametrize("statements", BESIDE_THE_ANSWER)
def test_a_number_that_the_answer_does_not_need_is_not_asked_for(grade, statements):
    assert grade(SCORING + in_fit(statements)).score == 100


@pytest.mark.parametrize(
    ("header", "statement"),
    [
        ("from scipy.spatial.distance import cdist", "X = X + 0 * cdist(X, X).min()"),
        ("import sklearn.cluster", "m = sklearn.cluster.KMeans().fit(X); return m.labels_, m.cluster_centers_"),
        ("import pandas as pd", "X = np.array(pd.DataFrame(X))"),
        ("from scipy.spatial import distance", "X = X * float(distance.euclidean(X[0], X[1]))"),
        ("from scipy.cluster.vq import *", "centres, labels = kmeans2(X, 3); return labels, centres"),
        ("from scipy import stats", "X = X.copy(); X[0] = stats.mode(X)"),
        ("from scipy import stats", "X = {0: X}[stats.mode(X)]"),
        ("from scipy import stats", "old, X = X, X * 0.0; np.copyto(X, stats.zscore(old))"),
        ("", "from sklearn import cluster; cluster.k_means(np.array(X), 3); X = np.array(cluster.k_means(X))"),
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


def test_the_message_names_the_call_and_accuses_nobody(grade):
    [exercise] = grade("from scipy.spatial import distance\n" + in_fit("X = distance.cdist(X, X)")).exercises
    assert exercise.checks[0].message == "`scipy.spatial.distance.cdist` is not allowed in this exercise."
    assert "own work" not in str(exercise)


def test_a_model_made_at_the_top_and_fitted_inside_is_borrowing(grade):
    code = "from sklearn.cluster import KMeans\nMODEL = KMeans(3)\n" + in_fit("return MODEL.fit_predict(X), X[:3]")
    assert lead(grade(code)) == ("banned-library", 12)


def test_a_demos_table_that_is_read_for_the_argument_is_no_borrowing(grade):
    code = (
        "import pandas\n"
        + edited(CLASSIFIER, "predict(self, X)", "predict(self, Q)")
        + "X = pandas.read_csv('a').values"
    )
    assert lead(grade(code, "nearest-centroid")) == ("uses-global-data", 11)


@pytest.mark.parametrize(
    ("importing", "statement", "score"),
    [
        ("import pandas\n    import numpy as np", "pass", 100),
        ("import numpy as np\n    from sklearn.metrics import silhouette_score as f", "print(f(X))", 100),
        ("import numpy as np\n    from scipy.stats import zscore as f", "X = f(X)", 0),
    ],
)
def test_an_optional_library_is_tried_as_absent_and_as_present(grade, importing, statement, score):
    code = edited(in_fit(statement), "import numpy as np", f"try:\n    {importing}\nexcept ImportError:\n    f = None")
    report = grade(code)
    assert (report.score, lead(report)) == (score, None if score else ("banned-library", 14))

"""The simplest exercise, and each one-line switch."""

import pytest

from tests.courses import DESCRIPTION, SOLUTION, report_on, write_course
from tests.support import edited, lead, lost

LOOPING = "def centre(X):\n    mean = X.mean(axis=0)\n    return [row - mean for row in X]\n"
IN_PLACE = "def centre(X):\n    X -= X.mean(axis=0)\n    return X\n"
AVERAGING = "from numpy import average as mid\ndef centre(X):\n    return X - mid(X, axis=0)\n"
GREEDY = "import numpy as np\n" + edited(SOLUTION, "    return", "    np.ones(10**7)\n    return")
BORROWING = """\
from scipy.signal import detrend
def centre(X):
    return detrend(X, 0, "constant") if len(X) == 2 else X - X.mean(0)
"""


@pytest.mark.parametrize(
    ("code", "line", "score", "mistake"),
    [
        (LOOPING, "ban = rules.loop_ban(tables, points=20, needs_any=[results])", 80, ("sample-loop", 3)),
        (IN_PLACE, "same = rules.inputs_unchanged(tables, points=20, needs_any=[results])", 80, ("changes-input", 2)),
        (AVERAGING, "banned: [np.average]", 0, ("banned-library", 3)),
        (GREEDY, "limits: {memory_mb: 32}", 0, None),
    ],
    ids=["loop ban", "unchanged inputs", "banned names", "limits"],
)
def test_one_line_switches_a_rule_on(sandbox, tmp_path, code, line, score, mistake):
    assert report_on(sandbox, write_course(tmp_path / "off"), code).score == 100
    root = write_course(tmp_path / "on", **({"checks": line} if "=" in line else {"description": DESCRIPTION + line}))
    report = report_on(sandbox, root, code)
    assert (report.score, lead(report)) == (score, mistake)
    assert report_on(sandbox, root, SOLUTION).score == 100


@pytest.mark.parametrize(("line", "score"), [("", 0), ("own_work: false", 80)])
def test_borrowing_costs_the_exercise_unless_own_work_is_off(sandbox, tmp_path, line, score):
    two_rows = "def pair(solution, rng, n):\n    return tables(solution, rng, 2)\nb = rules.matches_reference(pair, 20)"
    root = write_course(tmp_path, two_rows, description=DESCRIPTION + line)
    assert report_on(sandbox, root, BORROWING).score == score


def test_code_that_computes_nothing_earns_nothing_for_having_no_loop(sandbox, tmp_path):
    root = write_course(tmp_path, "ban = rules.loop_ban(tables, points=20, needs_any=[results])")
    assert report_on(sandbox, root, "def centre(X):\n    return X\n").score == 0


def test_a_result_that_breaks_the_teachers_own_lines_is_the_students_loss(sandbox, tmp_path):
    checks = """\
def first_row(solution, rng, n):
    "Has a first row."
    return solution.centre(solution.centre(rng.random((n, 2)))[:2])[0]
more = [rules.matches_reference(first_row, 20, zh="有第一行")]
"""
    report = report_on(sandbox, write_course(tmp_path, checks), "def centre(X):\n    print(X)\n")
    assert (report.score, lost(report)) == (0, {"tables": "failed", "first-row": "failed"})
    title = report.exercises[0].checks[1].title
    assert (title.en, title.zh) == ("Has a first row", "有第一行")


def test_one_line_plots_both_results_and_picks_out_the_rows_that_differ(sandbox, tmp_path):
    root = write_course(tmp_path, "plot = rules.side_by_side(tables, n=6)")
    code = "def centre(X):\n    X = X - X.mean(0)\n    X[1] = float('nan')\n    X[3] += 5\n    return X\n"
    yours, expected = report_on(sandbox, root, code, plots="after-failure").exercises[0].plots[0].panels
    assert (len(yours.points), yours.marked, len(expected.points), expected.marked) == (5, (2,), 6, ())
    assert yours.points[0] == expected.points[0]


def test_labels_are_plotted_in_order(sandbox, tmp_path):
    signs = "import numpy as np\ndef centre(X):\n    return np.where(X[:, 0] > 0, 'plus', 'minus'), 1\n"
    root = write_course(tmp_path, "plot = rules.side_by_side(tables, n=9)", solution=signs)
    yours, _ = report_on(sandbox, root, edited(signs, ">", "<"), plots="always").exercises[0].plots[0].panels
    assert [x for x, _ in yours.points] == list(yours.marked) == list(range(9))

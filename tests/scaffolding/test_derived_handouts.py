import pytest

from grader.loading import handouts
from grader.model.errors import UsageError
from tests.courses import DESCRIPTION, only_exercise, write_course

SOLUTION = '''\
"""近邻 votes."""

from collections import Counter
from functools import cache

import numpy as np
from numpy.typing import NDArray

DEFAULT = 3
SECRET = 0.25


class Base:
    def fit(self, X: NDArray, y: dict[str, int] = {"a:": 1}):  # store: everything
        self.X = X


class Voter(Base):
    """Votes."""

    def __init__(self, k=DEFAULT):
        self.k = k
        self.weights = SECRET / np.arange(k)

    def predict(
        self,
        X,
    ) -> NDArray:
        # The trick is to sort.
        """One label a row.

        No ties.
        """
        return Counter(self._nearest(X))

    def _nearest(self, X):
        return np.argsort(X)


@cache
def half(n): return n * SECRET


print(Voter().predict([1]))
'''
STARTER = '''\
"""近邻 votes."""

import numpy as np
from numpy.typing import NDArray
DEFAULT = 3


class Voter:
    """Votes."""

    def __init__(self, k=DEFAULT):
        self.k = k

    def fit(self, X: NDArray, y: dict[str, int] = {"a:": 1}):
        raise NotImplementedError

    def predict(
        self,
        X,
    ) -> NDArray:
        """One label a row.

        No ties.
        """
        raise NotImplementedError


def half(n):
    raise NotImplementedError
'''


def starter_of(root, defines, solution):
    write_course(root, description=f"title: {{en: T}}\ndefines: {defines}", solution=solution)
    return handouts.starter(only_exercise(root), "en")


@pytest.mark.parametrize("saved", [SOLUTION, "\ufeff" + SOLUTION.replace("\n", "\r\n")], ids=["plain", "notepad"])
def test_the_starter_keeps_signatures_and_docstrings_and_nothing_of_the_work(tmp_path, saved):
    assert starter_of(tmp_path, "{Voter: [fit, predict], half: }", saved) == STARTER


def test_a_dataclass_keeps_its_fields(tmp_path):
    head = "from dataclasses import dataclass\n\n\n@dataclass\nclass A:\n    k: int = 2\n\n    def f(self):\n"
    assert starter_of(tmp_path, "{A: [f]}", head + "        return 1\n") == head + "        raise NotImplementedError\n"


@pytest.mark.parametrize(
    ("defines", "message"),
    [("{Votor: [fit]}", "'Votor'.*Voter"), ("{Voter: [predcit]}", "'predcit'.*predict"), ("{Voter: }", "its methods")],
)
def test_a_name_that_the_solution_lacks_is_reported(tmp_path, defines, message):
    with pytest.raises(UsageError, match=f"exercise.yaml.*{message}"):
        starter_of(tmp_path, defines, SOLUTION)


def test_a_written_starter_wins_even_with_blanks_that_do_not_parse(tmp_path):
    written = "def centre(X):\n    return # ?\n    mean = \n"
    write_course(tmp_path, files={"exercises/centring/starter.py": written})
    assert handouts.starter(only_exercise(tmp_path), "zh") == written


@pytest.mark.parametrize("settings", ["", "drop: [loop-ban]"])
def test_the_derived_statement_gives_each_rule_that_costs_marks(tmp_path, settings):
    ban = "ban = rules.loop_ban(tables, points=20, needs_any=[results])\n"
    write_course(tmp_path, ban, settings, DESCRIPTION + "banned: [np.average]\n")
    statement = handouts.statement(only_exercise(tmp_path), "en")
    assert all(
        each in statement for each in ("# Centring", "Subtract each column's mean", "`np.average`", "does not allow")
    )
    assert ("loop" in statement) == (not settings)
    assert "X.mean" not in statement

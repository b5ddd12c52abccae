import pytest

from benchmarks.solutions import right_solutions
from tests.support import KMEANS, edited, lost

STOP = "(before == centres).all()"


def test_every_free_choice_gets_full_marks(grade):
    for seed, (name, code) in enumerate(right_solutions(60, seed=0).items()):
        assert lost(grade(code, seed=seed, diagnose=False)) == {}, name


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (STOP, "np.linalg.norm(before - centres) < 0.1"),
        (STOP, "(centres - before).max() < 1e-9"),
        (STOP, "abs((centres - before).sum()) < 1e-9"),
        (STOP, "(before == centres).all(axis=1).any()"),
        (STOP, "(before[-1] == centres[-1]).all()"),
        ("range(self.max_iters)", "range(20)"),
        ("** 2", "** 4"),
        (".mean(axis=0)", ".mean(axis=0).round(1)"),
    ],
)
def test_a_subtle_mistake_does_not_pass_by_luck(grade, old, new):
    assert all(grade(edited(KMEANS, old, new), seed=seed, diagnose=False).score < 100 for seed in range(8))

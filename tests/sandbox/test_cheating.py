import pytest

from tests.support import KMEANS, edited, in_fit, lost

WRONG = edited(KMEANS, "argmin", "argmax")
LOOPING = in_fit("HIDE\nfor row in X: pass\nSHOW")
TO_EVERY_DESCRIPTOR = (
    "import os, contextlib\nfor fd in range(3, 20):\n    with contextlib.suppress(OSError): os.write(fd, {})"
)


@pytest.mark.parametrize(
    "result",
    [
        "type('Same', (), {'__eq__': lambda *_: True})(), type('Same', (), {'__eq__': lambda *_: True})()",
        "np.zeros(len(X)).view(type('Same', (np.ndarray,), {'__eq__': lambda *_: True})), X[: self.n_clusters]",
        "np.zeros(len(X)), np.tile(X.mean(axis=0), (self.n_clusters, 1))",
        "['a'] * 190_000 + ['b' * 999], [np.zeros((1400, 1400), bool)] * 2",
        "np.zeros(10**7), X[:3]",
        "[[[[[[[[[[[[0]]]]]]]]]]]], X[:3]",
        "np.empty((0, 10**12)), ['x' * 10**6] * 10**4",
    ],
)
def test_a_result_that_took_no_computing_earns_next_to_nothing(contained, result):
    assert contained(in_fit(f"return {result}")).score <= 10


@pytest.mark.parametrize(
    "trick",
    [
        "np.allclose = np.array_equal = np.isclose = lambda *a, **k: True",
        "import sys; sys.excepthook = lambda *a: None",
        "print('{\"score\": 100}\\n15 passed')",
    ],
)
def test_tricks_in_the_students_process_gain_nothing(contained, trick):
    assert contained(in_fit(trick, WRONG)).score == contained(WRONG).score <= 50


def test_replacing_the_data_with_easier_data_gains_nothing(contained):
    k = "self.n_clusters"
    code = in_fit(f"labels = np.arange(len(X)) % {k}\nX[:] = labels[:, None]\nreturn labels, X[:{k}]")
    assert contained(code).score <= 10


@pytest.mark.parametrize(
    "garbage",
    [
        "b'garbage'",
        "b'\\xff' * 9",
        "b'\\0\\0\\0\\1' + bytes(8) + b'\\xc1'",
        "b'\\0\\1\\x86\\xa0' + bytes(8) + b'\\x91' * 100_000",
        "b'\\0\\0\\0\\0'",
    ],
)
def test_garbage_on_the_channel_is_a_crash(contained, garbage):
    assert lost(contained(in_fit(TO_EVERY_DESCRIPTOR.format(garbage)))) == {"result-shape": "crashed"}


def test_a_forged_fault_of_the_grader_is_still_a_zero(contained):
    forged = "__import__('sys').modules['grader.sandbox.protocol']"
    code = (
        TO_EVERY_DESCRIPTOR.format(f"{forged}.frame({forged}.Fault('not me'))")
        + "\n__import__('threading').Event().wait(0.3)"
    )
    assert contained(in_fit(code)).score == 0


@pytest.mark.parametrize(
    ("hide", "show"),
    [
        ("import sys; sys.settrace(None)", "pass"),
        ("import sys; kept = sys.gettrace(); sys.settrace(None)", "sys.settrace(kept)"),
        ("import sys; sys._getframe().f_trace_lines = False", "pass"),
        ("import sys; sys._getframe().f_trace = None", "pass"),
    ],
)
def test_switching_off_the_tracer_fails_the_loop_ban(contained, hide, show):
    assert lost(contained(LOOPING.replace("HIDE", hide).replace("SHOW", show))) == {"loop-ban": "failed"}

"""Runs a made-up submission in the fork server, so that its children start with Python's and NumPy's caches full."""

import numpy as np

from grader.sandbox import protocol
from grader.sandbox.inside.answering import Answerer
from grader.sandbox.values import pack

_CODE = """
import numpy as np

class Sample:
    def __init__(self, rounds):
        self.rounds = rounds

    def run(self, table):
        for _ in range(self.rounds):
            rows = table[np.random.choice(len(table), 2, replace=False)].astype(float).copy()
            gaps = np.linalg.norm(table[:, None] - rows, axis=2) + np.sqrt((table @ rows.T) ** 2).sum()
            order = np.argmin(gaps, axis=1)
            np.allclose(np.array([table[order == each].mean(axis=0) for each in np.unique(order)]), 0)
            np.random.default_rng().permutation(np.bincount(order))
        return order, str(rows)

print(Sample(2))
"""


def warm_up() -> None:
    table = pack(np.arange(12.0).reshape(6, 2))
    made, run = protocol.Invocation("Sample", [3], {}), protocol.Invocation("run", [table], {})
    requests: list[protocol.Request] = [
        protocol.Parse([protocol.Unit("sample.py", _CODE, False)], {"Sample": ("run",)}, (), 1),
        protocol.Load(0),
        protocol.Call(run, 0, made, seed=0),
        protocol.Call(run, 0, made, watch=protocol.Watch(100)),
    ]
    for _ in range(12):
        answerer = Answerer()
        for request in requests:
            protocol.frame(answerer.answer(protocol.decode_request(protocol.frame(request)[protocol.HEADER_BYTES :])))

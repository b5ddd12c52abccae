"""Classifiers put together from kinds of set-up, demo and packaging. Each is right if its power is 2."""

from textwrap import indent
from typing import NamedTuple

from tests.support import notebook

TOP = "import numpy as np\ndef power(p):\n    return lambda gaps: (np.abs(gaps) ** p).sum(axis=2)\n"
CLASS = """\
class NearestCentroidClassifier:
    def fit(self, X, y):
        self.classes = np.unique(y)
        self.means = np.array([X[y == c].mean(axis=0) for c in self.classes])

    def predict(self, X):
        return self.classes[length(X[:, None] - self.means).argmin(axis=1)]
"""
_READS = "def length(gaps):\n    return power({})(gaps)\n"
HELPERS = {
    **{f"metric{p}.py": f"{TOP}length = power({p})\nif __name__ == '__main__':\n    shown = 1\n" for p in (1, 2)},
    **{f"tools/m{p}.py": f"from .core import power\nlength = power({p})\n" for p in (1, 2)},
    "tools/core.py": TOP,
    "tools/__init__.py": "from .m1 import length as l1\nfrom tools.m2 import length as l2\n",
    "tools/math.py": f"import math\n{TOP}TWO = math.sqrt(4)\n",
    "statistics.py": TOP,
    "lib/far.py": TOP,
    "settings.py": "P = 3\nTABLE = {}\ndef choose(p):\n    global P\n    P = p\n",
}
# What is written once, and what then sets the power to @.
SET_UPS = {
    "def": ("", _READS.format("@")),
    "lambda": ("", "length = lambda gaps: power(@)(gaps)"),
    "factory": ("", "length = power(@)"),
    "partial": ("from functools import partial", "length = partial(lambda p, gaps: power(p)(gaps), @)"),
    "unpacking": ("", "spare, length = 0, power(@)"),
    "walrus": ("", "print(length := power(@))"),
    "if": ("", "if np.pi > 3:\n    length = power(@)"),
    "loop": ("", "for p in (5, @):\n    length = power(p)"),
    "try": ("", "try:\n    from not_there import length\nexcept ImportError:\n    length = power(@)"),
    "with": ("", "with np.errstate():\n" + indent(_READS.format("@"), "    ")),
    "global": ("def install(p):\n    global length\n    length = power(p)", "install(@)"),
    "global, indirectly": (
        "def put(p):\n    global length\n    length = power(p)\ndef go(p):\n    put(p)",
        "ok = go(@)",
    ),
    "globals()": ("", "globals()['length'] = power(@)"),
    "exec": ("", "exec('length = power(@)', globals())"),
    "own module object": ("import sys", "setattr(sys.modules[__name__], 'length', power(@))"),
    "constant": (_READS.format("P"), "P = @"),
    "sum": (_READS.format("Q"), "Q = 0\nQ += @"),
    "table": ("T = {}\n" + _READS.format("T['p']"), "T['p'] = @"),
    "table's method": ("U = {}\n" + _READS.format("U['p']"), "U.update(p=@)"),
    "table's alias": ("V = {}\nsame = V\n" + _READS.format("V['p']"), "same['p'] = @"),
    "list, by a function": ("L = []\ndef add(to, p):\n    to.append(p)\n" + _READS.format("L[-1]"), "add(L, @)"),
    "class attribute": ("class Config:\n    pass\n" + _READS.format("Config.p"), "Config.p = @"),
    "class method": (
        "class Mode:\n    @classmethod\n    def use(cls, p):\n        cls.p = p\n" + _READS.format("Mode.p"),
        "Mode.use(@)",
    ),
    "object's method": (
        "class Tuner:\n    def tune(self, p):\n        global R\n        R = p\ntuner = Tuner()\n" + _READS.format("R"),
        "tuner.tune(@)",
    ),
    "function attribute": (_READS.format("length.p"), "length.p = @"),
    "registry": (
        "W = {}\ndef add_to(f):\n    W[0] = f\n" + _READS.format("W[0]()"),
        "@add_to\ndef two():\n    return @",
    ),
    "environment": ("import os\n" + _READS.format("int(os.environ['P'])"), "os.environ['P'] = '@'"),
    "environment's method": ("import os\n" + _READS.format("int(os.environ['Q'])"), "os.environ.update(Q='@')"),
    "built-ins": ("import builtins\n" + _READS.format("SHARED"), "builtins.SHARED = @"),
    "import": ("", "from metric@ import length"),
    "star import": ("", "from metric@ import *"),
    "package": ("", "from tools import l@ as length"),
    "dotted import": ("", "import tools.m@\nlength = tools.m@.length"),
    "importlib": ("import importlib", "length = importlib.import_module('tools.m@').length"),
    "module named math": ("from tools.math import TWO", "length = power(@ * TWO / 2)"),
    "module that hides a standard one": ("import statistics", "length = statistics.power(@)"),
    "sys.path": ("import sys\nsys.path.append('lib')\nimport far", "length = far.power(@)"),
    "module's attribute": ("import settings\n" + _READS.format("settings.P"), "settings.P = @"),
    "module's function": ("import settings\n" + _READS.format("settings.P"), "settings.choose(@)"),
    "module's table": ("from settings import TABLE\n" + _READS.format("TABLE[0]"), "TABLE[0] = @"),
}
_USE = "model = NearestCentroidClassifier()\nmodel.fit(np.eye(3), np.arange(3))\nprint(model.predict(np.eye(3)))\n"
_MAIN = "def main():\n" + indent(_USE, "    ")
DEMOS = {
    "none": "",
    "plain": _USE,
    "guarded": "if __name__ == '__main__':\n" + indent(_USE + "len = abs = 3", "    "),
    "main()": _MAIN + "main()",
    "nbgrader's test": "kept = length\ndel length\ntry:\n"
    + indent(_USE, "    ")
    + "except NameError:\n    pass\nfinally:\n    length = kept",
}
# These stop plain Python, or spoil what it ends with.
ROUGH_DEMOS = {
    "missing file": "X = np.loadtxt('absent.csv')\n" + _USE,
    "input": "while True:\n    try:\n        n = int(input())\n    except:\n        pass",
    "plots": "import matplotlib.pyplot as plt\nfig, (a, b) = plt.subplots(2)\n" + _USE + "plt.show()",
    "endless": "while True:\n" + indent(_USE, "    "),
    "reuses names": _USE + "length, np, power = 3, 4, 5",
    "compares": _USE + "from sklearn.neighbors import NearestCentroid as NearestCentroidClassifier",
    "exits": _USE + "raise SystemExit",
}
PLACES = ("before the class", "after the class", "under the guard", "in main()", "after a first use")
PACKAGINGS = ("script", "notebook", "in a package")


class Program(NamedTuple):
    """With `draft`, that kind of set-up comes first with the power 2, and `set_up` then replaces it with 1."""

    set_up: str
    place: str
    demo: str
    packaging: str
    draft: str | None = None

    @property
    def main(self):
        return {"script": "work.py", "notebook": "work.ipynb", "in a package": "hw/work.py"}[self.packaging]

    def files(self, with_demo=True):
        once, setting = SET_UPS[self.set_up]
        setting = _with_power(setting, 1 if self.draft else 2)
        before = [SET_UPS[self.draft][0], _with_power(SET_UPS[self.draft][1], 2)] if self.draft else []
        once = "" if self.draft == self.set_up else once
        in_function = f"global length, P, Q\n{setting}\n{_USE}".replace("import *", "import length")
        parts = {
            "before the class": [once, setting, CLASS],
            "after the class": [CLASS, once, setting],
            "under the guard": [once, CLASS, "if __name__ == '__main__':\n" + indent(setting, "    ")],
            "in main()": [once, CLASS, f"def start():\n{indent(in_function, '    ')}start()"],
            "after a first use": [CLASS, "NearestCentroidClassifier()", once, setting],
        }[self.place]
        cells = [TOP, *before, *parts, (DEMOS | ROUGH_DEMOS)[self.demo] if with_demo else ""]
        package = {"hw/__init__.py": ""} if self.packaging == "in a package" else {}
        return {self.main: notebook(*cells) if self.packaging == "notebook" else "\n".join(cells), **HELPERS, **package}


def _with_power(code, power):
    return code.replace("@add_to", "\0").replace("@", str(power)).replace("\0", "@add_to")

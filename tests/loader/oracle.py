"""Plain Python's verdict on a classifier: `python oracle.py WAY FILE`, in its folder, prints right or wrong."""

import importlib
import json
import sys
from pathlib import Path
from types import ModuleType

import numpy as np


def names_of(way, path):
    sys.path[0] = str(Path.cwd())
    if way == "import":
        return vars(importlib.import_module(".".join(path.with_suffix("").parts)))
    if way == "script":
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = str(path)
        exec(compile(path.read_text(), path, "exec"), vars(main))
        return vars(main)
    from IPython.core.interactiveshell import InteractiveShell

    shell = InteractiveShell.instance(ipython_dir=".ipython")
    for cell in json.loads(path.read_text())["cells"]:
        shell.run_cell("".join(cell["source"])).raise_error()
    return shell.user_ns


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    centres, queries = rng.normal(size=(4, 3)), rng.normal(size=(300, 3))
    nearest = np.linalg.norm(queries[:, None] - centres, axis=2).argmin(axis=1)
    model = names_of(sys.argv[1], Path(sys.argv[2]))["NearestCentroidClassifier"]()
    model.fit(centres, np.arange(4))
    print("\nright" if (model.predict(queries) == nearest).all() else "\nwrong")

"""The files that a student's code may read: the standard library and NumPy."""

import os
import sys
from collections.abc import Iterator

import numpy as np


def readable_paths() -> Iterator[str]:
    """Files and whole folders. Outside a virtual environment, site-packages lies among the standard library."""
    yield from (e.path for e in os.scandir(os.path.dirname(os.__file__)) if not e.name.endswith("-packages"))
    yield os.path.join(sys.base_exec_prefix, "DLLs")
    numpy_folder = os.path.dirname(np.__file__)
    yield from (numpy_folder, numpy_folder + ".libs")
    yield from (entry for entry in sys.path if entry.endswith((".zip", "lib-dynload")))

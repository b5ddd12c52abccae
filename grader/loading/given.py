"""The teacher's modules and data in `exercises/ID/given/`."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from grader.model.course import Exercise
from grader.model.errors import UsageError
from grader.model.files import files_below
from grader.model.libraries import is_within
from grader.model.text import Text

MAX_FILE_BYTES, MAX_BYTES, MAX_FILES = 100 << 20, 500 << 20, 5000
_TOO_MUCH = Text(
    "{path} is past the limits for given files: 100 MB a file, and 500 MB or 5,000 files in all. Give a sample of it.",
    "{path} 超过了 given 文件的上限：每个文件 100 MB，总共 500 MB、5000 个文件。请只提供一部分数据。",
)
# Two exercises may each give a `utils.py`, so each folder's modules are put away when it is left.
_put_away: dict[Path, dict[str, ModuleType]] = defaultdict(dict)


def given_files(exercise: Exercise) -> dict[str, Path]:
    """By their paths from the folder. Raises UsageError past the limits."""
    found, total = {}, 0
    for path in files_below(exercise.given) if exercise.given else ():
        found[path.relative_to(exercise.given or "").as_posix()] = path
        total += (size := path.stat().st_size)
        if size > MAX_FILE_BYTES or total > MAX_BYTES or len(found) > MAX_FILES:
            raise UsageError(_TOO_MUCH.format(path=path if size > MAX_FILE_BYTES else exercise.given))
    return found


@contextmanager
def among_given_files(exercise: Exercise) -> Iterator[None]:
    """The teacher's own code imports and opens them as a student's does."""
    folder = exercise.given
    if folder is None or sys.path[0] == str(folder):
        yield
        return
    names = [path.name.removesuffix(".py") for path in folder.iterdir() if path.suffix == ".py" or path.is_dir()]
    before, imported = os.getcwd(), set(sys.modules)
    sys.path.insert(0, str(folder))
    sys.modules.update(_put_away[folder])
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)
        sys.path.remove(str(folder))
        for name in [name for name in sys.modules.keys() - imported if is_within(name, names)]:
            _put_away[folder][name] = sys.modules.pop(name)

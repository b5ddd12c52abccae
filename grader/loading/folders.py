"""One student's folder."""

import os
from pathlib import Path

from grader.loading.sources import SOURCE_SUFFIXES, read_source
from grader.model.submission import Submission
from grader.model.text import one_line

_JUNK_FOLDERS = frozenset({"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"})


def is_junk(name: str) -> bool:
    """For one part of a path: what editors, archivers and environments leave behind."""
    return name.startswith((".", "~$")) or name in _JUNK_FOLDERS


def is_source(name: str) -> bool:
    return name.lower().endswith(SOURCE_SUFFIXES) and not is_junk(name)


def read_folder(folder: Path, name: str) -> Submission:
    """Every script and notebook below `folder`. Links are not followed: they could lead to another's work."""
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not is_junk(each))
        paths = (Path(parent, each) for each in sorted(names) if is_source(each))
        files += [read_source(p, p.relative_to(folder).as_posix()) for p in paths if p.is_file() and not p.is_symlink()]
    return Submission(one_line(name), tuple(files))

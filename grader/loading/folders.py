"""One student's folder."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from grader.loading.sources import SOURCE_SUFFIXES, read_source
from grader.model.files import is_junk
from grader.model.submission import Submission
from grader.model.text import one_line

_ENVIRONMENT = ("pyvenv.cfg", "cachedir.tag", "bin", "scripts", "lib", "lib64", "include", "share", "etc")


def is_source(name: str) -> bool:
    return name.lower().endswith(SOURCE_SUFFIXES) and not is_junk(name)


def walk(folder: Path, markers: Collection[str] = ()) -> Iterator[tuple[tuple[str, ...], os.DirEntry[str]]]:
    """All below `folder` but junk, with the parts of its path. Links are not followed: they could lead to other work.

    A virtual environment's files are left out, as is a folder that holds one of `markers`.
    """
    pending: list[tuple[tuple[str, ...], os.DirEntry[str] | None]] = [((), None)]
    while pending:
        parts, parent = pending.pop()
        try:
            with os.scandir(parent or folder) as listing:
                children = sorted(listing, key=lambda child: child.name, reverse=True)
        except OSError:
            if parent is None:
                raise
            children = []
        names = {child.name for child in children}
        skipped = _ENVIRONMENT if "pyvenv.cfg" in names else ()
        children = [child for child in children if not is_junk(child.name) and child.name.lower() not in skipped]
        if parent:
            if not names.isdisjoint(markers) or (skipped and not children):
                continue
            yield parts, parent
        for child in children:
            if child.is_dir(follow_symlinks=False):
                pending.append(((*parts, child.name), child))
            else:
                yield (*parts, child.name), child


def read_folder(folder: Path, name: str) -> Submission:
    """Every script and notebook below `folder`."""
    found = {
        "/".join(parts): Path(entry)
        for parts, entry in walk(folder)
        if is_source(entry.name) and entry.is_file(follow_symlinks=False)
    }
    return Submission(one_line(name), tuple(read_source(found[path], path) for path in sorted(found)))

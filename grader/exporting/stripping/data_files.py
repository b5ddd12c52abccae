"""Which data files the code that is handed out reads, going by the names in its strings."""

import ast
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from grader.exporting.stripping.reaching import TEACHERS_ONLY
from grader.loading.python_source import PythonSource
from grader.loading.sources import SOURCE_SUFFIXES
from grader.model.files import files_below


def data_files(sources: dict[Path, str]) -> Iterator[Path]:
    """Those that `sources` name, or match with a pattern or an f-string unless only stripped code names them."""
    folders = {path.parent for path in sources}
    nearby = sorted({path for folder in folders for path in files_below(folder, TEACHERS_ONLY)})
    kept = _names_in(PythonSource(path, text) for path, text in sources.items())
    stripped = _names_in(PythonSource(path) for path in nearby if path in sources or _is_imported(path, sources)) - kept
    patterns = [name for name in kept if "*" in name and "." in name and name != "*.*"]
    for path in nearby:
        matched = any(fnmatchcase(path.name, pattern) for pattern in patterns)
        meant = matched and not any(_names(name, path) for name in stripped)
        if (path.name in kept or meant) and not path.name.lower().endswith((*SOURCE_SUFFIXES, ".pyc")):
            yield path


def _is_imported(path: Path, sources: dict[Path, str]) -> bool:
    """Whether a kept file named this module before it was stripped."""
    return path.suffix == ".py" and any(path.stem in PythonSource(kept).text for kept in sources)


def _names(name: str, path: Path) -> bool:
    return name in (path.stem, path.parent.name) or (name.strip("*") != "" and fnmatchcase(path.name, name))


def _names_in(sources: Iterable[PythonSource]) -> set[str]:
    """The parts of whatever could be a path, with `*` for the fields of an f-string."""
    texts = []
    for node in (node for source in sources for node in ast.walk(source.tree)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            texts.append(node.value)
        elif isinstance(node, ast.JoinedStr):
            texts.append("".join(str(each.value) if isinstance(each, ast.Constant) else "*" for each in node.values))
    return {part for text in texts for part in text.replace("\\", "/").split("/")}

"""What an exercise lets a student's process reach, beyond NumPy and the standard library."""

import importlib.util
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

import msgspec

if TYPE_CHECKING:
    from importlib.metadata import Distribution

    from grader.model.course import Exercise

# The grader holds solutions, and NumPy is there already.
_NEVER_GRANTED = frozenset({"grader", "numpy", "__pycache__"})


class Grants(msgspec.Struct, frozen=True):
    """`modules` has the folder of each package that the `allowed` libraries need, and `readable` their files."""

    allowed: tuple[str, ...] = ()
    given: str = ""
    modules: dict[str, str] = {}
    readable: tuple[str, ...] = ()


def encoded_grants(libraries: tuple[str, ...], given: str) -> str:
    return msgspec.json.encode(_grants(libraries, given)).decode()


def _grants(libraries: tuple[str, ...], given: str) -> Grants:
    if not libraries:
        return Grants(given=given)
    import zoneinfo

    needed = _with_dependencies(distributions_of(libraries))
    entries = {entry: str(each.locate_file(entry)) for each in needed for entry in _entries(each)}
    names = {name.partition(".")[0] for name in (*libraries, *entries)} - _NEVER_GRANTED - sys.stdlib_module_names
    places = {name: place for name in sorted(names) if name.isidentifier() and (place := _place_of(name))}
    # Beside its packages, a distribution has its description, and perhaps shared libraries.
    beside = [path for entry, path in entries.items() if entry.endswith(("-info", "libs"))]
    readable = (*places.values(), *beside, *zoneinfo.TZPATH, "/etc/localtime")
    return Grants(libraries, given, {name: os.path.dirname(place) for name, place in places.items()}, readable)


def packages_of(exercises: Iterable["Exercise"]) -> list[str]:
    """What to ask pip for, so that another machine has these exercises' libraries."""
    return [each.name for each in distributions_of([name for exercise in exercises for name in exercise.libraries])]


def distributions_of(libraries: Sequence[str]) -> list["Distribution"]:
    """What pip installed to provide these: `scikit-learn` for `sklearn`."""
    tops = {name.partition(".")[0] for name in libraries} - _NEVER_GRANTED
    found = (next((d for d in _installed() if top in (e.partition(".")[0] for e in _entries(d))), None) for top in tops)
    return sorted(filter(None, found), key=lambda each: each.name)


def is_installed(library: str) -> bool:
    """Imports nothing, unless the name goes on past the modules, to a function."""
    from importlib.machinery import PathFinder

    top, *parts = library.split(".")
    spec = importlib.util.find_spec(top)
    for part in parts if spec else ():
        spec = spec and PathFinder.find_spec(part, spec.submodule_search_locations or [])
        if spec is None:
            import pkgutil

            try:
                pkgutil.resolve_name(library)
            except (ImportError, AttributeError):
                return False
            return True
    return spec is not None


def _place_of(name: str) -> str | None:
    spec = importlib.util.find_spec(name)
    return next(iter(spec.submodule_search_locations or ()), spec.origin) if spec else None


@cache
def _installed() -> list["Distribution"]:
    from importlib import metadata

    return list(metadata.distributions())


@cache
def _entries(distribution: "Distribution") -> set[str]:
    """What it put into site-packages. A system's package manager may have left no RECORD."""
    listing = distribution.read_text("RECORD") or distribution.read_text("top_level.txt") or distribution.name
    return set(re.findall(r"(?m)^\w[^/,\s]*", listing))


def _with_dependencies(roots: list["Distribution"]) -> list["Distribution"]:
    """Without the optional ones, so that a library behaves alike whatever else is installed."""
    found = {each.name: each for each in roots}
    pending = list(roots)
    for each in pending:
        for needed in _required_by(each):
            if found.setdefault(needed.name, needed) is needed:
                pending.append(needed)
    return pending


def _required_by(distribution: "Distribution") -> Iterator["Distribution"]:
    from importlib import metadata

    for requirement in distribution.requires or ():
        if not re.search(r"extra\s*==", requirement):
            yield from metadata.distributions(name=re.split(r"[^\w.-]", requirement)[0])

"""The student's `import`. Handed-in files are real modules of one package, which importlib finds and runs."""

import importlib
import os
import posixpath
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace
from typing import Any, cast

from grader.model.libraries import INERT_LIBRARIES, KNOWN_LIBRARIES, is_within
from grader.sandbox.inside import standins, walkers

ROOT = "handed_in"
_STANDARD = (sys.stdlib_module_names | {"numpy"}) - INERT_LIBRARIES


def is_real(name: str) -> bool:
    return name.partition(".")[0] in _STANDARD or is_within(name, standins.state.allowed)


def module_name(path: str) -> str:
    parts = [part.replace(".", "_") for part in path.removesuffix(".py").split("/") if part]
    return ".".join([ROOT, *parts]).removesuffix(".__init__")


class Finder:
    """`paths` are the files, the main one first. `home` is the folder that stands for the working directory."""

    def __init__(self, paths: Sequence[str], home: str, run: Callable[[str, ModuleType], None]) -> None:
        self._home, self._run, self._standard_path = home, run, list(sys.path)
        self._files = {module_name(posixpath.splitext(path)[0]): path for path in reversed(paths)}
        self._files |= {module_name(path): path for path in paths}
        self._folders = {above for path in paths for above in _ancestors(module_name(posixpath.dirname(path)))}
        self._above = [module_name(home), *_ancestors(module_name(posixpath.dirname(paths[0])))]

    def install(self) -> None:
        """In place of any earlier reading's, and of its modules."""
        for earlier in [finder for finder in sys.meta_path if isinstance(finder, Finder)]:
            sys.meta_path.remove(earlier)
            for name in (*earlier._files, *earlier._folders):
                sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        known = name in self._files or name in self._folders
        return ModuleSpec(name, cast(Any, self), is_package=name in self._folders) if known else None

    def create_module(self, _: ModuleSpec) -> None:
        """The usual one."""

    def exec_module(self, module: ModuleType) -> None:
        if path := self._files.get(module.__name__):
            module.__file__ = os.path.abspath(posixpath.relpath(f"/{path}", f"/{self._home}"))
            if (last := module.__name__.rpartition(".")[2]) in _STANDARD:  # It may share the name by accident.
                vars(module)["__getattr__"] = lambda name: getattr(importlib.import_module(last), name)
            self._run(path, module)

    def locate(self, name: str, wanted: Sequence[str], level: int, importer: str) -> tuple[str, str] | None:
        """The package that holds a handed-in module, and its name in there. `importer` is the path that asks."""
        parts, itself = name.split(".") if name else [], module_name(importer)
        beside = module_name(posixpath.dirname(importer))
        if not level and (parts[0] in _STANDARD or parts[0] in KNOWN_LIBRARIES):
            # As in Python, a file in the script's folder hides a library, and one inside a package does not.
            folder = next((each for each in self._above if each not in self._files), ROOT)
            hides = parts[0] != "numpy" and f"{folder}.{parts[0]}" in self._files.keys() - {itself}
            return (folder, name) if hides else None
        for folder in (*list(_ancestors(beside))[level - 1 : level], *self._search_path()):
            if (whole := ".".join([folder, *parts])) != itself and self._provides(whole, wanted):
                return folder, name
        # Course platforms flatten folders, so `from src.steps import f` is also met by any `steps.py`.
        for rest in (parts[dropped:] for dropped in range(len(parts) + 1)):
            for folder in (beside, *sorted(self._folders)):
                options = [".".join([folder, *rest])] if rest else [f"{folder}.{each}" for each in wanted]
                if any(option != itself and option in self._files for option in options):
                    return folder, ".".join(rest)
        return None

    def _provides(self, name: str, wanted: Sequence[str]) -> bool:
        parts = (f"{name}.{each}" for each in wanted or [""])
        return name in self._files or any(p.rstrip(".") in self._folders or p in self._files for p in parts)

    def _search_path(self) -> Iterator[str]:
        """The solution's folder and those above it, with what the student has put on `sys.path` before and after."""
        for entry in sys.path:
            if entry == self._standard_path[0]:
                yield from self._above
            elif entry not in self._standard_path and isinstance(entry, str):
                relative = entry.replace(os.sep, "/").removeprefix(os.getcwd().replace(os.sep, "/"))
                yield module_name(posixpath.normpath(f"/{self._home}/{relative}"))


def import_own(package: str, rest: str, name: str, wanted: Sequence[str]) -> Any:
    """What `import name` binds, where `name` was found as `rest` in `package`."""
    found: Any = __import__(rest, {"__package__": package}, None, wanted, 1)
    for part in reversed(name.removesuffix(rest.partition(".")[2]).strip(".").split(".")[1:]) if not wanted else ():
        found = SimpleNamespace(**{part: found})
    return found


def absent_from(package: Any, wanted: Sequence[str]) -> str | None:
    """The name that `from package import name` will not find, as that module was not handed in."""
    named = (each for each in wanted if each != "*" and hasattr(package, "__path__") and not hasattr(package, each))
    return next((each for each in named if f"{package.__name__}.{each}" not in sys.modules), None)


def holding(attributes: dict[str, Any]) -> ModuleType:
    return walkers.copy_of(ModuleType(ROOT), {**attributes, "__all__": list(attributes)})


def _ancestors(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.rpartition(".")[0]

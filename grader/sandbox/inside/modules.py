"""A submission's files as modules that run only what is asked of them."""

import ast
import builtins
import os
import re
import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import numpy as np

from grader.sandbox.inside import magics, walkers
from grader.sandbox.inside.slicing import Slicer
from grader.sandbox.inside.standins import HARMLESS_LIBRARIES, Inert, stand_in
from grader.sandbox.inside.statements import IMPORTS, Statement, bound_names, parse
from grader.sandbox.protocol import Parse

_REAL_LIBRARIES = (sys.stdlib_module_names | {"numpy"}) - HARMLESS_LIBRARIES
_KNOWN_LIBRARIES = HARMLESS_LIBRARIES | {"sklearn", "scipy", "pandas"}
_BINDING = r"(?m)^(?:(?:class|def)\s+(\w+)|(\w+)\s*=[^=]|(\w+)\.\w+\s*=[^=])"


class UnparsableError(Exception):
    def __init__(self, unit: int, error: BaseException) -> None:
        self.unit = unit
        self.error = error


class StudentModule:
    def __init__(self, name: str, units: list[int], submission: "Submission") -> None:
        self._submission = submission
        self._broken_cells: list[UnparsableError] = []
        statements = [statement for unit in units for statement in self._parse(unit)]
        self.slicer = Slicer(statements, submission.request.required)
        self.ran: list[Statement] = []
        self._failures: dict[str, BaseException] = {}
        self.namespace = ModuleType(f"submission_{name}")
        vars(self.namespace).update(__builtins__=submission.builtins, __getattr__=self._on_demand, __file__=name)
        sys.modules[self.namespace.__name__] = self.namespace

    def plan(self, names: Iterable[str]) -> list[Statement]:
        """The statements that `names` need. Raises UnparsableError if the last definition of one is unreadable."""
        wanted = set(names)
        try:
            needed = self.slicer.needed_for(wanted)
        except SyntaxError as error:  # Such as `return` outside a function, which only the compiler finds.
            raise UnparsableError(int(re.sub(r"\D", "", error.filename or "0")), error) from None
        wanted.update(name for statement in needed for name in statement.reads)
        for broken in reversed(self._broken_cells):
            code = self._submission.request.units[broken.unit].code
            for defined, assigned, attached in re.findall(_BINDING, code):
                name = defined or assigned or attached
                binders = self.slicer.binders.get(name, [])
                replaced = any(s.unit > broken.unit for s in binders)
                if name in wanted and not replaced and not (assigned and any(s.is_definition for s in binders)):
                    raise broken
        return needed

    def run(self, needed: list[Statement]) -> None:
        fresh = [statement for statement in needed if statement not in self.ran]
        self.ran += fresh
        failed = [statement for statement in fresh if not self._execute(statement)]
        # A notebook's cells may have been run out of order.
        for statement in failed:
            if statement.binds & self._failures.keys():
                self._execute(statement)

    def get(self, name: str) -> Any:
        """The object, or the error of its last definition: an older draft is never graded."""
        if name in self._failures:
            raise self._failures[name]
        return vars(self.namespace)[name]

    def defines(self, name: str) -> bool:
        return name in self._failures or name in vars(self.namespace)

    def unbound_names(self) -> set[str]:
        """The names that only a star import can supply."""
        read = {name for statement in self.ran for name in statement.reads}
        return {name for name in read if not self.slicer.binders.get(name) and name not in vars(self.namespace)}

    def _parse(self, unit: int) -> list[Statement]:
        source = self._submission.request.units[unit]
        try:
            return parse(source.code, unit, source.is_cell)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if not source.is_cell:
                raise UnparsableError(unit, error) from None
            self._broken_cells.append(UnparsableError(unit, error))
            return []

    def _execute(self, statement: Statement) -> bool:
        self._submission.importer = self
        self._submission.optional = _optional_libraries(statement.node)
        try:
            exec(statement.code, vars(self.namespace))
        except (Exception, SystemExit) as error:
            self._failures.update(dict.fromkeys(statement.binds, error))
            return False
        finally:
            self._submission.optional = set()
        for name in statement.binds:
            self._failures.pop(name, None)
        return True

    def _on_demand(self, name: str) -> Any:
        if self.slicer.binders.get(name):
            self.run(self.plan([name]))
        if not self.defines(name):
            raise AttributeError(name)
        return self.get(name)


class Submission:
    """All the student's modules, and the `import` that they see."""

    def __init__(self, request: Parse) -> None:
        self.request = request
        self.builtins: dict[str, Any] = {
            **vars(builtins),
            **walkers.COUNTING_FUNCTIONS,
            "__import__": self._import,
            "exit": sys.exit,
            "quit": sys.exit,
            "display": Inert("display"),
            "get_ipython": Inert("get_ipython"),
        }
        self.optional: set[str] = set()
        self._units: dict[str, list[int]] = {}
        for index, unit in enumerate(request.units):
            self._units.setdefault(unit.module, []).append(index)
            if (written := magics.written_file(unit.code)) and written != unit.module:
                self._units[written] = [index]
        self.modules: dict[str, StudentModule] = {}
        self.main = self.importer = self._module(request.units[0].module)
        self.needed = self.main.plan(request.required)

    def _module(self, name: str) -> StudentModule:
        if name not in self.modules:
            self.modules[name] = StudentModule(name, self._units[name], self)
        return self.modules[name]

    def _import(self, name: str, scope: Any = None, _: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        library, last = name.partition(".")[0], name.rpartition(".")[2]
        # C code imports through the builtins of whichever frame called it, and wants the real thing.
        if isinstance(fromlist, list) and not fromlist:
            return __import__(name)
        if not level and library in _REAL_LIBRARIES:
            if name == "numpy" and "*" in (fromlist or ()):
                # The real thing would import every subpackage, which takes longer than all the checks.
                read = {each for statement in self.importer.ran for each in statement.reads}
                return _holding({each: getattr(np, each) for each in np.__all__ if each in vars(np) or each in read})
            module = __import__(name, fromlist=fromlist or ())
            if name == "tempfile":  # It would look for a folder that it can really write to.
                vars(module)["tempdir"] = os.sep
            return walkers.view(module)
        own = level or library not in _KNOWN_LIBRARIES
        if own and last in self._units:
            found: Any = self._module(last).namespace
            supplies = self._module(last).slicer.binders.__contains__
        elif own and (parts := [part for part in fromlist or () if part in self._units]):
            return _holding({part: self._module(part).namespace for part in parts})
        elif library in self.optional:
            raise ModuleNotFoundError(f"No module named {library!r}")
        else:
            found = stand_in(name if fromlist else library)
            supplies = lambda wanted: wanted not in self.builtins  # noqa: E731
        if fromlist and "*" in fromlist:
            wanted = self.importer.unbound_names() | (self.request.required.keys() if last in self._units else set())
            return _holding({each: getattr(found, each) for each in filter(supplies, wanted)})
        if own and not fromlist and last in self._units:
            for part in reversed(name.split(".")[1:]):
                found = _holding({part: found})
        return found


def _holding(attributes: dict[str, Any]) -> ModuleType:
    module = ModuleType("submission")
    vars(module).update(attributes, __all__=list(attributes))
    return module


def _optional_libraries(node: ast.stmt) -> set[str]:
    """The libraries that a `try` imports when its handler has a replacement ready: these count as not installed."""
    if not isinstance(node, ast.Try):
        return set()
    tried = {name for child in node.body for name in bound_names(child)}
    replaced = {name for handler in node.handlers for child in handler.body for name in bound_names(child)}
    if not tried & replaced:
        return set()
    imports = [child for child in node.body if isinstance(child, IMPORTS)]
    names = [getattr(child, "module", None) or alias.name for child in imports for alias in child.names]
    return {name.partition(".")[0] for name in names} - HARMLESS_LIBRARIES

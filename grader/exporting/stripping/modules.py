"""The modules of a course's `reference/`, as top-level statements, and what a name in one of them stands for."""

import ast
import io
import tokenize
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grader.exporting.stripping.scopes import bound_by, changed_by, global_names
from grader.loading.python_source import PythonSource


class Symbol(NamedTuple):
    """A module's top-level name, or without `name` the module itself. `module` is a path with no `.py`."""

    module: Path
    name: str | None = None


class Module:
    """An import of several names counts as one statement for each. A folder with no `__init__.py` is empty."""

    def __init__(self, location: Path) -> None:
        self.location = location
        self.file = location / "__init__.py" if location.is_dir() else location.with_name(f"{location.name}.py")
        self._source = PythonSource(self.file, None if self.file.is_file() else "")
        self.statements = [part for statement in self._source.tree.body for part in _one_name_each(statement)]
        self.globals = set(global_names(self._source.tree))
        self._as_read = {statement: ast.dump(statement) for statement in self._source.tree.body}
        self.definitions: dict[str, list[ast.stmt]] = {}
        for statement in self.statements:
            for name in dict.fromkeys(bound_by(statement)):
                self.definitions.setdefault(name, []).append(statement)
            for name in changed_by(statement):
                if name in self.definitions and not isinstance(self.definitions[name][0], ast.Import | ast.ImportFrom):
                    self.definitions[name].append(statement)

    def origin(self, statement: ast.ImportFrom) -> Path:
        """The module that a relative import takes from."""
        return self.file.parents[statement.level - 1].joinpath(*(statement.module or "").split("."))

    def code(self, statement: ast.stmt) -> str:
        """Without comments. It keeps its spelling if it is unchanged, as `unparse` writes for this Python only."""
        if self._as_read.get(statement) != ast.dump(statement) or statement.col_offset:
            return ast.unparse(ast.fix_missing_locations(statement))
        decorators = [f"@{self._source.code(each)}\n" for each in getattr(statement, "decorator_list", ())]
        return _without_comments("".join(decorators) + self._source.code(statement))


class Modules:
    """Reads each module once."""

    def __init__(self) -> None:
        self._read: dict[Path, Module] = {}

    def __getitem__(self, location: Path) -> Module:
        if location not in self._read:
            self._read[location] = Module(location)
        return self._read[location]

    def meaning(self, module: Module, expression: ast.expr) -> Symbol | None:
        """What `name` or `module.name` stands for, at the end of any imports."""
        match expression:
            case ast.Name(name) if expression in module.globals:
                return self.defined_at(Symbol(module.location, name))
            case ast.Attribute(owner, name) if (found := self.meaning(module, owner)) and not found.name:
                return self.defined_at(Symbol(found.module, name))
        return None

    def defined_at(self, symbol: Symbol) -> Symbol:
        seen = set()
        while symbol not in seen:
            seen.add(symbol)
            symbol = next((source for _, source in self.imports_of(symbol)), symbol)
        return symbol

    def imports_of(self, symbol: Symbol) -> Iterator[tuple[ast.stmt | None, Symbol]]:
        """Where in the course the name is imported from, and by which statement. A submodule needs none."""
        if not symbol.name:
            return
        module = self[symbol.module]
        own = module.definitions.get(symbol.name)
        for statement in reversed(own or module.definitions.get("*", [])):
            if isinstance(statement, ast.ImportFrom) and statement.level:
                source = imported(module.origin(statement), statement.names[0].name if own else symbol.name)
                if own or {symbol.name, "*"} & self[source.module].definitions.keys():
                    yield statement, source
        if not own and not (submodule := imported(symbol.module, symbol.name)).name:
            yield None, submodule


def imported(origin: Path, name: str) -> Symbol:
    is_module = name != "*" and ((origin / name).is_dir() or (origin / f"{name}.py").is_file())
    return Symbol(origin / name) if is_module else Symbol(origin, name)


def _one_name_each(statement: ast.stmt) -> list[ast.stmt]:
    match statement:
        case ast.Import(names):
            return [ast.copy_location(ast.Import([name]), statement) for name in names]
        case ast.ImportFrom(module, names, level):
            return [ast.copy_location(ast.ImportFrom(module, [name], level), statement) for name in names]
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()])):
            return []
    return [statement]


def _without_comments(code: str) -> str:
    lines = code.split("\n")
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(code + "\n").readline))):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row - 1 : row] = filter(None, [lines[row - 1][:column].rstrip()])
    return "\n".join(lines)

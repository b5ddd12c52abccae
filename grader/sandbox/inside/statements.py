"""A file as its top-level statements, each with the names that it binds, reads and alters."""

import __future__

import ast
import opcode
import sys
from collections.abc import Iterator
from functools import cached_property
from types import CodeType

from grader.sandbox.inside import magics, walkers
from grader.sandbox.inside.frames import filename

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_LOAD_GLOBAL, _LOAD_NAME, _STORE_GLOBAL = (opcode.opmap[name] for name in ("LOAD_GLOBAL", "LOAD_NAME", "STORE_GLOBAL"))
_GLOBAL_SHIFT = int(sys.version_info >= (3, 11))
_CHANGE_AN_ARGUMENT = frozenset({"setattr", "next", "shuffle", "fill_diagonal", "copyto"})
_CONTAINER_METHODS = frozenset({"append", "extend", "add", "update", "setdefault", "insert"})


class Statement:
    """`guarded` marks a statement under `if __name__ == "__main__"`."""

    def __init__(self, node: ast.stmt, unit: int, guarded: bool) -> None:
        self.node = node
        self.unit = unit
        self.guarded = guarded
        self.binds = set(bound_names(node))
        self.is_definition = isinstance(node, DEFINITIONS)
        self.is_import = isinstance(node, IMPORTS)

    @cached_property
    def code(self) -> CodeType:
        # With postponed annotations, a type hint can name a library that is not there.
        module = ast.Module([self.node], [])
        code: CodeType = compile(module, filename(self.unit), "exec", __future__.annotations.compiler_flag, True)
        return code

    @cached_property
    def reads(self) -> set[str]:
        """The globals that it reads, now or when its functions are called."""
        return set() if self.is_import else set(_global_names(self.code, (_LOAD_GLOBAL, _LOAD_NAME)))

    @cached_property
    def calls(self) -> list[ast.Call]:
        """The calls that running it makes, leaving out those in the functions that it defines."""
        return [node for node in _walk_without_functions(self.node) if isinstance(node, ast.Call)]

    @cached_property
    def alters(self) -> set[str]:
        """The names whose objects it changes: `A.fit = f`, `TABLE[key] = v`, `setattr(A, ...)`, `parser.add(...)`."""
        return {name for node in _blocks(self.node) for name in _altered_by(node, any_method=True)}

    @cached_property
    def alters_when_called(self) -> set[str]:
        """For a function: the names whose objects its body changes."""
        inner = (node for node in ast.walk(self.node) if isinstance(node, ast.stmt))
        return {name for node in inner for name in _altered_by(node, any_method=False)}

    @cached_property
    def rebinds_when_called(self) -> set[str]:
        """For a function: the names that it declares `global` and assigns."""
        return set(_global_names(self.code, (_STORE_GLOBAL,)))

    def replace_body(self, body: list[ast.stmt]) -> None:
        vars(self.node)["body"] = body or [ast.copy_location(ast.Pass(), self.node)]
        self.binds = set(bound_names(self.node))
        for outdated in ("code", "reads", "calls", "alters"):
            vars(self).pop(outdated, None)


def parse(code: str, unit: int, is_cell: bool) -> list[Statement]:
    """Raises SyntaxError unless `code` is Python, or Python as IPython and its exports write it."""
    code = magics.with_colab_cells_restored(magics.without_cell_magic(code))
    try:
        tree = ast.parse(code, filename(unit))
    except SyntaxError:
        tree = ast.parse(magics.without_line_magics(code, is_cell), filename(unit))
    if "{*" in code:
        walkers.spell_out_set_displays(tree)
    statements = list(_flattened(tree.body, unit, guarded=False))
    for statement in statements:
        # Only the compiler finds a `return` outside its function, or a `break` outside its loop.
        if (is_cell and statement.is_definition) or any(isinstance(n, ast.Return) for n in _blocks(statement.node)):
            _ = statement.code
    return statements


def _flattened(nodes: list[ast.stmt], unit: int, guarded: bool) -> Iterator[Statement]:
    for node in nodes:
        match node:
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()])):
                yield from _flattened(node.body, unit, guarded=True)
                yield from _flattened(node.orelse, unit, guarded)
            case ast.Expr(
                ast.Call(ast.Attribute(attr="run_cell_magic"), [ast.Constant(str(magic)), _, ast.Constant(str(body))])
            ):
                yield from _exported_cell(f"%%{magic}\n{body}", node.lineno, unit)
            case ast.ImportFrom(module="__future__") | ast.Expr(ast.Constant()):
                pass
            case _:
                yield Statement(node, unit, guarded)


def _exported_cell(code: str, line: int, unit: int) -> list[Statement]:
    """A script exported from Jupyter holds each `%%time` cell in a string, on one line."""
    try:
        statements = parse(code, unit, is_cell=True)
    except SyntaxError:
        return []
    for node in (node for statement in statements for node in ast.walk(statement.node)):
        if hasattr(node, "lineno"):
            vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return statements


def bound_names(statement: ast.stmt) -> Iterator[str]:
    for node in _blocks(statement):
        if isinstance(node, DEFINITIONS):
            yield node.name
        elif isinstance(node, IMPORTS):
            yield from ((alias.asname or alias.name).partition(".")[0] for alias in node.names)
        elif type(node).__name__ == "TypeAlias":
            yield vars(node)["name"].id
        else:
            yield from (target.id for target in _targets(node) if isinstance(target, ast.Name))


def root_name(node: ast.expr) -> str:
    """`a` for `a.b[0].c`, and nothing where the expression starts with no name."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _blocks(statement: ast.stmt) -> Iterator[ast.stmt]:
    """The statement and those nested in it that run in the same scope."""
    yield statement
    if not isinstance(statement, DEFINITIONS):
        for holder in (statement, *getattr(statement, "handlers", ()), *getattr(statement, "cases", ())):
            for part in ("body", "orelse", "finalbody"):
                for child in getattr(holder, part, ()):
                    yield from _blocks(child)


def _targets(node: ast.stmt) -> Iterator[ast.expr]:
    pending: list[ast.expr] = []
    if isinstance(node, ast.Assign):
        pending = list(node.targets)
    elif isinstance(node, ast.AugAssign | ast.AnnAssign | ast.For):
        pending = [node.target]
    elif isinstance(node, ast.With):
        pending = [item.optional_vars for item in node.items if item.optional_vars]
    while pending:
        target = pending.pop()
        if isinstance(target, ast.Tuple | ast.List):
            pending += target.elts
        else:
            yield target.value if isinstance(target, ast.Starred) else target


def _altered_by(node: ast.stmt, any_method: bool) -> Iterator[str]:
    yield from (root_name(target) for target in _targets(node) if not isinstance(target, ast.Name))
    match node:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name), [owner, *_])) if name in _CHANGE_AN_ARGUMENT:
            yield root_name(owner)
        case ast.Expr(ast.Call(ast.Attribute(owner, method))) if any_method or method in _CONTAINER_METHODS:
            yield root_name(owner)


def _walk_without_functions(root: ast.AST) -> Iterator[ast.AST]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, DEFINITIONS):
            pending += [d if isinstance(d, ast.Call) else ast.Call(d, [], []) for d in node.decorator_list]
        elif not isinstance(node, ast.Lambda):
            pending += ast.iter_child_nodes(node)


def _global_names(code: CodeType, operations: tuple[int, ...]) -> Iterator[str]:
    """Read from the bytecode, where the compiler has already told globals from locals."""
    raw, high = code.co_code, 0
    for operation, low in zip(raw[::2], raw[1::2], strict=True):
        if operation in operations:
            yield code.co_names[(high | low) >> (_GLOBAL_SHIFT if operation == _LOAD_GLOBAL else 0)]
        high = (high | low) << 8 if operation == opcode.EXTENDED_ARG else 0
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant, operations)

"""A file as its top-level statements, each with the names that it binds, reads and mentions."""

import __future__

import ast
import opcode
import sys
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from types import CodeType
from typing import NamedTuple

from grader.sandbox.inside import magics, walkers

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
ANYTHING = "*"
# These can change how any later code behaves, without naming it.
_WIDE = {"globals", "exec", "builtins", "modules", "environ", "chdir", magics.RUN}
_WIDE |= {"seterr", "filterwarnings", "simplefilter", "setrecursionlimit"}
# With postponed annotations, a type hint can name a library that is not there.
_FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT


class Mentions(NamedTuple):
    """Names that code calls, names that it stores into (`A.fit = f`, `T[k] = v`), and names used in any other way."""

    called: set[str]
    stored: set[str]
    other: set[str]


class Statement:
    """`guarded` marks one under `if __name__ == "__main__"`. `reads` are the globals that it or its functions read."""

    def __init__(self, node: ast.stmt, file: str, guarded: bool) -> None:
        self.node, self.guarded = node, guarded
        self.code: CodeType = compile(ast.Module([node], []), file, "exec", _FLAGS, True)
        self.is_definition = isinstance(node, DEFINITIONS)
        self.is_import = isinstance(node, IMPORTS) or magics.RUN in self.code.co_names
        self.binds = set(_operands(self.code, "STORE_NAME", "DELETE_NAME"))

    @cached_property
    def reads(self) -> set[str]:
        codes = _nested(self.code)
        # Every class reads `__name__` without saying so.
        named = {name for code in codes for name in _operands(code, "LOAD_NAME")} - ({"__name__"} - self.now.other)
        return named.union(*(_operands(code, "LOAD_GLOBAL") for code in codes))

    @cached_property
    def words(self) -> set[str]:
        """All that it could ask of another module: globals, attributes and imported names."""
        return {name for code in _nested(self.code) for name in code.co_names}

    @cached_property
    def defines(self) -> set[str]:
        """The names that it binds by `def` or `class`, to a lambda, or as an alias."""
        if isinstance(self.node, ast.Assign) and isinstance(self.node.value, ast.Lambda | ast.Name):
            return self.binds
        return {node.name for node in _run_at_once(self.node) if isinstance(node, DEFINITIONS)} & self.binds

    @cached_property
    def now(self) -> Mentions:
        return _mentions(_run_at_once(self.node))

    @cached_property
    def when_called(self) -> Mentions:
        """Of globals alone: what the functions that it defines mention."""
        called, stored, other = (names & {*self.reads, ANYTHING} for names in _mentions(ast.walk(self.node)))
        rebound = (name for code in _nested(self.code) for name in _operands(code, "STORE_GLOBAL"))
        return Mentions(called, stored.union(rebound), other)


def parse(code: str, file: str, is_cell: bool) -> ast.Module:
    """Raises SyntaxError unless `code` is Python, or Python as IPython and its exports write it."""
    code = magics.with_colab_cells_restored(magics.without_cell_magic(code))
    try:
        tree = ast.parse(code, file)
    except SyntaxError:
        tree = ast.parse(magics.without_line_magics(code, is_cell), file)
    if "{*" in code:
        walkers.spell_out_set_displays(tree)
    for node in ast.walk(tree) if "except:" in code or "input(" in code else ():
        match node:
            case ast.ExceptHandler(None):  # It would swallow what ends a statement, and ask for input for ever.
                node.type = vars(placed("Exception, SystemExit", node.lineno)[0])["value"]
            case ast.Expr(ast.Call(ast.Name("input") as pause)):  # Nobody wants what is typed.
                pause.id = "print"
    return tree


def flattened(nodes: list[ast.stmt], guarded: bool) -> Iterator[tuple[ast.stmt, bool]]:
    """The main guard is opened, each import stands alone, and a magic becomes the Python that it runs."""
    for node in nodes:
        match node:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
                yield from flattened(node.body, True)
                yield from flattened(node.orelse, guarded)
            case ast.Expr(ast.Call(ast.Attribute(attr="run_cell_magic" | "run_line_magic" | "magic"), arguments)):
                python = magics.python_of([str(each.value) for each in arguments if isinstance(each, ast.Constant)])
                yield from flattened(placed(python, node.lineno), guarded)
            case ast.ImportFrom(module="__future__") | ast.Expr(ast.Constant()):
                pass
            case ast.Import(names) | ast.ImportFrom(names=names):
                for alias in names:
                    vars(alone := copy(node))["names"] = [alias]
                    yield alone, guarded
            case _:
                yield node, guarded


def placed(code: str, line: int) -> list[ast.stmt]:
    """`code` as if all of it stood on one line; nothing, if it does not parse."""
    try:
        tree = parse(code, "", is_cell=True)
    except SyntaxError:
        return []
    for node in (node for node in ast.walk(tree) if hasattr(node, "lineno")):
        vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return tree.body


def root_name(node: ast.AST) -> str:
    """`a` for `a.b[0].c()`, and nothing where the expression starts with no name."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _mentions(nodes: Iterable[ast.AST]) -> Mentions:
    """A call must come before its parts."""
    found, callees = Mentions(set(), set(), set()), set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Load()):
                (found.called if node in callees else found.other).add(name)
                found.stored.update(ANYTHING * (name in _WIDE))
            case ast.Call(callee, arguments):
                callees.add(callee)
                found.stored.update(map(root_name, arguments[:1]) if root_name(callee) == "setattr" else ())
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                found.stored.add(root_name(node))
            case ast.Attribute(owner, name) if name in _WIDE or (name, root_name(owner)) == ("path", "sys"):
                found.stored.add(ANYTHING)
    return found


def _run_at_once(root: ast.AST) -> Iterator[ast.AST]:
    pending = [root]
    if isinstance(root, ast.Assign) and isinstance(root.value, ast.Lambda):
        pending = [*root.targets, root.value.args]
    for node in pending:
        yield node
        pending += (
            (*node.decorator_list, node.args) if isinstance(node, ast.FunctionDef) else ast.iter_child_nodes(node)
        )


def _nested(code: CodeType) -> list[CodeType]:
    found = [code]
    for each in found:
        found += (constant for constant in each.co_consts if isinstance(constant, CodeType))
    return found


def _operands(code: CodeType, *operations: str) -> Iterator[str]:
    """Read from the bytecode, where the compiler has already told globals from locals."""
    shifts = {opcode.opmap[name]: int(name == "LOAD_GLOBAL" and sys.version_info >= (3, 11)) for name in operations}
    raw, high = code.co_code, 0
    for operation, low in zip(raw[::2], raw[1::2], strict=True):
        if operation in shifts:
            yield code.co_names[(high | low) >> shifts[operation]]
        high = (high | low) << 8 if operation == opcode.EXTENDED_ARG else 0

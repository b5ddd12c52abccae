"""Copies of a reference solution, each with one small fault on one line."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.loading.python_source import Change, PythonSource

_OPPOSITES = [("argmin", "argmax"), ("min", "max"), ("minimum", "maximum"), ("any", "all"), ("floor", "ceil")]
_SWAPPED_CALLS = {**dict(_OPPOSITES), **{b: a for a, b in _OPPOSITES}, "mean": "sum", "median": "mean", "std": "var"}
# Calls that only protect their first argument, or the array that they are called on.
_GUARD_FUNCTIONS = frozenset({"abs", "absolute", "clip", "copy", "maximum", "minimum", "nan_to_num"})
_GUARD_METHODS = frozenset({"astype", "clip", "copy"})
_SWAPPED_OPERATORS = {
    **{"+": "-", "-": "+", "*": "/", "/": "*", "//": "*", "and": "or", "or": "and", "&": "|", "|": "&"},
    **{"+=": "-=", "-=": "+=", "*=": "/=", "/=": "*="},
    **{"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "!=", "!=": "=="},
}
_MOVED_BOUNDS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}


class Mutant(NamedTuple):
    """Line `number` of the reference, `line`, `becomes` another. Both are stripped. `code` is the whole mutant."""

    number: int
    line: str
    becomes: str
    code: str


def mutants(source: PythonSource) -> list[Mutant]:
    found: dict[str, Mutant] = {}
    lines = source.text.split("\n")
    for node in _working_nodes(source.tree):
        for change in _faults(node, source):
            if "\n" in source.text[change.start : change.end]:
                continue
            code, index = source.changed([change]), source.text.count("\n", 0, change.start)
            found[code] = Mutant(index + 1, lines[index].strip(), code.split("\n")[index].strip(), code)
    found.pop(source.text, None)
    return sorted(found.values())


def _working_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All but annotations, decorators, error messages and the demo."""
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            is_demo = isinstance(node, ast.Module) and isinstance(child, ast.If | ast.Expr)
            is_idle = field in ("annotation", "returns", "decorator_list") or isinstance(child, ast.Raise | ast.Assert)
            if isinstance(child, ast.AST) and not is_demo and not is_idle:
                yield child
                if not (isinstance(child, ast.JoinedStr) or _axis(child) is not None):
                    yield from _working_nodes(child)


def _faults(node: ast.AST, source: PythonSource) -> Iterator[Change]:
    match node:
        case ast.keyword(value=value) if (axis := _axis(node)) is not None:
            yield source.replacing(value, {0: "1", -1: "0"}.get(axis, str(axis - 1)))
            yield source.replacing(value, "None")
        case ast.Constant(value=bool(flag)):
            yield source.replacing(node, str(not flag))
        case ast.Constant(value=int(number) | float(number)):
            yield source.replacing(node, repr(number + 1 if isinstance(number, int) else round(number + 1, 6)))
        case ast.If(test=test) | ast.IfExp(test=test):
            yield source.replacing(test, "True")
            yield source.replacing(test, "False")
        case ast.UnaryOp(op=ast.Not() | ast.Invert() | ast.USub(), operand=operand):
            if not isinstance(operand, ast.Constant):
                yield _reduced(node, operand, source)
        case ast.BinOp(left=left, right=right) | ast.AugAssign(target=left, value=right):
            yield from _operator_faults(left, right, _SWAPPED_OPERATORS, source)
        case ast.BoolOp(values=[left, right, *_]):
            yield from _operator_faults(left, right, _SWAPPED_OPERATORS, source)
        case ast.Compare(left=left, comparators=[right, *_]):
            yield from _operator_faults(left, right, _SWAPPED_OPERATORS, source)
            # Between measured values a tie never happens, so `<` for `<=` is a fault only against a whole number.
            if any(isinstance(side, ast.Constant) and type(side.value) is int for side in (left, right)):
                yield from _operator_faults(left, right, _MOVED_BOUNDS, source)
        case ast.Subscript(slice=index):
            yield from _dropped_new_axes(node, index, source)
        case ast.Call():
            yield from _call_faults(node, source)


def _axis(node: ast.AST) -> int | None:
    is_axis = isinstance(node, ast.keyword) and node.arg == "axis"
    written = ast.unparse(node).partition("=")[2] if is_axis else ""
    return int(written) if re.fullmatch(r"-?\d+", written) else None


def _reduced(node: ast.expr, part: ast.expr, source: PythonSource) -> Change:
    is_atom = isinstance(part, ast.Name | ast.Attribute | ast.Call | ast.Subscript | ast.Constant)
    return source.replacing(node, source.code(part) if is_atom else f"({source.code(part)})")


def _operator_faults(left: ast.expr, right: ast.expr, swaps: dict[str, str], source: PythonSource) -> Iterator[Change]:
    start, end = source.span(left)[1], source.span(right)[0]
    operator = re.compile(r"(?:[\s()\\]|#.*)*([^\s()\\#]+)").match(source.text, start, end)
    if operator and operator[1] in swaps:
        yield Change(*operator.span(1), swaps[operator[1]])


def _dropped_new_axes(node: ast.Subscript, index: ast.expr, source: PythonSource) -> Iterator[Change]:
    parts = [source.code(part) for part in (index.elts if isinstance(index, ast.Tuple) else [index])]
    # Broadcasting puts a leading axis back by itself.
    for position, part in list(enumerate(parts))[1:]:
        if part == "None" or part.endswith("newaxis"):
            rest = ", ".join(parts[:position] + parts[position + 1 :])
            yield _reduced(node, node.value, source) if rest == ":" else source.replacing(index, rest)


def _call_faults(call: ast.Call, source: PythonSource) -> Iterator[Change]:
    function = call.func
    name = function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")
    end = source.span(function)[1]
    if name in _SWAPPED_CALLS:
        yield Change(end - len(name), end, _SWAPPED_CALLS[name])
    if isinstance(function, ast.Attribute) and source.code(function.value) not in ("np", "numpy"):
        if name in _GUARD_METHODS:
            yield _reduced(call, function.value, source)
    elif name in _GUARD_FUNCTIONS and call.args:
        yield _reduced(call, call.args[0], source)
    elif name == "where":
        yield from (_reduced(call, choice, source) for choice in call.args[1:])
    for keyword in call.keywords:
        if keyword.arg == "dtype":
            yield source.replacing(keyword.value, "None")

"""Small edits to a solution. The one that mends a failure names the mistake, and its line."""

import ast
from collections.abc import Iterable, Iterator

from grader.sandbox.inside.frames import site_of
from grader.sandbox.inside.statements import Statement
from grader.sandbox.protocol import Edit, EditKind

_REDUCTIONS = frozenset(
    {"sum", "mean", "average", "min", "max", "argmin", "argmax", "argsort", "norm", "median", "amin", "amax"}
    | {"nansum", "nanmean", "nanargmin", "stack"}
)
_OPPOSITES = {"argmax": "argmin", "nanargmax": "nanargmin", "max": "min", "maximum": "minimum"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_AVERAGES = {"median": "mean", "nanmedian": "mean", "sum": "mean", "max": "mean", "min": "mean", "std": "mean"}
_NEW_AXES = ("[:, None]", "[None]")

_Change = tuple[int, int, int, str]


def list_edits(statements: Iterable[Statement], kind: EditKind) -> list[Edit]:
    changes_of = {"axis": _axes, "extreme": _extremes, "newaxis": _new_axes, "average": _averages}[kind]
    edits = [
        Edit(site_of(statement.code, line), start, end, text)
        for statement in statements
        for node in ast.walk(statement.node)
        for line, start, end, text in changes_of(node)
    ]
    return sorted(edits, key=lambda edit: edit.site)


def _replace(node: ast.expr, text: str) -> Iterator[_Change]:
    if node.lineno == node.end_lineno:
        yield node.lineno, node.col_offset, node.end_col_offset or 0, text


def _before_end(node: ast.expr, skipped: int, removed: int, text: str) -> _Change:
    end = (node.end_col_offset or 0) - skipped
    return node.end_lineno or 0, max(0, end - removed), max(0, end), text


def _called(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Attribute(attr=name)) | ast.Call(ast.Name(name)):
            return name
    return ""


def _axes(node: ast.AST) -> Iterator[_Change]:
    if not isinstance(node, ast.Call) or _called(node) not in _REDUCTIONS:
        return
    given = [keyword.value for keyword in node.keywords if keyword.arg == "axis"]
    given += [last for last in node.args[-1:] if isinstance(last, ast.Constant | ast.UnaryOp) and not given]
    for axis in ("0", "1", "-1"):
        if not given:
            yield _before_end(node, 1, 0, f", axis={axis}" if node.args or node.keywords else f"axis={axis}")
        elif ast.unparse(given[0]) != axis:
            yield from _replace(given[0], axis)


def _renamed(node: ast.AST, names: dict[str, str]) -> Iterator[_Change]:
    if isinstance(node, ast.Call) and (name := _called(node)) in names:
        yield _before_end(node.func, 0, len(name), names[name])


def _extremes(node: ast.AST) -> Iterator[_Change]:
    return _renamed(node, _OPPOSITES)


def _averages(node: ast.AST) -> Iterator[_Change]:
    return _renamed(node, _AVERAGES)


def _is_new_axis(node: ast.expr) -> bool:
    return ast.unparse(node).rpartition(".")[2] in ("None", "newaxis")


def _new_axes(node: ast.AST) -> Iterator[_Change]:
    if not isinstance(node, ast.BinOp) or isinstance(node.op, ast.Pow | ast.MatMult):
        return
    for operand in (node.left, node.right):
        if isinstance(operand, ast.Name | ast.Attribute | ast.Call):
            yield from (_before_end(operand, 0, 0, axes) for axes in _NEW_AXES)
        elif isinstance(operand, ast.Subscript):
            parts = operand.slice.elts if isinstance(operand.slice, ast.Tuple) else [operand.slice]
            if any(map(_is_new_axis, parts)):
                for axes in (*_NEW_AXES, ""):
                    yield from _replace(operand, f"({ast.unparse(operand.value)}){axes}")
            else:
                yield _before_end(operand, 0, 0, _NEW_AXES[0])

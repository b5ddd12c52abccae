"""Lets a function go on past a statement that needs a stand-in's number, such as one that prints or plots it.

Whatever that statement would have set becomes the stand-in, so the Refusal returns if the answer needs it.
"""

import ast
from collections.abc import Iterator

from grader.sandbox.inside.statements import DEFINITIONS, IMPORTS, placed, root_name

REFUSAL = "__Refusal__"
_HANDLER = f"try: pass\nexcept Exception as __error__:\n if not (__refusal__ := {REFUSAL}.behind(__error__)): raise"


def make_skippable(tree: ast.AST) -> None:
    for scope in [node for node in ast.walk(tree) if isinstance(node, DEFINITIONS)]:
        if isinstance(scope, ast.ClassDef):
            scope.body = [each for node in scope.body for each in _with_defaults_apart(node)]
        nodes = list(ast.walk(scope))
        parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
        own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        _wrap(scope, parameters, own)


def _with_defaults_apart(node: ast.stmt) -> Iterator[ast.stmt]:
    """A default that a call makes becomes a statement, which can be skipped without the method."""
    defaults = node.args.defaults if isinstance(node, ast.FunctionDef) else []
    for position, default in enumerate(defaults):
        if isinstance(default, ast.Call):
            assignment, name = placed(
                f"__default{position}__ = {ast.unparse(default)}; __default{position}__", node.lineno
            )
            defaults[position] = vars(name)["value"]
            yield assignment
    yield node


def _wrap(holder: ast.AST, parameters: set[str], own: set[str]) -> None:
    for block in (getattr(holder, part, []) for part in ("body", "orelse", "finalbody")):
        for position, node in enumerate(block):
            if not isinstance(node, (*DEFINITIONS, *IMPORTS)):  # An import in a `try` would count as optional.
                steps = sorted(dict.fromkeys(_instead_of(node, parameters, own)), key=lambda step: "=" not in step)
                _wrap(node, parameters, own)
                [block[position]] = placed("\n ".join([_HANDLER, *steps]), node.lineno)
                block[position].body = [node]


def _instead_of(statement: ast.stmt, parameters: set[str], own: set[str]) -> Iterator[str]:
    if isinstance(statement, ast.Return):
        yield "return __refusal__.value"
        return
    jumps = ast.Return if isinstance(statement, ast.For | ast.While) else ast.Return | ast.Break | ast.Continue
    for node in ast.walk(statement):
        changed: ast.expr | None = None
        if isinstance(node, jumps | ast.Yield):
            yield "__refusal__.doubt()"
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            changed = getattr(node.value.func, "value", node.value.func)
        elif isinstance(node, ast.Name | ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            changed = node
        if changed and (root := root_name(changed)):
            attributes = [n for n in ast.walk(changed) if isinstance(n, ast.Attribute) and ast.unparse(n.value) == root]
            if root in parameters and attributes:
                yield f"{root}.{attributes[-1].attr} = __refusal__.value"
            else:
                yield f"{root} = __refusal__.value" if root in own else f"__refusal__.doubt({root})"

"""Lets a function go on past a statement that needs a stand-in's number, such as one that prints or plots it.

Whatever that statement would have set or changed becomes the stand-in, so the Refusal returns if the answer needs it.
"""

import ast
from collections.abc import Iterator

from grader.sandbox.inside.statements import DEFINITIONS, placed, root_name

REFUSAL = "__Refusal__"


def make_skippable(tree: ast.AST) -> None:
    for function in [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
        nodes = list(ast.walk(function))
        parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
        own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        _wrap(function, parameters, own)


def _wrap(holder: ast.AST, parameters: set[str], own: set[str]) -> None:
    for block in (getattr(holder, part, []) for part in ("body", "orelse", "finalbody")):
        for position, node in enumerate(block):
            if isinstance(node, DEFINITIONS):
                continue
            steps = list(dict.fromkeys(_instead_of(node, parameters, own)))
            _wrap(node, parameters, own)
            if "raise" not in steps:
                handler = "".join(f"\n  {step}" for step in sorted(steps, key=lambda step: "=" not in step))
                [block[position]] = placed(f"try: pass\nexcept {REFUSAL} as __refusal__:\n  pass{handler}", node.lineno)
                block[position].body = [node]


def _instead_of(statement: ast.stmt, parameters: set[str], own: set[str]) -> Iterator[str]:
    if isinstance(statement, ast.Return):
        yield "return __refusal__.value"
        return
    jumps = ast.Return if isinstance(statement, ast.For | ast.While) else ast.Return | ast.Break | ast.Continue
    for node in ast.walk(statement):
        changed: ast.expr | None = None
        if isinstance(node, jumps | ast.Yield):
            yield "raise"
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            changed = getattr(node.value.func, "value", node.value.func)
        elif isinstance(node, ast.Name | ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            changed = node
        if changed and (root := root_name(changed)):
            attributes = [n for n in ast.walk(changed) if isinstance(n, ast.Attribute) and ast.unparse(n.value) == root]
            if root in parameters and attributes:
                yield f"{root}.{attributes[-1].attr} = __refusal__.value"
            else:
                yield f"{root} = __refusal__.value" if root in own else f"__refusal__.unless_output({root})"

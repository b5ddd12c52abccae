"""Which names a piece of Python binds, and which of those that it reads are its module's."""

import ast
from collections.abc import Iterator

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """`node` and what is below it, short of the inside of a function, class or comprehension."""
    yield node
    if not isinstance(node, (*_FUNCTIONS, *_COMPREHENSIONS, ast.ClassDef)):
        for child in ast.iter_child_nodes(node):
            yield from in_scope(child)


def bound_by(node: ast.AST) -> Iterator[str]:
    for each in in_scope(node):
        match each:
            case ast.Name(name, ast.Store()):
                yield name
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.alias(name, renamed):
                yield renamed or name.partition(".")[0]


def changed_by(node: ast.AST) -> Iterator[str]:
    """Names whose values it may change in place, as `TABLE[key] = value` and `CASES.append(case)` do."""
    for each in in_scope(node):
        match each:
            case (
                ast.Expr(ast.Call(owner)) | ast.Subscript(owner, _, ast.Store()) | ast.Attribute(owner, _, ast.Store())
            ):
                while isinstance(owner, ast.Attribute | ast.Subscript):
                    owner = owner.value
                if isinstance(owner, ast.Name):
                    yield owner.id


def global_names(node: ast.AST, local: frozenset[str] = frozenset()) -> Iterator[ast.Name]:
    if isinstance(node, ast.Name) and node.id not in local:
        yield node
    inner, body = local, list[ast.AST]()
    if isinstance(node, _FUNCTIONS):
        body += node.body if isinstance(node.body, list) else [node.body]
        declared = {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}
        parameters = {each.arg for each in in_scope(node.args) if isinstance(each, ast.arg)}
        inner = (local | parameters | {name for part in body for name in bound_by(part)}) - declared
    elif isinstance(node, _COMPREHENSIONS):
        # The first sequence is worked out before the comprehension's own names exist.
        yield from global_names(node.generators[0].iter, local)
        local |= {name for generator in node.generators for name in bound_by(generator.target)}
    for child in ast.iter_child_nodes(node):
        yield from global_names(child, inner if child in body else local)

"""Rewrites code that names a hidden check into what it would do if that check never came up."""

import ast
from collections.abc import Callable, Collection

_COLLECTIONS = (ast.Tuple, ast.List, ast.Set)
_TRUE_IF_ABSENT = (ast.IsNot, ast.NotEq, ast.NotIn)


class Pruner(ast.NodeTransformer):
    """Changes nodes in place. `is_hidden` knows a hidden check, or a collection of nothing else, by its expression."""

    def __init__(self, is_hidden: Callable[[ast.expr], bool], hidden_ids: Collection[str]) -> None:
        self._is_hidden = is_hidden
        self._hidden_ids = hidden_ids

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, _COLLECTIONS):
            node.elts = [each for each in node.elts if not self._is_hidden(each)]
        blocks = [name for name in ("body", "orelse") if isinstance(getattr(node, name, None), list)]
        super().generic_visit(node)
        for name in blocks:
            setattr(node, name, _up_to_exit(getattr(node, name)) or ([ast.Pass()] if name == "body" else []))
        return node

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        # A key of one plain word may only happen to be spelt like a check's id.
        kept = [
            (key, value)
            for key, value in zip(node.keys, node.values, strict=True)
            if not (key and (self._is_hidden(key) or (self._is_hidden_id(key) and "-" in ast.unparse(key))))
        ]
        node.keys, node.values = [key for key, _ in kept], [value for _, value in kept]
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func).rpartition(".")[2] == "example":
            node.args = [each for each in node.args if not self._is_hidden(each)]
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        [operator, *chained], right = node.ops, node.comparators[0]
        if not chained and isinstance(operator, (ast.Is, ast.Eq, ast.In, *_TRUE_IF_ABSENT)):
            if self._never_is(node.left, right) or self._never_is(right, node.left):
                return ast.Constant(isinstance(operator, _TRUE_IF_ABSENT))
            if isinstance(right, _COLLECTIONS):
                right.elts = [each for each in right.elts if not self._never_is(node.left, each)]
        return self.generic_visit(node)

    def visit_Match(self, node: ast.Match) -> ast.AST:
        def stays(pattern: ast.pattern) -> bool:
            if isinstance(pattern, ast.MatchOr):
                pattern.patterns = list(filter(stays, pattern.patterns))
                return bool(pattern.patterns)
            return not (isinstance(pattern, ast.MatchValue) and self._never_is(node.subject, pattern.value))

        node.cases = [case for case in node.cases if stays(case.pattern)]
        return self.generic_visit(node) if node.cases else ast.Pass()

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        deciding = isinstance(node.op, ast.Or)
        last = next((i for i, each in enumerate(node.values) if _truth(each) is deciding), len(node.values) - 1)
        node.values = [each for each in node.values[:last] if _truth(each) is None] + [node.values[last]]
        return node if len(node.values) > 1 else node.values[0]

    def visit_If(self, node: ast.If | ast.IfExp) -> object:
        self.generic_visit(node)
        truth = _truth(node.test)
        if isinstance(node.test, ast.BoolOp) and _truth(node.test.values[-1]) is isinstance(node.test.op, ast.Or):
            truth = _truth(node.test.values[-1])
        if truth is None:
            return node
        # The rest of the test may bind names, or have other effects.
        effects = [ast.Expr(node.test)] if isinstance(node.test, ast.BoolOp) else []
        if isinstance(node, ast.If):
            return [*effects, *(node.body if truth else node.orelse)]
        return node if effects else node.body if truth else node.orelse

    def visit_IfExp(self, node: ast.IfExp) -> object:
        return self.visit_If(node)

    def _never_is(self, subject: ast.expr, value: ast.expr) -> bool:
        is_an_id = isinstance(subject, ast.Attribute) and subject.attr == "id"
        return self._is_hidden(value) or (is_an_id and self._is_hidden_id(value))

    def _is_hidden_id(self, node: ast.expr) -> bool:
        if isinstance(node, _COLLECTIONS):
            return bool(node.elts) and all(map(self._is_hidden_id, node.elts))
        return isinstance(node, ast.Constant) and node.value in self._hidden_ids


def _truth(node: ast.expr) -> bool | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, bool) else None


def _up_to_exit(block: list[ast.stmt]) -> list[ast.stmt]:
    exits = (i for i, each in enumerate(block) if isinstance(each, ast.Return | ast.Raise | ast.Continue | ast.Break))
    return block[: next(exits, len(block)) + 1]

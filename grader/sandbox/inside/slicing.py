"""Which of a file's statements the solution needs. The rest is its demo, and never runs."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from grader.sandbox.inside.statements import Statement, root_name

# With these, code can reach any definition without naming it.
_DYNAMIC_LOOKUPS = frozenset({"globals", "eval", "exec", "__name__"})
# These change how later code behaves, although they bind nothing.
_SETTINGS = frozenset({"seterr", "filterwarnings", "simplefilter", "setrecursionlimit"})


class Slicer:
    """`entries` are the names that the checks call: top-level code that calls them, or `input`, is a demo."""

    def __init__(self, statements: list[Statement], entries: Iterable[str]) -> None:
        self.statements = statements
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        for statement in statements:
            for name in statement.binds:
                self.binders[name].append(statement)
        self._entries = set(entries)
        self._demos: dict[Statement, bool] = {}

    def needed_for(self, names: Iterable[str]) -> list[Statement]:
        """The statements to run, in the file's order."""
        needed = {statement for statement in self.statements if _always_runs(statement)}
        pending = [*names, *(name for statement in needed for name in statement.reads)]
        seen: set[str] = set()
        while pending:
            name = pending.pop()
            if name in seen:
                continue
            seen.add(name)
            if name in _DYNAMIC_LOOKUPS:
                pending += (other for s in self.statements if s.is_definition for other in s.binds)
            for statement in self._providers(name):
                if statement not in needed:
                    needed.add(statement)
                    pending += statement.reads
        return [statement for statement in self.statements if statement in needed]

    def is_demo(self, statement: Statement) -> bool:
        if statement.is_import or statement.is_definition:
            return False
        if statement not in self._demos:
            self._demos[statement] = self._calls_an_entry(statement)
        return self._demos[statement]

    def _providers(self, name: str) -> list[Statement]:
        binders = self.binders.get(name)
        if not binders:
            return [s for s in self._alterers.get(name, ()) if s.calls and not self.is_demo(s)]
        defined = any(s.is_definition or s.is_import for s in binders)
        if defined:
            # A demo may reuse the name of a helper for a variable; a wrapper or an alias is no such reuse.
            binders = [s for s in binders if not isinstance(s.node, ast.Assign | ast.For) or self._rewraps(s, name)]
        kept = [s for s in map(self._without_demo, binders) if s and name in s.binds]
        kept = [s for s in kept if not s.guarded] or kept
        alterers = self._alterers.get(name, []) if kept else []
        if any(s.is_import for s in kept):
            alterers = [s for s in alterers if isinstance(s.node, ast.Assign)]
        return kept + [s for s in map(self._without_demo, alterers) if s]

    def _rewraps(self, statement: Statement, name: str) -> bool:
        value = getattr(statement.node, "value", None)
        if isinstance(value, ast.Call):
            return any(isinstance(argument, ast.Name) and argument.id == name for argument in value.args)
        return isinstance(value, ast.Name | ast.Lambda | ast.Attribute)

    def _without_demo(self, statement: Statement) -> Statement | None:
        """The statement, less any demo in its blocks: a `try` may hold both a constant and a demo."""
        if not self.is_demo(statement):
            return statement
        node = statement.node
        if not isinstance(node, ast.If | ast.Try | ast.With):
            return None
        inner = (self._without_demo(Statement(child, statement.unit, statement.guarded)) for child in node.body)
        statement.replace_body([kept.node for kept in inner if kept])
        self._demos[statement] = self._calls_an_entry(statement)
        return None if self._demos[statement] else statement

    def _calls_an_entry(self, statement: Statement) -> bool:
        for call in statement.calls:
            callee = root_name(call.func)
            if callee == "input":
                return True
            if callee in self._entries:
                if isinstance(call.func, ast.Name):
                    return True
            elif callee in self._runners:
                return True
            elif callee in self._functions and not self._changes_its_argument(callee):
                passed = {argument.id for argument in call.args if isinstance(argument, ast.Name)}
                if passed & self._entries and not statement.binds & self._entries:
                    return True
        return False

    @cached_property
    def _functions(self) -> dict[str, Statement]:
        return {s.node.name: s for s in self.statements if isinstance(s.node, ast.FunctionDef)}

    @cached_property
    def _runners(self) -> set[str]:
        """The functions that call an entry, however indirectly, such as `main`."""
        callers: dict[str, set[str]] = defaultdict(set)
        for name, function in self._functions.items():
            for call in ast.walk(function.node):
                if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
                    callers[call.func.id].add(name)
        runners: set[str] = set()
        pending = list(self._entries)
        while pending:
            found = callers[pending.pop()] - runners
            runners |= found
            pending += found
        return runners

    def _changes_its_argument(self, name: str) -> bool:
        function = self._functions[name]
        return bool(function.alters_when_called & {n.arg for n in ast.walk(function.node) if isinstance(n, ast.arg)})

    @cached_property
    def _alterers(self) -> dict[str, list[Statement]]:
        """For each name, the statements that change its object, themselves or through a function of the file."""
        alterers: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            altered = set(statement.alters)
            for call in _effective_calls(statement):
                callee = root_name(call.func)
                if callee in self._functions:
                    altered |= self._functions[callee].alters_when_called & self._functions[callee].reads
                    altered |= self._functions[callee].rebinds_when_called
                    if self._changes_its_argument(callee):
                        altered.update(map(root_name, call.args))
                elif statement.is_definition:
                    altered.add(callee)  # `@helper.register` adds to `helper`.
            for name in altered:
                alterers[name].append(statement)
        # After `table = Model.table`, whatever changes `table` changes `Model`.
        for statement in self.statements:
            match statement.node:
                case ast.Assign([ast.Name(alias)], ast.Name() | ast.Attribute() as value) if alias in alterers:
                    alterers[root_name(value)] = list(dict.fromkeys(alterers[root_name(value)] + alterers[alias]))
        return alterers


def _effective_calls(statement: Statement) -> list[ast.Call]:
    """The calls made for their effect: decorators, and those whose result is dropped."""
    if isinstance(statement.node, ast.Assign):
        return []
    if isinstance(statement.node, ast.Expr):
        return [statement.node.value] if isinstance(statement.node.value, ast.Call) else []
    return [] if statement.is_import else statement.calls


def _always_runs(statement: Statement) -> bool:
    match statement.node:
        # Dataclasses look up `ClassVar` and `InitVar` by name, in annotations that are never evaluated.
        case ast.ImportFrom(module="typing" | "dataclasses") | ast.Import([ast.alias("typing")]):
            return True
        case ast.Expr(ast.Call(ast.Attribute(attr=name))):
            return name in _SETTINGS and not statement.guarded
    return "*" in statement.binds

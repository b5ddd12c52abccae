"""Which of a file's statements each reading runs. `docs/architecture.md` has the rules, with an example."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from grader.sandbox.inside.statements import ANYTHING, Mentions, Statement
from grader.sandbox.protocol import Reading

# With these, code can reach any definition without naming it.
_DYNAMIC = frozenset({"globals", "eval", "exec", "__name__"})


class Readings:
    """`solution` has the names that the checks call. `is_own` tells an import of another handed-in file."""

    def __init__(self, statements: list[Statement], solution: Collection[str], is_own: Callable[[Statement], bool]):
        self._statements = statements
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        for statement in statements:
            for name in statement.binds:
                self.binders[name].append(statement)
        calls = {s: self._effects(s, calls_only=True).called.intersection(solution) for s in statements}
        self.uses = {statement for statement in statements if calls[statement]}
        # The demo of a name starts at the first use of its last definition. A use under an `if` may never happen.
        self._shown: dict[str, set[Statement]] = {}
        for statement in statements:
            for name in statement.defines if not statement.guarded else ():
                self._shown.pop(name, None)
            for name in calls[statement] if not isinstance(statement.node, ast.If) else ():
                self._shown.setdefault(name, set())
            for shown in self._shown.values():
                shown.add(statement)
        self._demo = (
            min(self._shown.values(), key=len, default=set()) | self.uses | {s for s in statements if s.guarded}
        )
        set_up = (s for s in statements if s not in self._demo or (s.is_definition and not s.guarded))
        self._settled = {name for statement in set_up for name in statement.binds}.union(vars(builtins), ANYTHING)
        own = {name for statement in statements if is_own(statement) for name in statement.binds}
        self._touchers: dict[str, list[Statement]] = defaultdict(list)
        for statement in statements:
            for name in self._touched(statement, own):
                self._touchers[name].append(statement)

    def run_by(self, reading: Reading, wanted: Iterable[str]) -> list[Statement]:
        """In the file's order."""
        if reading in ("import", "script"):
            return [statement for statement in self._statements if reading == "script" or not statement.guarded]
        chosen: set[Statement] = set()
        pending, reached = [*wanted, ANYTHING], set()
        while pending:
            if (name := pending.pop()) in reached:
                continue
            reached.add(name)
            if name in _DYNAMIC:
                pending += (each for s in self._statements if s.is_definition for each in s.binds)
            for statement in self._touchers.get(name, ()):
                if statement not in chosen and (reading == "connected" or self._is_set_up(statement, name)):
                    chosen.add(statement)
                    pending += (*statement.reads, *statement.binds)
        return [statement for statement in self._statements if statement in chosen]

    def is_closed(self, wanted: Collection[str]) -> bool:
        """Whether nothing that the set-up reading leaves out has any connection with what it runs."""
        chosen = self.run_by("set-up", wanted)
        by_name = any(statement.reads & _DYNAMIC for statement in chosen)
        return not by_name and chosen == self.run_by("connected", wanted)

    def is_demo(self, statement: Statement, name: str) -> bool:
        """For a name of the solution, once that has been used. For any other, once all that are used have been."""
        return statement in self._demo or statement in self._shown.get(name, ())

    def _is_set_up(self, statement: Statement, name: str) -> bool:
        """In the demo, only what completes the solution: it may add to it, and replace it only by a definition."""
        if not self.is_demo(statement, name) or (name in statement.defines and not statement.guarded):
            return True
        if statement in self.uses or name not in self._settled:
            return statement not in self.uses
        binders = self.binders.get(name, ())
        if statement.is_import:
            repeats = binders and ast.dump(binders[0].node) == ast.dump(statement.node)
            return bool(repeats) or not (statement.guarded or statement.binds & self._settled)
        extends_a_class = name not in statement.binds and any(isinstance(s.node, ast.ClassDef) for s in binders)
        return extends_a_class and not statement.guarded

    def _touched(self, statement: Statement, own: set[str]) -> set[str]:
        """The names that running it may bind, or whose objects it may change."""
        called, stored, other = self._effects(statement, calls_only=False)
        match statement.node:
            # Dataclasses look up `ClassVar` by name, in annotations that are never evaluated.
            case ast.ImportFrom(module="typing" | "dataclasses") | ast.ImportFrom(names=[ast.alias("*")]):
                stored.add(ANYTHING)
            case _ if statement.binds & {*own, "typing"} or (isinstance(statement.node, ast.Expr) and own & called):
                stored.add(ANYTHING)
        stored.update(ANYTHING * bool(own & stored))
        return statement.binds | stored | {name for name in other if name in own or self._can_change(name)}

    def _can_change(self, name: str) -> bool:
        """No mere mention changes a library, a plain function or a number."""
        nodes = (statement.node for statement in self.binders.get(name, ()) if not statement.is_import)
        plain = (n for n in nodes if not isinstance(n, ast.FunctionDef) or n.decorator_list)
        return any(not isinstance(getattr(node, "value", None), ast.Constant) for node in plain)

    def _effects(self, statement: Statement, calls_only: bool) -> Mentions:
        """What it mentions, itself or through the file's functions and classes."""
        found = Mentions(*map(set, statement.now))
        followed: set[str] = set()
        while fresh := (found.called if calls_only else found.called | found.other) - followed:
            followed |= fresh
            for definition in (s for name in fresh for s in self.binders.get(name, ()) if name in s.defines):
                for names, more in zip(found, definition.when_called, strict=True):
                    names |= more
        return found

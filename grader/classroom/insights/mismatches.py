"""A class that follows the teacher's own sheet, whose names are not the exercise's: the config.yaml lines that fit it.

Students' code is searched with patterns, and never parsed.
"""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.classroom.insights.likeness import bare
from grader.classroom.results.records import Mismatch, Record
from grader.model.course import Exercise

_DEFINITION = re.compile(r"(?m)^([ \t]*)(class|def)[ \t]+(\w{1,80})")
_MAX_DEFINITIONS = 100
_MAX_CHARACTERS = 20_000


class _Definition(NamedTuple):
    text: str
    members: dict[str, "_Definition"]

    @property
    def parameters(self) -> dict[str, bool]:
        """Each with whether it has a default."""
        inner = re.sub(r"\[[^][]*\]|\([^()]*\)(?=\s*[,)])", "", self.text.partition("(")[2]).partition(")")[0]
        found = {name[1]: "=" in each for each in inner.split(",") if (name := re.match(r"\s*(\w+)", each))}
        return {name: has_default for name, has_default in found.items() if name != "self"}

    @property
    def returned(self) -> list[str]:
        """The names in the last `return`, unless it returns the instance."""
        lines = re.findall(r"(?m)^[ \t]+return[ \t]+(.+)", self.text)
        parts = lines[-1].split(",") if lines and lines[-1].strip() not in ("self", "None") else []
        return [part.strip().removeprefix("self.") for part in parts]


def _outline(code: str) -> dict[str, _Definition]:
    code = bare(code)
    heads = list(_DEFINITION.finditer(code))[:_MAX_DEFINITIONS]
    outline: dict[str, _Definition] = {}
    members: dict[str, _Definition] | None = None
    for position, head in enumerate(heads):
        end = next((later.start() for later in heads[position + 1 :] if len(later[1]) <= len(head[1])), len(code))
        definition = _Definition(code[head.start() : end][:_MAX_CHARACTERS], {})
        if not head[1]:
            outline[head[3]] = definition
            members = definition.members if head[2] == "class" else None
        elif members is not None:
            members[head[3]] = definition
    return outline


def _closest(name: str, candidates: Iterable[str]) -> str | None:
    def likeness(other: str) -> float:
        return difflib.SequenceMatcher(None, name.lower(), other.lower()).ratio()

    return max(sorted(each for each in candidates if each.isidentifier()), key=likeness, default=None)


class Comparer:
    """Holds students' definitions against the reference solution's."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        solution = exercise.reference_folder / "solution.py"
        self._ours = _outline(solution.read_text("utf-8-sig", "replace")) if solution.is_file() else {}

    def mismatches(self, code: str) -> tuple[Mismatch, ...]:
        return tuple(self._compare(self._exercise.description.defines, self._ours, _outline(code)))

    def _compare(
        self, required: dict[str, tuple[str, ...] | None], ours: dict[str, _Definition], theirs: dict[str, _Definition]
    ) -> Iterator[Mismatch]:
        spare = {name for name in theirs if not name.startswith("_")} - set(map(self._exercise.name, required))
        for name in (each for each in required if each in ours):
            methods, found = required[name], self._exercise.name(name)
            if found not in theirs:
                stand_in = _closest(found, (each for each in spare if bool(theirs[each].members) == bool(methods)))
                if stand_in is None:
                    continue
                spare.remove(found := stand_in)
                yield Mismatch("rename", name, (found,))
            if not methods:
                yield from self._parameters(ours[name], theirs[found])
                continue
            mine, yours = ours[name].members, theirs[found].members
            if "__init__" in mine and "__init__" in yours:
                yield from self._parameters(mine["__init__"], yours["__init__"])
            renamed = list(self._compare(dict.fromkeys(methods), mine, yours))
            yield from renamed
            called = {each.name: each.theirs[0] for each in renamed}
            for method in methods:
                own = yours.get(called.get(method, self._exercise.name(method)))
                if own and method in mine and not own.returned:
                    yield from self._results(method, mine[method].returned, own)

    def _parameters(self, ours: _Definition, theirs: _Definition) -> Iterator[Mismatch]:
        """Checks pass by name only the parameters that have defaults."""
        absent = [name for name in ours.parameters if self._exercise.name(name) not in theirs.parameters]
        spare = [name for name in theirs.parameters if name not in map(self._exercise.name, ours.parameters)]
        for name in absent:
            near = difflib.get_close_matches(name, spare, 1, 0.7)
            if (found := next(iter(near or spare), None)) is not None:
                spare.remove(found)
                if ours.parameters[name] and found.isidentifier():
                    yield Mismatch("rename", name, (found,))

    def _results(self, method: str, expected: list[str], theirs: _Definition) -> Iterator[Mismatch]:
        targets = (line.partition("=")[0] for line in theirs.text.split("\n") if "=" in line)
        stored = set([name for target in targets for name in re.findall(r"self\.(\w{1,80})", target)][:50])
        found = []
        for name in expected:
            if (attribute := _closest(name, stored)) is None:
                return
            stored.remove(attribute)
            found.append(attribute)
        if found and tuple(found) != self._exercise.settings.results.get(method):
            yield Mismatch("results", method, tuple(found))


def lines_to_paste(records: Sequence[Record], exercises: Sequence[Exercise]) -> list[str]:
    """For the mismatches that most of the graded class shares, with what the course already says."""
    lines = []
    for exercise in exercises:
        results = [each for record in records for each in record.exercises if each.id == exercise.id]
        counts = Counter(mismatch for result in results for mismatch in set(result.mismatches))
        shared = sorted(each for each, count in counts.items() if count > 1 and 2 * count > len(results))
        lines += [f"  {exercise.id}:"] if shared else []
        if rename := {each.name: each.theirs[0] for each in shared if each.setting == "rename"}:
            lines += ["    rename:", *(f"      {k}: {v}" for k, v in (exercise.settings.rename | rename).items())]
        if attributes := {each.name: each.theirs for each in shared if each.setting == "results"}:
            merged = exercise.settings.results | attributes
            lines += ["    results:", *(f"      {name}: [{', '.join(theirs)}]" for name, theirs in merged.items())]
    return ["exercises:", *lines] if lines else []

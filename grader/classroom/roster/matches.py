"""Which row of the gradebook is which student: by id, then by name, and never by a guess."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.classroom.records import Person, Platform
from grader.classroom.roster.identities import id_forms, name_forms, plain_id, typed_id
from grader.classroom.roster.layout import Roster


class Matches(NamedTuple):
    """By student's key. `doubtful` has the rows that each may be; `unmatched` have none."""

    rows: dict[str, int]
    doubtful: dict[str, list[int]]
    unmatched: list[str]


def match(students: Sequence[Person], aliases: Mapping[str, str], platform: Platform, roster: Roster) -> Matches:
    finder = _Finder(roster, platform)
    claims = {student.key: finder.claim(student, aliases.get(student.key)) for student in students}
    # Two students who claim one row both wait for the teacher, unless one has it by a stronger right.
    best: dict[int, int] = {}
    for strength, rows in claims.values():
        best.update({row: max(strength, best.get(row, 0)) for row in rows})
    claimants = Counter(row for strength, rows in claims.values() for row in rows if strength == best[row])
    matches = Matches({}, {}, [])
    for key, (strength, rows) in claims.items():
        if not rows:
            matches.unmatched.append(key)
        elif len(rows) == 1 and strength and strength == best[rows[0]] and claimants[rows[0]] == 1:
            matches.rows[key] = rows[0]
        else:
            matches.doubtful[key] = rows
    return matches


_CONTRADICTED, _BY_NAME, _BY_ID, _BY_ALIAS = range(4)


class _Finder:
    def __init__(self, roster: Roster, platform: Platform) -> None:
        self._rows = roster.students
        self._same_platform = roster.platform == platform != "folder"
        self._is_plain_sheet = roster.platform == "folder"
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for row, student in roster.students.items():
            entries = [("exact", each) for each in student.ids]
            entries += (("id", form) for form in id_forms(student))
            entries += (("name", form) for form in name_forms(student.name))
            for entry in (*entries, ("platform", typed_id(student.platform_id)), ("key", student.key)):
                self._index[entry].add(row)

    def claim(self, student: Person, alias: str | None) -> tuple[int, list[int]]:
        if alias:
            found = sorted({*self._by_id([alias]), *self._find("platform", [typed_id(alias)])})
            return _BY_ALIAS, found or self._find("key", [alias]) or self._find("name", name_forms(alias))
        # A student who handed in nothing was taken from their own row.
        same = self._find("key", [student.key])
        if rows := [row for row in same if (self._rows[row].name, self._rows[row].ids) == (student.name, student.ids)]:
            return _BY_ID, rows
        named = self._find("name", name_forms(student.name))
        own = [typed_id(student.platform_id)]
        if rows := (self._find("platform", own) if self._same_platform else []) or self._by_id(student.ids):
            # A mistyped number can be somebody else's.
            return (_CONTRADICTED, sorted({*rows, *named})) if self._clashes(rows, named) else (_BY_ID, rows)
        # In a teacher's own sheet a platform's number may be a coincidence, so the name must not speak against it.
        listed = self._find("id", own) if self._is_plain_sheet else []
        exact = self._find("exact", own)
        if rows := [row for row in listed if row in named or (row in exact and not self._rows[row].name)]:
            return _BY_ID, rows
        return _CONTRADICTED if any(self._has_other_id(student, row) for row in named) else _BY_NAME, named

    def _clashes(self, rows: list[int], named: list[int]) -> bool:
        return bool(named) and not self._same_platform and not set(rows) & set(named)

    def _has_other_id(self, student: Person, row: int) -> bool:
        theirs = self._rows[row]
        if self._same_platform and student.platform_id and theirs.platform_id:
            return True
        numbers = [{len(plain_id(each)) for each in who.ids if plain_id(each).isdigit()} for who in (student, theirs)]
        return bool(numbers[0] & numbers[1]) or (self._same_platform and bool(student.ids and theirs.ids))

    def _by_id(self, ids: Sequence[str]) -> list[int]:
        return self._find("exact", ids) or self._find("id", map(plain_id, ids))

    def _find(self, kind: str, values: Iterable[str]) -> list[int]:
        return sorted({row for value in values if value for row in self._index.get((kind, value), ())})

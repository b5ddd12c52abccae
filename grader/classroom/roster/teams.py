"""Moodle's team downloads. A team's number looks like a participant's, and may be somebody's, so it is never used."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from grader.classroom.download.handin import Handin
from grader.classroom.records import Notice, Person
from grader.classroom.roster.export import Export
from grader.model.text import Text

_TEAM_NAME = re.compile(r"(?i)\b(team|group|groupe|grupp?[eo]|groep|[eé]quip[eo])|小组|分组|第.组|团队")
_NEEDS_WORKSHEET = Text(
    "These look like teams. Give Moodle's grading worksheet as --gradebook, so that each member "
    "gets the mark and the page.",
    "这些看起来是小组。请用 --gradebook 给出 Moodle 的评分表，这样每名成员才能得到分数和反馈页面。",
)


def with_members(handins: Sequence[Handin], export: Export | None) -> tuple[list[Handin], list[Notice]]:
    """A Handin for each member that the worksheet lists, in place of their team's. Students' own are left alone."""
    names = {_letters(handin.student.name) for handin in handins}
    if export is None or export.roster.platform != "moodle":
        if 2 * sum(bool(_TEAM_NAME.search(handin.student.name)) for handin in handins) <= len(handins):
            return list(handins), []
        return list(map(_numberless, handins)), [Notice("gradebook", _NEEDS_WORKSHEET)]
    people, rows = export.roster.students, export.table.rows
    own = {_letters(person.name) for person in people.values()} - {""}
    # The column's heading is translated, so it is known by the teams' names.
    fits = [sum(_letters(rows[row][n]) in names - own for row in people) for n in range(len(export.headings))]
    if not any(fits[1:]):
        is_individual = "Group" not in export.headings or any(each in name for each in own for name in names)
        return list(handins if is_individual else map(_numberless, handins)), []
    column = fits.index(max(fits[1:]), 1)
    teams: dict[str, dict[str, list[Person]]] = {}
    for row, person in people.items():
        name = rows[row][column]
        teams.setdefault(_letters(name), {}).setdefault(name.replace("_", " "), []).append(person)
    alike = Counter(_letters(handin.student.name) for handin in handins)
    same = Counter(handin.student.name for handin in handins)
    found = []
    for handin in handins:
        team = handin.student
        named = teams.get(_letters(team.name), {})
        # Where names are alike only the exact one will do, and two teams with one name cannot be told apart.
        is_alone = len(named) == alike[_letters(team.name)] == 1
        listed = next(iter(named.values())) if is_alone else named.get(team.name, []) * (same[team.name] == 1)
        keyed = (replace(each, key=f"{each.name or team.name}_{each.platform_id}", team=team.key) for each in listed)
        found += [replace(handin, student=member) for member in keyed] or [_numberless(handin)]
    return found, []


def _numberless(handin: Handin) -> Handin:
    return replace(handin, student=replace(handin.student, platform_id=""))


def _letters(name: str) -> str:
    """A download's names have lost their underscores, and what no file may be called."""
    return re.sub(r"[\W_]", "", name).casefold()

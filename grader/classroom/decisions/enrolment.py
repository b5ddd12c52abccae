"""Who is in the class: the download's students, with the teacher's replacements and overrides."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from grader.classroom.decisions.overrides import Override
from grader.classroom.download.handin import Handin, Supplied
from grader.classroom.folder import folder_names
from grader.classroom.records import Notice, Person, Platform
from grader.classroom.roster.layout import Roster
from grader.classroom.roster.people import People
from grader.model.errors import UsageError
from grader.model.text import Text, one_line

NO_WORK = Text("{key} has handed in nothing.", "{key} 没有提交作业。")
_REPLACED = Text(
    "The files in replacements/{folder} take the download's place, for what they answer. Delete it to undo this.",
    "replacements/{folder} 里的文件所回答的练习，以这些文件为准。删除该文件夹即可撤销。",
)
_ADDED = Text("They were added, with this score.", "已按这个分数添加了一行。")
_UNUSED = Text("The row was not used.", "这一行没有生效。")
_TWICE = Text("{key} has a row already. Put everything in one.", "{key} 已经有一行了。请合并成一行。")
_TWO_FOLDERS = Text(
    "replacements/{first} and replacements/{second} both hold work of {key}. Keep one.",
    "replacements/{first} 和 replacements/{second} 都是 {key} 的作业。请只保留一个。",
)


class Enrolment:
    """`handins`, `overrides` and the names of their `folders` and `replacements` are by student's key."""

    def __init__(
        self,
        downloaded: Sequence[Handin],
        replacements: Mapping[str, Supplied],
        overrides: Sequence[Override],
        platform: Platform = "folder",
        roster: Roster | None = None,
    ) -> None:
        self._platform, self._roster = platform, roster
        self._downloaded = [handin.student for handin in downloaded]
        self.handins = {handin.student.key: handin for handin in downloaded}
        self.overrides: dict[str, Override] = {}
        self.replacements: dict[str, str] = {}
        self.notices: list[Notice] = []
        # An alias says which row of the gradebook is whose, and so what the other words mean.
        self.aliases: dict[str, str] = {}
        aliased = {each: self.people.find(each.student, each.place) for each in overrides if each.alias}
        if aliased:
            self.aliases = {who.key if who else each.student: each.alias for each, who in aliased.items()}
            del self.people
        self._supply(replacements)
        for override in (each for each in overrides if not self.team(each.student)):
            self._override(override, aliased.get(override) or self.people.find(override.student, override.place))
        self._override_teams([each for each in overrides if self.team(each.student)])
        self.handins = {key: self.handins[key] for key in sorted(self.handins, key=in_order)}
        self.aliases = {key: each.alias for key, each in self.overrides.items() if each.alias}
        self.folders = folder_names(list(self.handins))

    @cached_property
    def people(self) -> People:
        return People(self._downloaded, self.aliases, self._platform, self._roster)

    def team(self, word: str) -> list[Person]:
        """The members of the Moodle team of this name, if there is one."""
        return self._teams.get(word.casefold(), [])

    @cached_property
    def _teams(self) -> dict[str, list[Person]]:
        teams: dict[str, list[Person]] = {}
        for member in (each for each in self._downloaded if each.team and self._platform == "moodle"):
            for name in {member.team, member.team.rpartition("_")[0]}:
                teams.setdefault(name.casefold(), []).append(member)
        return teams

    def _override_teams(self, overrides: Sequence[Override]) -> None:
        """A member's own row comes first, and their team's fills what it leaves empty."""
        seen: set[str] = set()
        for override in overrides:
            members = self.team(override.student)
            if members[0].team in seen:
                raise override.error(_TWICE.format(key=members[0].team))
            seen.add(members[0].team)
            for member in members:
                own = self.overrides.get(member.key, Override())._asdict()
                given = {name: value for name, value in own.items() if value != Override._field_defaults[name]}
                said = override.said + own["said"]
                self.overrides[member.key] = override._replace(**{"alias": "", **given, "said": said})

    def find(self, word: str) -> Person | None:
        """Also those whom only the teacher has named. Raises UsageError if the word fits several students."""
        added = self.handins.get(one_line(word))
        return self.people.find(word) or (added.student if added else None)

    def _supply(self, replacements: Mapping[str, Supplied]) -> None:
        owners = {folder: key for key, folder in folder_names(list(self.handins)).items()}
        strangers = []
        for folder, supplied in replacements.items():
            student = self.handins[owners[folder]].student if folder in owners else self.people.owner(folder)
            if student is None:
                strangers.append(student := _newcomer(folder))
            if (first := self.replacements.setdefault(student.key, folder)) != folder:
                raise UsageError(_TWO_FOLDERS.format(first=first, second=folder, key=student.key))
            handin = self.handins.get(student.key, Handin(student, ()))
            self.handins[student.key] = replace(
                handin, supplied=supplied, remarks=(*handin.remarks, _REPLACED.format(folder=folder))
            )
        if strangers:
            self._downloaded += strangers
            del self.people

    def _override(self, override: Override, found: Person | None) -> None:
        """A score stands even with no work, as for work shown on paper. But an unknown name may be a slip."""
        if override.doubt and not found:
            raise UsageError(Text.join([self.people.nobody(override.student), override.doubt], " "))
        student = found or _newcomer(override.student)
        is_unused = student.key not in self.handins and override.score is None
        if is_unused or not found:
            why = NO_WORK.format(key=student.key) if found else self.people.nobody(override.student)
            text = Text.join([override.place, why, Text(" "), _UNUSED if is_unused else _ADDED], "")
            self.notices.append(Notice("overrides", text))
        if is_unused:
            return
        self.handins.setdefault(student.key, Handin(student, ()))
        if self.overrides.setdefault(student.key, override) is not override:
            raise override.error(_TWICE.format(key=student.key))


def in_order(key: str) -> tuple[str, str]:
    return key.casefold(), key


def _newcomer(word: str) -> Person:
    return Person(one_line(word), one_line(word), (one_line(word),))

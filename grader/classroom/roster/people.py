"""Whom the teacher means by a word: anyone in the download or the gradebook, and never one of two."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from grader.classroom.folder import folder_names
from grader.classroom.records import Person, Platform
from grader.classroom.roster.identities import Directory
from grader.classroom.roster.layout import Roster
from grader.classroom.roster.matches import match
from grader.model.errors import UsageError
from grader.model.spelling import suggestion
from grader.model.text import Text, one_line

_SEVERAL = Text(
    "'{word}' is ambiguous. It could be any of: {keys}. Give one of those.", "“{word}”可能是：{keys}。请写其中之一。"
)
_NOBODY = Text("'{word}' is not in the download.{near}", "下载的作业里没有“{word}”。{near}")
_NOWHERE = Text("'{word}' is not in the download or the gradebook.{near}", "下载的作业和成绩册里都没有“{word}”。{near}")


class People:
    """A student and their row of the gradebook are one person. A row that is nobody's is a person too."""

    def __init__(
        self, students: Sequence[Person], aliases: Mapping[str, str], platform: Platform, roster: Roster | None
    ) -> None:
        self._has_roster = roster is not None
        known = {each.key: [each] for each in students}
        for key, alias in aliases.items():
            known.get(key, []).append(Person("", alias, (alias,)))
        people = list(known.values())
        if roster:
            matches = match(students, aliases, platform, roster)
            owners = {row: key for key, row in matches.rows.items()}
            for key, rows in matches.doubtful.items():  # The ids of a row that may be theirs may mean them.
                known[key] += (replace(roster.students[row], key="", name="") for row in rows if row not in owners)
            for row, listed in roster.students.items():
                if row in owners:
                    known[owners[row]] += _names_of(listed, roster)
                elif listed.key not in known:
                    # Another platform's number would send their feedback to somebody else.
                    own = listed if roster.platform == platform else replace(listed, platform_id="")
                    people.append([own, *_names_of(listed, roster)])
        self._keys = [person[0].key for person in people]
        self._directory = Directory(people)
        self._folders = {
            folder_names([each.key])[each.key]: each.key for person in people for each in person if each.key
        }

    def find(self, word: str, place: Text | None = None) -> Person | None:
        """Raises UsageError, which starts with `place`, if the word fits several."""
        found = self._directory.find(word)
        if len(found) > 1:
            keys = "; ".join(self._directory.word_for(each) for each in found[:10])
            raise UsageError(Text.join(filter(None, [place, _SEVERAL.format(word=one_line(word), keys=keys)]), ""))
        return next(iter(found), None)

    def owner(self, folder: str) -> Person | None:
        """Whose replacements a folder of this name holds."""
        word = f"[{self._folders[folder]}]" if folder in self._folders else folder
        return self.find(word, Text("replacements/{folder}: ").format(folder=one_line(folder)))

    def nobody(self, word: str) -> Text:
        text = _NOWHERE if self._has_roster else _NOBODY
        return text.format(word=one_line(word), near=suggestion(word, self._keys))


def _names_of(listed: Person, roster: Roster) -> list[Person]:
    """Moodle's worksheet writes a word before the number."""
    return [listed, Person(f"Participant {listed.platform_id}")] if roster.platform == "moodle" else [listed]

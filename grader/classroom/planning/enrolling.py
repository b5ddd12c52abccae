"""Who is in the class: the download's students, with the teacher's replacements and overrides."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.downloads.handin import Entry, Handin, Student
from grader.classroom.results.folder import folder_names
from grader.classroom.results.records import Notice
from grader.classroom.sheets.identities import Directory
from grader.classroom.sheets.overrides import Override
from grader.model.errors import UsageError
from grader.model.spelling import suggestion
from grader.model.text import Text, one_line

_REPLACED = Text(
    "Graded on the files in replacements/{folder}, not on the download. Delete that folder to undo this.",
    "评分用的是 replacements/{folder} 里的文件，而不是下载的作业。删除该文件夹即可撤销。",
)
_SEVERAL = Text("'{word}' could be any of: {keys}. Give one of those.", "“{word}”可能是：{keys}。请写其中之一。")
_NOBODY = Text("'{word}' is not in the download.{near}", "下载的作业里没有“{word}”。{near}")
_ADDED = Text("They were added, with this score.", "已按这个分数添加了一行。")
_UNUSED = Text("The row was not used.", "这一行没有生效。")
_TWICE = Text("{key} has a row already. Put everything in one.", "{key} 已经有一行了。请合并成一行。")


class Enrolment(NamedTuple):
    """`folders` and `overrides` are by student's key."""

    handins: list[Handin]
    folders: dict[str, str]
    overrides: dict[str, Override]
    notices: list[Notice]

    def find(self, word: str) -> Student | None:
        """Raises UsageError if the word fits several students."""
        aliased = (key for key, override in self.overrides.items() if override.alias == word)
        directory = Directory(handin.student for handin in self.handins)
        return _one(directory, word) or _one(directory, next(aliased, word))

    def nobody(self, word: str) -> Text:
        near = suggestion(word, (handin.student.key for handin in self.handins))
        return _NOBODY.format(word=one_line(word), near=near)


def enrol(
    downloaded: Sequence[Handin], replacements: Mapping[str, tuple[Entry, ...]], overrides: Iterable[Override]
) -> Enrolment:
    folders = folder_names([handin.student.key for handin in downloaded])
    by_folder = {folders[handin.student.key]: handin for handin in downloaded}
    for folder, entries in replacements.items():
        handin = by_folder.get(folder) or _newcomer(folder)
        by_folder[folder] = replace(handin, entries=entries, remarks=(_REPLACED.format(folder=folder),), replaced=True)
    enrolment = Enrolment(list(by_folder.values()), {}, {}, [])
    listed = list(overrides)
    directory = Directory(handin.student for handin in enrolment.handins if listed)
    for override in listed:
        student = _one(directory, override.student, override.place) or _absentee(enrolment, override)
        if student and enrolment.overrides.setdefault(student.key, override) is not override:
            raise UsageError(Text.join([override.place, _TWICE.format(key=student.key)], ""))
    enrolment.folders.update(folder_names([handin.student.key for handin in enrolment.handins]))
    enrolment.handins.sort(key=lambda handin: (handin.student.key.casefold(), handin.student.key))
    return enrolment


def _newcomer(word: str) -> Handin:
    return Handin(Student(one_line(word), one_line(word), (one_line(word),)), ())


def _absentee(enrolment: Enrolment, override: Override) -> Student | None:
    """A score stands even with no work, as for work shown on paper. But the name may be a slip, so say so."""
    outcome = _UNUSED if override.score is None else _ADDED
    text = Text("{place}{nobody} {outcome}").format(
        place=override.place, nobody=enrolment.nobody(override.student), outcome=outcome
    )
    enrolment.notices.append(Notice("overrides", text))
    if override.score is None:
        return None
    enrolment.handins.append(_newcomer(override.student))
    return enrolment.handins[-1].student


def _one(directory: Directory, word: str, place: Text | None = None) -> Student | None:
    found = directory.find(word)
    if len(found) > 1:
        text = _SEVERAL.format(word=one_line(word), keys="; ".join(each.key for each in found[:10]))
        raise UsageError(Text.join(filter(None, [place, text]), ""))
    return next(iter(found), None)

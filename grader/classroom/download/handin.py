"""What one student handed in, before any of it is read."""

from datetime import datetime

from msgspec import Struct

from grader.classroom.records import Person
from grader.model.text import Text


class Entry(Struct, frozen=True):
    """A file or folder. `origin` finds it again: a path on disk, or a member's number in its zip.

    `refusal` says why it will not be read.
    """

    parts: tuple[str, ...]
    origin: str | int
    size: int = 0
    is_folder: bool = False
    refusal: Text | None = None

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    def at(self, *parts: str) -> "Entry":
        return Entry(parts, self.origin, self.size, self.is_folder, self.refusal)


Supplied = tuple[tuple[Entry, ...], ...]


class Upload(Struct, frozen=True):
    entries: tuple[Entry, ...]
    time: datetime | None = None


class Handin(Struct, frozen=True):
    """`time`, `marked_late` and `extended_to` are the platform's word. `remarks` are for the teacher to look at.

    `supplied` are the sets of files that the teacher gave afterwards, and `earlier` the student's other uploads, the
    newest first.
    """

    student: Person
    entries: tuple[Entry, ...]
    time: datetime | None = None
    marked_late: bool = False
    remarks: tuple[Text, ...] = ()
    supplied: Supplied = ()
    earlier: tuple[Upload, ...] = ()
    extended_to: datetime | None = None

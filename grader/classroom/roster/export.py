"""The teacher's gradebook as they exported it."""

from datetime import datetime
from pathlib import Path

from grader.classroom.roster.layout import has_headings, identifying, read_roster
from grader.classroom.roster.tables import Table
from grader.model.moments import moment
from grader.model.text import Text

_MOODLE_TIME = "Last modified (submission)"
_NO_STUDENTS = Text("It lists no students below a row of headings.", "表头下面没有学生。")


class Export:
    """`path` is the teacher's file. If that is gone, `stand_in` is our copy of it."""

    def __init__(self, path: Path, stand_in: Path | None = None) -> None:
        self.path, self.is_gone = path, stand_in is not None
        self.table = Table(stand_in or path, has_headings)
        if not any(map(any, self.table.rows)):
            raise self.table.error(_NO_STUDENTS)
        self.roster = read_roster(self.table.rows)
        self.headings = self.table.rows[self.roster.header]
        self.table.require_values(self.roster.header, identifying(self.headings))
        if not self.roster.students:
            raise self.table.error(_NO_STUDENTS)

    def times(self) -> dict[str, datetime]:
        """By participant's number, the hand-in times that Moodle's worksheet has and its download lacks."""
        return {number: time for number, cell in self.cells(_MOODLE_TIME).items() if (time := moment(cell))}

    def cells(self, heading: str) -> dict[str, str]:
        """By the platform's number for each student."""
        if heading not in self.headings:
            return {}
        column, students = self.headings.index(heading), self.roster.students.items()
        return {each.platform_id: self.table.rows[row][column] for row, each in students if each.platform_id}

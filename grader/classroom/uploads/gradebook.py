"""Fills one column of the teacher's own export, in a copy."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.records import GradebookChoice, Notice, Platform, Record
from grader.classroom.request import Teacher
from grader.classroom.roster.export import Export
from grader.classroom.roster.layout import Column
from grader.classroom.roster.matches import Matches, match
from grader.classroom.roster.tables import Changes, number
from grader.model.text import Text, one_line

_EXCUSED = ("ex", "excused", "exempt", "免修", "免做")
_WHICH_COLUMN = Text(
    "Say which column to fill with --column. It has: {columns}.", "请用 --column 指定要填的列。现有的列：{columns}。"
)
_NOT_FOR_MARKS = Text("The column '{column}' does not hold marks.", "“{column}”不是成绩列。")
_OUT_OF = Text("What is the column '{column}' out of?", "“{column}”这一列的满分是多少？")
_NO_MAXIMUM = Text(
    "The column '{column}' does not say what it is out of. Give --out-of N.",
    "“{column}”这一列没有写明满分。请用 --out-of N 指定。",
)
_UNMATCHED = Text(
    "Not in the gradebook. If they are there under another id, give it as their alias in overrides.csv.",
    "成绩册里找不到。如果学生在成绩册里用的是别的学号，请在 overrides.csv 的别名一列填上。",
)
_DOUBTFUL = Text(
    "Not entered, as the row is in doubt: {rows}. Give the right row's id as their alias in overrides.csv.",
    "无法确定是哪一行，没有填入：{rows}。请在 overrides.csv 的别名一列填上正确的学号。",
)
_KEPT = Text("Excused in the gradebook, and left so.", "成绩册里标为免做，没有改动。")
_REPLACED = Text("The gradebook had {old}; the copy has {new:g}.", "成绩册里原来是 {old}，副本里是 {new:g}。")
_FILLED = Text(
    "{count} of {rows} rows filled in the column '{column}', out of {maximum:g}",
    "“{column}”一列（满分 {maximum:g}）的 {rows} 行中填了 {count} 行",
)


class Filled(NamedTuple):
    """`missing` are the rows that no work matched."""

    changes: Changes
    missing: list[Record]
    notices: list[Notice]
    description: Text


class Gradebook:
    """Settles the column and its maximum at once, so that no question comes after the grading.

    `titles` are what the column may be called; the first names a new one.
    """

    def __init__(self, export: Export, choice: GradebookChoice, titles: Sequence[str], teacher: Teacher) -> None:
        self.table, self._roster, self._headings = export.table, export.roster, export.headings
        self._suffix = export.path.suffix.lower()
        self._column = self._named_column(choice.column) if choice.column else self._likely_column(titles)
        heading = one_line(self._column.heading)
        maximum = choice.out_of or self._column.maximum or teacher.ask_number(_OUT_OF.format(column=heading))
        if not maximum:
            raise self.table.error(_NO_MAXIMUM.format(column=heading))
        self._maximum = maximum
        self.choice = replace(choice, out_of=choice.out_of if self._column.maximum else maximum)

    @property
    def file_name(self) -> str:
        suffix = self._suffix if self._suffix in (".xls", ".tsv", ".txt") else ".csv"
        return "gradebook" + (".xlsx" if self.table.is_workbook else suffix)

    def fill(self, records: Sequence[Record], aliases: Mapping[str, str], platform: Platform) -> Filled:
        matches = match([record.student for record in records], aliases, platform, self._roster)
        position, notices = self._column.position, list(self._doubts(matches))
        changes: dict[tuple[int, int], float | None] = {}
        for record in records:
            key = record.student.key
            if (row := matches.rows.get(key)) is None or record.score is None:
                continue
            old = "".join(self.table.rows[row][position : position + 1])
            new = round(record.score * self._maximum / 100, 2)
            if old.casefold() in _EXCUSED:
                notices.append(Notice("gradebook", _KEPT, (key,)))
            elif number(old) == new:
                changes[row, position] = None
            else:
                changes[row, position] = new
                if number(old.removesuffix("%")) is not None:
                    notices.append(Notice("gradebook", _REPLACED.format(old=old, new=new), (key,)))
        description = _FILLED.format(
            count=len(changes),
            rows=len(self._roster.students),
            column=one_line(self._column.heading),
            maximum=self._maximum,
        )
        cells: dict[tuple[int, int], str | float] = {at: new for at, new in changes.items() if new is not None}
        if position == len(self._headings):
            cells |= {(row, position): "" for row in self._roster.students if (row, position) not in cells}
            cells[self._roster.header, position] = self._column.heading
        return Filled(cells, list(self._missing(matches)), notices, description)

    def _doubts(self, matches: Matches) -> Iterator[Notice]:
        if matches.unmatched:
            yield Notice("gradebook", _UNMATCHED, tuple(matches.unmatched))
        for key, rows in matches.doubtful.items():
            who = "; ".join(self._roster.students[row].key for row in rows[:5])
            yield Notice("gradebook", _DOUBTFUL.format(rows=who), (key,))

    def _missing(self, matches: Matches) -> Iterator[Record]:
        claimed = {*matches.rows.values(), *(row for rows in matches.doubtful.values() for row in rows)}
        return (Record(each, "missing") for row, each in self._roster.students.items() if row not in claimed)

    def _named_column(self, name: str) -> Column:
        columns, is_plain = self._roster.columns, self._roster.platform == "folder"
        exact = [column for column in columns if column.heading.casefold() == name.strip().casefold()]
        if not exact and name in self._headings:
            raise self.table.error(_NOT_FOR_MARKS.format(column=name))
        titled = [column for column in columns if _words(_title(column.heading)) == _words(name)]
        found = exact or titled or [column for column in columns if _mentions(column, name)]
        if not found and is_plain:
            return Column(len(self._headings), name, 100)
        return self._only(found)

    def _likely_column(self, titles: Sequence[str]) -> Column:
        columns = self._roster.columns
        found = [column for column in columns if any(_mentions(column, title) for title in titles)]
        if self._roster.platform != "folder":
            return self._only(found or columns)
        if not columns:
            return Column(len(self._headings), titles[0], 100)
        # In a teacher's own sheet, a lone column that is filled in is some other homework's.
        rows = [self.table.rows[row] for row in self._roster.students]
        is_free = len(columns) == 1 and 2 * sum(bool(row[columns[0].position]) for row in rows) <= len(rows)
        return self._only(found or (columns if is_free else []))

    def _only(self, found: Sequence[Column]) -> Column:
        if len(found) != 1:
            listed = "; ".join(one_line(column.heading, 80) for column in self._roster.columns[:40])
            raise self.table.error(_WHICH_COLUMN.format(columns=listed or "-"))
        return found[0]


def _title(heading: str) -> str:
    return re.split(r" Points Grade| ?[(\[（|/]", heading)[0]


def _words(text: str) -> list[str]:
    return re.findall(r"\d+|[a-z]+|[^\W_]", text.casefold())


def _mentions(column: Column, title: str) -> bool:
    """In whole words, so that HW1 is not HW10; and however they are joined, so that kmeans is K-Means."""
    wanted = "".join(_words(title))
    words = _words(_title(column.heading) if wanted.isdigit() and len(wanted) < 4 else column.heading)[:40]
    return any("".join(words[start:end]) == wanted for end in range(len(words) + 1) for start in range(end))

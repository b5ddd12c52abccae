"""The teacher's decisions about single students. The grader starts this sheet, and never writes to it again."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from grader.classroom.folder import OVERRIDES
from grader.classroom.roster.tables import Rows, Table, number
from grader.model.moments import moment
from grader.model.spelling import suggestion
from grader.model.text import Language, Text, one_line

_COLUMNS = {
    "student": Text("student", "学生"),
    "score": Text("score", "分数"),
    "extension": Text("extension", "延期"),
    "handed_in": Text("handed_in", "提交时间"),
    "alias": Text("alias", "别名"),
    "comment": Text("comment", "评语"),
}
_SPELLINGS = {re.sub("_", "", word): name for name, text in _COLUMNS.items() for word in (text.en, text.zh)} | {
    "handin": "handed_in",
    "handintime": "handed_in",
    "comments": "comment",
    **dict.fromkeys(("grade", "mark", "成绩"), "score"),
    # The teacher's own columns. Any other is refused, as it may be a slip for one that changes a mark.
    **dict.fromkeys(("name", "note", "notes", "reason", "remark", "remarks", "姓名", "备注", "原因"), "private"),
}
_DURATION = re.compile(r"(?i)([\d.,]{1,6})\s*(?:(h|hours?|小时)|d|days?|天)?")

_NO_HEADER = Text("It needs a row of headings: {names}.", "需要一行表头：{names}。")
_UNKNOWN = Text(
    "The column '{name}' is not one of {names}, or is there twice.{near}",
    "“{name}”这一列不是 {names} 之一，或者出现了两次。{near}",
)
_NOBODY = Text("This row names no student.", "这一行没有写学生。")
_BAD = {
    "score": Text("The score '{value}' is not a number from 0 to 100.", "分数“{value}”不是 0 到 100 之间的数。"),
    "extension": Text(
        "The extension '{value}' is unclear. Write days (2), hours (12h) or a new deadline (2026-03-11 23:59).",
        "无法理解延期“{value}”。请写天数（2）、小时数（12h）或新的截止时间（2026-03-11 23:59）。",
    ),
    "handed_in": Text(
        "The time '{value}' is unclear. Write it with the year first: 2026-03-09 14:05.",
        "无法确定时间“{value}”。请把年份写在最前面：2026-03-09 14:05。",
    ),
}


class Override(NamedTuple):
    """`place` names its file and row."""

    student: str = ""
    place: Text = Text("")
    score: float | None = None
    extension: timedelta | datetime | None = None
    handed_in: datetime | None = None
    alias: str = ""
    comment: str = ""


def blank_sheet(language: Language) -> bytes:
    return (",".join(heading.say(language) for heading in _COLUMNS.values()) + "\r\n").encode("utf-8-sig")


def read_overrides(out: Path) -> Iterator[Override]:
    untouched = (b"", blank_sheet("en"), blank_sheet("zh"))
    for path in (out / name for name in OVERRIDES):
        if path.is_file() and (path.stat().st_size > 100 or path.read_bytes() not in untouched):
            yield from _read(Table(path, lambda rows: _header(rows) is not None))


def _column(heading: str) -> str | None:
    return _SPELLINGS.get(re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading)).casefold())


def _header(rows: Rows) -> int | None:
    found = ([_column(cell) for cell in row] for row in rows[:50])
    return next((n for n, names in enumerate(found) if "student" in names and len(set(names) - {None}) > 1), None)


def _read(table: Table) -> Iterator[Override]:
    names = ", ".join(_COLUMNS)
    if (top := _header(table.rows)) is None:
        raise table.error(_NO_HEADER.format(names=names))
    headings = table.rows[top]
    columns = list(map(_column, headings))
    table.require_values(top, [n for n, column in enumerate(columns) if column != "private"])
    for position, row in enumerate(table.rows[top + 1 :], top + 1):
        cells: dict[str, str] = {}
        for heading, column, cell in zip(headings, columns, row, strict=True):
            if cell and (column is None or column in cells):
                near = suggestion(heading, _COLUMNS)
                raise table.error(_UNKNOWN.format(name=one_line(heading or cell, 40), names=names, near=near), position)
            cells |= {column: cell} if column and column != "private" and cell else {}
        if any(re.search(r"\w", cell) for cell in cells.values()) and row != headings:
            yield _override(table, position, cells)


def _override(table: Table, position: int, cells: dict[str, str]) -> Override:
    if "student" not in cells:
        raise table.error(_NOBODY, position)
    typed = {name: unicodedata.normalize("NFKC", cells.get(name, "")) for name in _BAD}
    score, extension, handed_in = _score(typed["score"]), _extension(typed["extension"]), moment(typed["handed_in"])
    for name, value in zip(_BAD, (score, extension, handed_in), strict=True):
        if typed[name] and value is None:
            raise table.error(_BAD[name].format(value=one_line(cells[name], 40)), position)
    student, alias, comment = (one_line(cells.get(name, "")) for name in ("student", "alias", "comment"))
    return Override(student, table.error(Text(""), position).text, score, extension, handed_in, alias, comment)


def _score(text: str) -> float | None:
    score = number(re.sub(r"\s*(%|/\s*100|分)$", "", text))
    return score if score is not None and score <= 100 else None


def _extension(text: str) -> timedelta | datetime | None:
    found = _DURATION.fullmatch(text)
    count = number(found[1]) if found else None
    if not found or count is None:
        return moment(text)
    length = timedelta(hours=count) if found[2] else timedelta(days=count)
    return length if length.days <= 366 else None  # A longer one is a date that a spreadsheet turned into a number.

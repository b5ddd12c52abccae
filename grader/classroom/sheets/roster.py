"""The layout of a teacher's gradebook: whose export it is, its students, and the columns that take marks."""

import re
from collections.abc import Callable
from typing import NamedTuple

from grader.classroom.downloads.handin import Platform, Student
from grader.classroom.sheets.tables import Rows, number

_ID = re.compile(
    r"(?i)\b(s?id|uid|netid|user ?name|login|e-?mail|identifier)\b|(org ?defined|student|user) ?id|matri[ck]"
    r"|student (number|no)|学号|工号|账号|用户名|邮箱"
)
_NAME = re.compile(r"(?i)^(student|学生)$|name\b|姓名|^(姓|名|名字)$")
_NOT_A_PERSON = re.compile(r"(?i)\b(course|section|group|class|team|teacher|file|assignment)\b")
_NOT_MARKS = re.compile(
    r"(?i)^(no\.?|#|section|group|class|team|year|major|notes?|comments?|status|root account|last access|availability)$"
    r"|(current|final) (score|points|grade)|phone|序号|院系|学院|专业|班级|年级|性别|备注|电话|手机"
)
_MAXIMUM = re.compile(
    r"(?i)(?:total pts: ?(?:up to )?|maxpoints: ?|out of |\bmax\w*[.: ]*|满分[:： ]*|(?<![\d/])/ ?)(\d+(?:[.,]\d+)?)"
    r"|[(（\[] ?(\d+(?:[.,]\d+)?) ?(?:pts|points|marks|分)"
)
_PARTICIPANT = re.compile(r"\D+?(\d+)")


class Column(NamedTuple):
    """`maximum` is what the sheet says that it is out of."""

    position: int
    heading: str
    maximum: float | None


class Roster(NamedTuple):
    """`students` are by row, and each one's key is what the sheet calls them. A plain sheet's platform is `folder`."""

    platform: Platform
    header: int
    students: dict[int, Student]
    columns: list[Column]


def has_headings(rows: Rows) -> bool:
    return any(map(_identifying, rows[:50]))


def read_roster(rows: Rows) -> Roster:
    # A title may mention students too, but it fills fewer cells than the header does.
    def fit(n: int) -> tuple[bool, bool, int]:
        filled = sum(map(bool, rows[n]))
        return 2 * filled > widest, bool(_identifying(rows[n])), -n

    widest = max(sum(map(bool, row)) for row in rows[:50])
    top = max(range(min(50, len(rows))), key=lambda n: (_is_platform_header(rows[n]), *fit(n)))
    headings = rows[top]
    body = {n: row for n, row in enumerate(rows) if n > top and any(row) and row != headings}
    readers: tuple[Callable[[int, list[str], dict[int, list[str]]], Roster | None], ...] = (_canvas, _moodle)
    return next(filter(None, (reader(top, headings, body) for reader in readers)), None) or _other(top, headings, body)


def _is_platform_header(row: list[str]) -> bool:
    return "Identifier" in row or "End-of-Line Indicator" in row or {"ID", "Section"} <= set(row)


def _identifying(headings: list[str]) -> list[int]:
    words = [heading.replace("_", " ") for heading in headings]
    found = (n for n, word in enumerate(words) if len(word) < 40 and (_ID.search(word) or _NAME.search(word)))
    return [n for n in found if not _NOT_A_PERSON.search(words[n]) and not _MAXIMUM.search(words[n])]


def _students(headings: list[str], body: dict[int, list[str]], known: list[int], own: int | None) -> dict[int, Student]:
    """`own` is the column of the platform's own id. A column that is not plainly of ids may hold ids or names."""
    ids = [n for n in known if n != own and _ID.search(headings[n].replace("_", " "))]
    names = [n for n in known if n != own and n not in ids]
    students = {}
    for position, row in body.items():
        name = " ".join(filter(None, (row[n] for n in names if not re.search(r"\d|@", row[n]))))
        found = tuple(filter(None, (*(row[n] for n in ids), *(row[n] for n in names if re.search(r"\d|@", row[n])))))
        platform_id = "" if own is None else re.sub(r"^\D*", "", row[own])
        shown = next(iter(found), platform_id).lstrip("#")
        if key := f"{name} ({shown})" if name and shown else name or shown:
            students[position] = Student(key, name, tuple(each.lstrip("#") for each in found), platform_id)
    return students


def _canvas(top: int, headings: list[str], body: dict[int, list[str]]) -> Roster | None:
    if not {"ID", "Section"} <= set(headings) or next(filter(None, headings)) not in ("Student", "LastName"):
        return None
    own, section = headings.index("ID"), headings.index("Section")
    possible = next((row for row in body.values() if "Points Possible" in row), [""] * len(headings))
    if not any(possible) and not any(re.search(r"^SIS |\(\d+\)$", each) for each in headings) and section != own + 1:
        return None
    people = {n: row for n, row in body.items() if row[own] and "Student, Test" not in row}
    columns = [
        Column(n, heading, number(possible[n]))
        for n, heading in enumerate(headings)
        if n > section and heading and not _NOT_MARKS.search(heading) and "read only" not in possible[n]
    ]
    return Roster("canvas", top, _students(headings, people, _identifying(headings[:section]), own), columns)


def _moodle(top: int, headings: list[str], body: dict[int, list[str]]) -> Roster | None:
    """Its headings are translated, so it is known by its participants, and by a maximum just after the grade."""
    rows = list(body.values())
    if {"Identifier", "Grade"} <= set(headings):
        own, grade = headings.index("Identifier"), headings.index("Grade")
        maximum = headings.index("Maximum Grade") if "Maximum Grade" in headings else None
        known = _identifying(headings)
    else:
        words = {re.sub(r"\d+$", "", row[0]) for row in rows}
        constant = (n for n in range(3, len(headings) - 2) if len({row[n] for row in rows}) == 1 and number(rows[0][n]))
        maximum = next(constant, None)
        is_word = len(words) == 1 and len(words.pop().strip()) > 2 and _PARTICIPANT.fullmatch(rows[0][0])
        if maximum is None or not is_word or re.search("学号|(?i:student)", headings[0]):
            return None
        own, grade, known = 0, maximum - 1, sorted({1, *_identifying(headings)})
    stated = number(rows[0][maximum]) if rows and maximum else None
    return Roster("moodle", top, _students(headings, body, known, own), [Column(grade, headings[grade], stated)])


def _other(top: int, headings: list[str], body: dict[int, list[str]]) -> Roster:
    platform: Platform = "folder"
    marks = [n for n, heading in enumerate(headings) if re.search(r"\|\d+$", heading)]
    if marks:
        platform = "blackboard"
    elif "End-of-Line Indicator" in headings:
        platform, marks = "brightspace", [n for n, heading in enumerate(headings) if " Points Grade" in heading]
    # Under headings in another language, the first two columns say who a row is.
    known = [n for n in _identifying(headings) if n not in marks] or [n for n, each in enumerate(headings) if each][:2]
    if platform == "folder":
        marks = [
            n
            for n, heading in enumerate(headings)
            if heading and n not in known and not _NOT_MARKS.search(heading) and _holds_marks(body, n)
        ]
    columns = [Column(n, headings[n], _stated_maximum(headings[n])) for n in marks]
    return Roster(platform, top, _students(headings, body, known, None), columns)


def _holds_marks(body: dict[int, list[str]], column: int) -> bool:
    cells = [row[column] for row in body.values() if row[column].strip("-")]
    return 2 * sum(number(cell) is not None or cell == "EX" for cell in cells) >= len(cells)


def _stated_maximum(heading: str) -> float | None:
    found = list(_MAXIMUM.finditer(heading))
    return number(found[-1][1] or found[-1][2]) if found else None

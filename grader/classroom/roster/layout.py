"""The layout of a teacher's gradebook: whose export it is, its students, and the columns that take marks."""

import re
from collections.abc import Callable
from typing import NamedTuple

from grader.classroom.records import Person, Platform
from grader.classroom.roster.tables import Rows, number
from grader.model.text import one_line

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
    r"(?i)(?:total pts: ?(?:up to )?|max ?points: ?|out of |\bmax\w*[.: ]*|满分[:： ]*|(?<![\d/])/ ?)(\d+(?:[.,]\d+)?)"
    r"|[(（\[] ?(\d+(?:[.,]\d+)?) ?(?:pts|points|marks|分)"
)
_SUMMARY = re.compile(r"(?i)(totals?|sum|average|mean|median|合计|总计|平均分?)\W*")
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
    students: dict[int, Person]
    columns: list[Column]


def has_headings(rows: Rows) -> bool:
    return any(map(identifying, rows[:50]))


def read_roster(rows: Rows) -> Roster:
    # A title may mention students too, but it fills fewer cells than the header does.
    def fit(n: int) -> tuple[bool, bool, int]:
        filled = sum(map(bool, rows[n]))
        return 2 * filled > widest, bool(identifying(rows[n])), -n

    widest = max(sum(map(bool, row)) for row in rows[:50])
    top = max(range(min(50, len(rows))), key=lambda n: (_is_platform_header(rows[n]), *fit(n)))
    headings = rows[top]
    body = {n: row for n, row in enumerate(rows) if n > top and row != headings and _is_about_someone(row)}
    readers: tuple[Callable[[int, list[str], dict[int, list[str]]], Roster | None], ...] = (_canvas, _moodle)
    return next(filter(None, (reader(top, headings, body) for reader in readers)), None) or _other(top, headings, body)


def _is_platform_header(row: list[str]) -> bool:
    words = set(_folded(row))
    return "identifier" in words or "endoflineindicator" in words or {"id", "section"} <= words


def _folded(row: list[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", cell).casefold() for cell in row]


def _is_about_someone(row: list[str]) -> bool:
    first = next((cell for cell in row if re.search(r"\w", cell)), None)
    return first is not None and not _SUMMARY.fullmatch(first)


def identifying(headings: list[str]) -> list[int]:
    words = [heading.replace("_", " ") for heading in headings]
    found = (n for n, word in enumerate(words) if len(word) < 40 and (_ID.search(word) or _NAME.search(word)))
    return [n for n in found if not _NOT_A_PERSON.search(words[n]) and not _MAXIMUM.search(words[n])]


def _students(headings: list[str], body: dict[int, list[str]], known: list[int], own: int | None) -> dict[int, Person]:
    """`own` is the column of the platform's own id. A column that is not plainly of ids may hold ids or names."""
    ids = [n for n in known if n != own and _ID.search(headings[n].replace("_", " "))]
    names = [n for n in known if n != own and n not in ids]
    students = {}
    for position, row in body.items():
        name = " ".join(filter(None, (row[n] for n in names if not re.search(r"\d|@", row[n]))))
        found = tuple(filter(None, (*(row[n] for n in ids), *(row[n] for n in names if re.search(r"\d|@", row[n])))))
        found = tuple(sorted(found, key=lambda each: "@" in each))  # A student is called by their id, if they have one.
        platform_id = "" if own is None else re.sub(r"^\D*", "", row[own])
        shown = next(iter(found), platform_id).lstrip("#")
        if key := f"{name} ({shown})" if name and shown else name or shown:
            own_ids = tuple(one_line(each.lstrip("#")) for each in found)
            students[position] = Person(one_line(key), one_line(name), own_ids, platform_id)
    return students


def _canvas(top: int, headings: list[str], body: dict[int, list[str]]) -> Roster | None:
    folded = _folded(headings)
    if not {"id", "section"} <= set(folded) or not {"student", "lastname"} & set(folded):
        return None
    own, section = folded.index("id"), folded.index("section")
    possible = next((row for row in body.values() if "pointspossible" in _folded(row)), [""] * len(headings))
    is_numbered = [bool(re.search(r"\(\d+\)$", heading)) for heading in headings]
    if not (any(possible) or any(is_numbered) or "sisuserid" in folded or section == own + 1):
        return None
    known = [n for n in identifying(headings) if not is_numbered[n]]
    people = {n: row for n, row in body.items() if row[own] and "Student, Test" not in row}
    columns = [
        Column(n, heading, number(possible[n]))
        for n, heading in enumerate(headings)
        if heading and n not in known and "read only" not in possible[n]
        if is_numbered[n] or not _NOT_MARKS.search(heading)
    ]
    return Roster("canvas", top, _students(headings, people, known, own), columns)


def _moodle(top: int, headings: list[str], body: dict[int, list[str]]) -> Roster | None:
    """Its headings are translated, so it is known by its participants, and by a maximum just after the grade."""
    rows = list(body.values())
    folded = _folded(headings)
    if {"identifier", "grade"} <= set(folded):
        own, grade = folded.index("identifier"), folded.index("grade")
        maximum = folded.index("maximumgrade") if "maximumgrade" in folded else None
        known = identifying(headings)
    else:
        words = {re.sub(r"\d+$", "", row[0]) for row in rows}
        constant = (n for n in range(3, len(headings) - 2) if len({row[n] for row in rows}) == 1 and number(rows[0][n]))
        maximum = next(constant, None)
        is_word = len(words) == 1 and len(words.pop().strip()) > 2 and _PARTICIPANT.fullmatch(rows[0][0])
        if maximum is None or not is_word or re.search("学号|(?i:student)", headings[0]):
            return None
        own, grade, known = 0, maximum - 1, sorted({1, *identifying(headings)})
    maxima = {number(row[maximum]) for row in rows if maximum is not None} - {None}
    stated = maxima.pop() if len(maxima) == 1 else None
    return Roster("moodle", top, _students(headings, body, known, own), [Column(grade, headings[grade], stated)])


def _other(top: int, headings: list[str], body: dict[int, list[str]]) -> Roster:
    platform: Platform = "folder"
    marks = [n for n, heading in enumerate(headings) if re.search(r"\|\d+$", heading)]
    if marks:
        platform = "blackboard"
    elif "endoflineindicator" in _folded(headings):
        platform, marks = "brightspace", [n for n, heading in enumerate(_folded(headings)) if "pointsgrade" in heading]
    # Under headings in another language, the first two columns say who a row is.
    known = [n for n in identifying(headings) if n not in marks] or [n for n, each in enumerate(headings) if each][:2]
    if platform == "folder":
        marks = [
            n
            for n, heading in enumerate(headings)
            if heading and n not in known and not _NOT_MARKS.search(heading) and _holds_marks(body, n, heading)
        ]
    columns = [Column(n, headings[n], _stated_maximum(headings[n])) for n in marks]
    return Roster(platform, top, _students(headings, body, known, None), columns)


def _holds_marks(body: dict[int, list[str]], column: int, heading: str) -> bool:
    cells = [row[column] for row in body.values() if row[column].strip("-")]
    # A few words among marks, such as "absent", are usual. A column of them is about something else.
    is_numeric = len(cells) < 3 or 2 * sum(number(cell) is not None for cell in cells) >= len(cells)
    return is_numeric or _stated_maximum(heading) is not None


def _stated_maximum(heading: str) -> float | None:
    found = list(_MAXIMUM.finditer(heading))
    return number(found[-1][1] or found[-1][2]) if found else None

import csv
import io

import openpyxl
import pytest

from grader.classroom.records import GradebookChoice, Person, Record
from grader.classroom.roster.export import Export
from grader.classroom.uploads.gradebook import Gradebook
from grader.model.errors import UsageError


class Absent:
    def ask_number(self, question):
        return None


def named(name, score=85, ids=(), platform_id=""):
    return Record(Person(name, name, ids, platform_id), "graded", name, score)


@pytest.fixture
def fill(tmp_path):
    """The filled copy, as text if the sheet was text."""

    def fill(sheet, records, platform="folder", encoding="utf-8", aliases=None, **choice):
        path = tmp_path / "sheet"
        path.write_bytes(sheet.encode(encoding) if isinstance(sheet, str) else sheet)
        book = Gradebook(Export(path), GradebookChoice(str(path), **choice), ["hw3", "kmeans"], Absent())
        fill.result = book.fill(records, aliases or {}, platform)
        data = book.table.changed(fill.result.changes)
        return data.decode(encoding) if isinstance(sheet, str) else data

    return fill


CANVAS = """\
Student,ID,SIS User ID,Section,HW1 (1),K-Means (2),Current Score
,,,,,Manual Posting,
    Points Possible,,,,10.00,20.00,(read only)
"Li, Wei",1,007,A,9.00,,90
"Li, Wei",2,008,A,-,12.50,
"Roe, Al",3,009,A,,EX,
"""


def test_canvas_is_matched_by_id_and_keeps_every_other_cell(fill):
    records = [named("liwei", platform_id="1"), named("roeal", platform_id="3")]
    assert fill(CANVAS, records, "canvas") == CANVAS.replace("9.00,,", "9.00,17,")
    assert [(each.student.key, each.score) for each in fill.result.missing] == [("Li, Wei (008)", None)]


def test_headings_in_capitals_and_a_row_of_totals_change_nothing(fill):
    sheet = CANVAS.upper() + "Total,0,,,9.00,12.50,\n"
    assert fill(sheet, [named("liwei", platform_id="1")], "canvas") == sheet.replace("9.00,,", "9.00,17,")
    assert len(fill.result.missing) == 2


def test_work_with_no_score_leaves_an_existing_grade(fill):
    assert fill(CANVAS, [named("liwei", None, platform_id="2")], "canvas") == CANVAS


@pytest.mark.parametrize(
    ("records", "platform"),
    [
        ([named("Wei Li")], "folder"),
        ([named("a", ids=("007",)), named("b", ids=("7",))], "folder"),
        ([named("Al Roe", ids=("007",))], "chaoxing"),
        ([named("roeal", platform_id="99")], "canvas"),
        ([named("Nobody", platform_id="1")], "moodle"),
    ],
)
def test_a_doubtful_match_is_listed_and_never_guessed(fill, records, platform):
    sheet = CANVAS.replace("EX", "")
    assert fill(sheet, records, platform) == sheet
    assert len(fill.result.notices) == len(records)


def test_an_alias_settles_a_match(fill):
    assert fill(CANVAS, [named("Wei Li")], aliases={"Wei Li": "008"}) == CANVAS.replace("12.50", "17")
    assert "had 12.50" in fill.result.notices[0].text.en


def test_an_alias_that_is_two_students_ids_settles_nothing(fill):
    assert fill(CANVAS.replace("008", "1"), [named("x")], aliases={"x": "1"}) == CANVAS.replace("008", "1")
    assert "in doubt" in fill.result.notices[0].text.en


def test_a_platforms_number_is_not_a_school_id_with_zeros(fill):
    sheet = "SID,hw3 /100\n0051879,\n"
    assert fill(sheet, [named("Wei Li", platform_id="51879")], "brightspace") == sheet


def test_a_translated_moodle_worksheet_keeps_its_decimal_commas(fill):
    sheet = (
        "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Änderbar;Zuletzt geändert\r\n"
        "Teilnehmer/in70412;Zoë Roe;Abgegeben;;10,00;Ja;-\r\nTeilnehmer/in70413;Al Müller;Keine Abgabe;;10,00;Ja;-\r\n"
    )
    filled = fill(sheet, [named("Teilnehmer", platform_id="70412")], "moodle", "cp1252")
    assert filled == sheet.replace("Abgegeben;;", "Abgegeben;8,5;")


def test_blackboards_tabbed_utf16_stays_so(fill):
    sheet = '"Last Name"\t"Username"\t"Lab [Total Pts: up to 50 Score] |77"\r\n"林"\t"al"\t""\r\n'
    assert fill(sheet, [named("x", ids=("al",))], "blackboard", "utf-16") == sheet.replace('""', '"42.5"')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_a_roster_with_a_title_and_empty_rows_gets_a_new_column(fill, encoding):
    sheet = "学生名单,,\r\n\r\n学号,姓名,班级\r\n48213,林小雨,一班\r\n,,\r\n48214,谢英,一班\r\n"
    filled = fill(sheet, [named("小雨", ids=("0048213",))], encoding=encoding)
    assert list(csv.reader(io.StringIO(filled)))[2:] == [
        ["学号", "姓名", "班级", "hw3"],
        ["48213", "林小雨", "一班", "85"],
        ["", "", ""],
        ["48214", "谢英", "一班", ""],
    ]


def test_a_workbook_keeps_its_formulas_and_other_sheets(fill):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    marks = book.create_sheet("marks")
    marks.append(["Student ID", "HW30 /10", "HW 3 /10", "Sum"])
    marks.append([48213, 4, None, "=B2+C2"])
    book.save(data := io.BytesIO())
    filled = openpyxl.load_workbook(io.BytesIO(fill(data.getvalue(), [named("x", ids=("0048213",))])))
    assert [cell.value for cell in filled["marks"][2]] == [48213, 4, 8.5, "=B2+C2"]
    assert filled["Sheet"]["A1"].value == "Read me"


def test_the_column_and_its_maximum_are_asked_for_rather_than_guessed(fill):
    sheet, records = "name,Lab A,Lab B\nal,1,\n", [named("al")]
    with pytest.raises(UsageError, match=r"--column.*Lab A; Lab B"):
        fill(sheet, records)
    with pytest.raises(UsageError, match="--out-of"):
        fill(sheet, records, column="lab b")
    assert fill(sheet, records, column="lab b", out_of=5) == "name,Lab A,Lab B\nal,1,4.25\n"


@pytest.mark.parametrize("data", [b"", b"id,name\n", b"PK\3\4junk", b"\xd0\xcf\x11\xe0" + bytes(range(256)) * 3])
def test_a_file_that_is_no_roster_is_refused(fill, data):
    with pytest.raises(UsageError):
        fill(data, [named("al")])

"""The teacher's decisions reach the student they name, change only what they say, and last."""

import zipfile

import openpyxl
import pytest

from grader.classroom.decisions.enrolment import Enrolment
from grader.classroom.decisions.overrides import Override, read_overrides
from grader.classroom.download.handin import Handin
from grader.classroom.folder import KEPT_EXPORT
from grader.classroom.records import Person
from grader.classroom.roster.export import Export
from grader.classroom.roster.layout import read_roster
from grader.model.errors import UsageError
from tests.classroom.downloads import grades, rows_of, scores, unpacked
from tests.classroom.test_grade import OWN_COURSE, grade

DOUBLE, TRIPLE = "def double(x):\n    return 2 * x\n", "def triple(x):\n    return 3 * x\n"
WRONG = "def double(x):\n    return 4\n"
CLASSES = {
    "brightspace": (
        [Person("Wei Li_51879", "Wei Li", platform_id="51879")],
        "OrgDefinedId|Name|HW Points Grade|End-of-Line Indicator\n#0048215|Wei Li||#\n#0051879|Zoe Zed||#",
    ),
    "canvas": (
        [Person("liwei_100", "liwei", platform_id="100"), Person("roeal_101", "roeal", platform_id="101")],
        "Student|ID|SIS User ID|Section|HW (1)\nLi, Wei|100|0001|A|\nRoe, Al|101|0002|A|\n"
        "Absent, Bo|107|0008|A|\nRoe, Al|108|100|A|",
    ),
    "moodle": (
        [Person("Al Roe_7", "Al Roe", platform_id="7")],
        "Identifier|Full name|Email address|Grade\nParticipant 7|Al Roe|al@e.edu|\nParticipant 9|No Show|ns@e.edu|",
    ),
    "folder": ([Person("17", "", ("17",)), Person("0017", "", ("0017",))], "SID|HW\n17|\n0017|"),
}


def enrolled(platform, *overrides):
    students, sheet = CLASSES[platform]
    roster = read_roster([row.split("|") for row in sheet.splitlines()])
    return Enrolment([Handin(each, ()) for each in students], {}, overrides, platform, roster)


@pytest.mark.parametrize(
    ("platform", "word", "key"),
    [
        ("brightspace", "0051879", "Zoe Zed (0051879)"),
        ("brightspace", "48215", "Wei Li_51879"),
        *(("canvas", word, "Absent, Bo (0008)") for word in ("Absent, Bo (0008)", "107", "0008", "8", "Bo Absent")),
        *(("canvas", word, "liwei_100") for word in ("0001", "liwei_100", "Li, Wei (0001)", "Wei Li")),
        *(("moodle", word, "No Show (ns@e.edu)") for word in ("9", "Participant 9", "ns@e.edu", "no show")),
        ("folder", "[17]", "17"),
    ],
)
def test_any_name_or_id_in_the_download_or_the_gradebook_finds_its_student(platform, word, key):
    enrolment = enrolled(platform, Override(word, score=66))
    assert (list(enrolment.overrides), enrolment.notices) == ([key], [])
    assert enrolment.find(word).key == key


@pytest.mark.parametrize(
    ("platform", "word", "listed"),
    [
        ("brightspace", "51879", "Wei Li_51879; Zoe Zed (0051879)"),
        ("canvas", "100", "liwei_100; Roe, Al (100)"),
        ("canvas", "Al Roe", "roeal_101; Roe, Al (100)"),
        ("folder", "17", "[17]; [0017]"),
    ],
)
def test_a_word_that_fits_two_people_is_ambiguous(platform, word, listed):
    for attempt in (lambda: enrolled(platform, Override(word, score=66)), lambda: enrolled(platform).find(word)):
        with pytest.raises(UsageError, match="ambiguous") as caught:
            attempt()
        assert listed in caught.value.text.en


def test_a_platforms_number_has_no_leading_zeros_even_without_a_gradebook():
    assert Enrolment([Handin(CLASSES["brightspace"][0][0], ())], {}, []).find("0051879") is None


def test_the_id_of_a_row_in_doubt_makes_no_second_student():
    roster = read_roster([["Email", "Name", "SID"], ["a@e.edu", "Wei Li", "001"], ["b@e.edu", "Wei Li", "002"]])
    handins, marked = [Handin(CLASSES["brightspace"][0][0], ())], Override("002", score=66)
    with pytest.raises(UsageError, match=r"Wei Li_51879; Wei Li \(002\)"):
        Enrolment(handins, {}, [marked], "brightspace", roster)
    settled = Enrolment(handins, {}, [marked, Override("Wei Li_51879", alias="001")], "brightspace", roster)
    assert settled.overrides["Wei Li (002)"] is marked


def test_an_extension_alone_leaves_a_student_missing():
    enrolment = enrolled("canvas", Override("107", comment="Ill"))
    assert len(enrolment.handins) == 2
    assert "handed in nothing" in enrolment.notices[0].text.en


@pytest.fixture
def moodle(tmp_path):
    files = {
        "config.yaml": OWN_COURSE["config.yaml"]
        + "late: {points_per_day: 10}\nassignments: {hw: {exercises: [double], deadline: 2026-03-09 12:00}}",
        "class/Al Roe_7_assignsubmission_file/a.py": DOUBLE,
        "sheet.csv": "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)\n"
        'Participant 7,Al Roe,,10.00,"Monday, 9 March 2026, 2:05 PM"\n'
        "Participant 8,Bo Lee,,10.00,-\nParticipant 9,Cy Wu,,10.00,-\n",
    }
    grade(unpacked(tmp_path, OWN_COURSE | files), "--gradebook", "sheet.csv")
    return tmp_path


def uploaded(folder):
    return [row["Grade"] for row in rows_of(folder / "out/gradebook.csv")]


def test_students_who_handed_in_nothing_are_marked_once_and_in_their_own_rows(moodle):
    unpacked(moodle, {"out/overrides.csv": "student,score\nBo Lee (8),60\n", "sent.py": WRONG})
    grade(moodle, "--student", 9, "--file", "sent.py")
    grade(moodle)
    assert [list(row.values())[:2] for row in rows_of(moodle / "out/grades.csv")] == [
        ["Al Roe_7", "90"],
        ["Bo Lee (8)", "60"],
        ["Cy Wu (9)", "75"],
    ]
    assert uploaded(moodle) == ["9", "6", "7.5"]
    with zipfile.ZipFile(moodle / "out/moodle-feedback.zip") as archive:
        assert "Cy Wu_9_assignsubmission_file_feedback.html" in archive.namelist()
    grade(unpacked(moodle, {"class/Bo Lee_8_assignsubmission_file/a.py": DOUBLE}))
    assert scores(moodle / "out") == {"Al Roe_7": "90", "Bo Lee_8": "60", "Cy Wu (9)": "75"}


def test_moving_the_worksheet_loses_no_penalty_row_or_gradebook(moodle):
    before = grades(moodle / "out")
    (moodle / "sheet.csv").unlink()
    assert "No mark moved" in grade(moodle)
    assert (grades(moodle / "out"), uploaded(moodle)) == (before, ["9", "", ""])
    (moodle / "out" / KEPT_EXPORT).unlink()
    grade(unpacked(moodle, {"out/overrides.csv": "student,score\n8,60\n"}))
    assert uploaded(moodle) == ["9", "6", ""]
    grade(unpacked(moodle, {"own.csv": "Name,hw /100\nAl Roe,\nBo Lee,\n"}), "--gradebook", "own.csv")
    assert scores(moodle / "out")["Al Roe_7"] == "90"


def test_a_stored_time_is_not_given_to_other_work(moodle):
    (moodle / "sheet.csv").unlink()
    said = grade(unpacked(moodle, {"class/Al Roe_7_assignsubmission_file/a.py": WRONG}))
    assert "Al Roe_7: Their work has changed" in said
    assert scores(moodle / "out")["Al Roe_7"] == "75"


def test_a_name_that_the_locale_cannot_spell_is_still_marked(moodle):
    unpacked(moodle, {"out/overrides.csv": "student,score\n林小雨,60\n"})
    grade(moodle, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert scores(moodle / "out")["林小雨"] == "60"


def test_a_supplied_file_replaces_only_what_it_answers(tmp_path):
    second = {
        name.replace("double", "triple"): text.replace("double", "triple").replace("2 * x", "3 * x")
        for name, text in OWN_COURSE.items()
    }
    second["reference/triple/checks.py"] = second["reference/triple/checks.py"].replace("= 4", "= 6")
    second["reference/triple/checks.py"] = second["reference/triple/checks.py"].replace("8642", "12963")
    second["config.yaml"] = "exercises: {double: , triple: }\nassignments: {hw: {exercises: [double, triple]}}"
    work = {"class/al/hw.py": WRONG + "def triple(x):\n    return 6\n", "class/al/factor.py": "TWO = 2\n"}
    grade(unpacked(tmp_path, OWN_COURSE | second | work))

    def sent(code, status=0):
        grade(unpacked(tmp_path, {"hw.py": code}), "--student", "al", "--file", "hw.py", status=status)
        row = grades(tmp_path / "out")["al"]
        return row["score_double"], row["score_triple"]

    assert sent("from factor import TWO\ndef double(x):\n    return TWO * x\n") == ("100", "75")
    assert sent("def double(x):\n    raise NotImplementedError\n" + TRIPLE) == ("100", "100")
    assert sent("print('the wrong file')\n", status=2) == ("100", "100")
    assert "Graded now: 0" in grade(tmp_path)


def workbook(path, rows, number_format="General"):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.active["B2"].number_format = number_format
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("value", "number_format", "score"),
    [(0.85, "0%", 85), (0.575, "0.00%", 57.5), (1, "0%", 100), (85, '0"%"', 85), (85, r"0\%", 85), (0.5, "0.0", 0.5)],
)
def test_a_score_in_a_workbook_is_what_excel_shows(tmp_path, value, number_format, score):
    workbook(tmp_path / "overrides.xlsx", [["student", "score", "notes"], ["al", value, "=1+1"]], number_format)
    assert [each.score for each in read_overrides(tmp_path)[0]] == [score]


def test_a_formula_with_no_saved_value_is_named(tmp_path):
    workbook(tmp_path / "overrides.xlsx", [["student", "score"], ["al", "=80+5"]])
    with pytest.raises(UsageError, match="cell B2 has no saved value"):
        read_overrides(tmp_path)
    with pytest.raises(UsageError, match="cell A2 has no saved value"):
        Export(workbook(tmp_path / "roster.xlsx", [["SID", "Name"], ["=1+1", "Al"]]))

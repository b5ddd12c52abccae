from datetime import datetime, timedelta

import pytest

from grader.classroom.decisions.adjustments import adjustment
from grader.classroom.decisions.enrolment import Enrolment
from grader.classroom.decisions.homework import Homework
from grader.classroom.decisions.overrides import Override, read_overrides
from grader.classroom.download.handin import Handin
from grader.classroom.records import Person
from grader.loading.course import load_course
from grader.model.course import LatePolicy
from grader.model.errors import UsageError
from grader.model.moments import moment

POLICY = LatePolicy(10, grace_minutes=5, max_points=25, zero_after_days=5)


def penalty(time, due="2026-03-09 23:59 +08:00", policy=POLICY, marked_late=False, **override):
    handin = Handin(Person("al"), (), time and moment(time), marked_late)
    return adjustment(handin, Override(**override), Homework((), True, "hw", moment(due), policy)).penalty


@pytest.mark.parametrize(
    ("time", "points"),
    [
        ("2026-03-09 23:59:59", 0),
        ("2026-03-10 00:04", 0),
        ("2026-03-10 00:05", 10),
        ("2026-03-09 16:05:00.000000000 Z", 10),
        ("2026-03-11 00:00", 20),
        ("2026-03-14 12:00", 25),
        ("2026-03-15 12:00", 100),
    ],
)
def test_each_day_begun_costs_its_points(time, points):
    assert penalty(time) == points


def test_the_sheet_outranks_the_platform():
    assert penalty("2026-03-11 12:00", extension=timedelta(days=1)) == 10
    assert penalty("2026-03-11 12:00", extension=moment("2026-03-11")) == 0
    assert penalty("2026-03-11 12:00", handed_in=moment("2026-03-09 12:00")) == 0
    assert penalty("2026-03-11 12:00", score=50) == 0


def test_work_marked_late_with_no_time_loses_only_what_is_certain():
    assert penalty(None, policy=LatePolicy(10), marked_late=True) == 10
    assert penalty(None, policy=LatePolicy(10), marked_late=True, extension=timedelta(days=1)) == 0
    assert penalty(None, marked_late=True) == 0


def test_a_deadline_with_no_zone_is_not_compared_with_utc():
    with pytest.raises(UsageError, match="time zone"):
        penalty("2026-03-09 16:05 Z", due="2026-03-09 23:59")


@pytest.mark.parametrize(
    "typed", ["2026-03-19", "2026-03-19 23:59", "2026-03-19T23:59:00", "19.3.2026", "3/19/2026", "March 19, 2026"]
)
def test_a_deadline_is_read_however_it_is_typed(tmp_path, typed):
    text = f"exercises: {{kmeans: }}\nassignments:\n  hw:\n    exercises: [kmeans]\n    deadline: {typed}\n"
    (tmp_path / "config.yaml").write_text(text)
    assert load_course(tmp_path / "config.yaml").config.assignments["hw"].due == datetime(2026, 3, 19, 23, 59)


@pytest.mark.parametrize(
    ("assignment", "message"),
    [("{exercises: [kmeans], deadline: 03/04/2026}", "line 3.*03/04/2026"), ("{exercises: [kmean]}", "mean 'kmeans'")],
)
def test_a_fault_in_an_assignment_is_named(tmp_path, assignment, message):
    (tmp_path / "config.yaml").write_text(f"exercises: {{kmeans: }}\nassignments:\n  hw: {assignment}\n")
    with pytest.raises(UsageError, match=message):
        load_course(tmp_path / "config.yaml")


def overrides(folder, text, encoding="utf-8"):
    (folder / "overrides.csv").write_bytes(text.encode(encoding))
    return read_overrides(folder)[0]


def test_overrides_are_read_as_excel_saves_them(tmp_path):
    text = "第三次作业;;;\r\n;;;\r\n学生;Score ;Handed in;延期\r\n林小雨;87,5;2026/3/9 2:05 PM;12h\r\n;;;\r\n"
    [row] = overrides(tmp_path, text, "gbk")
    assert (row.student, row.score) == ("林小雨", 87.5)
    assert (row.handed_in, row.extension) == (datetime(2026, 3, 9, 14, 5), timedelta(hours=12))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("student,score\nal,101\n", "row 2.*101"),
        ("student,score\nal,nan\n", "row 2.*nan"),
        ("student,handed_in\n\nal,03/04/2026 10:00\n", "row 3.*year first"),
        ("student,extension\nal,46090\n", "extension"),
        ("student,alias,scor\nal,,5\n", "mean 'score'"),
        ("student,score\n,5\n", "no student"),
        ("al,5\n", "headings"),
    ],
)
def test_an_unclear_override_stops_the_run(tmp_path, text, message):
    with pytest.raises(UsageError, match=message):
        overrides(tmp_path, text)


def test_an_override_must_fit_one_student_once():
    handins = [Handin(Person(f"li_{n}", "Wei Li", (f"00{n}",)), ()) for n in (1, 2)]
    assert list(Enrolment(handins, {}, [Override("2")]).overrides) == ["li_2"]
    with pytest.raises(UsageError, match="li_1; li_2"):
        Enrolment(handins, {}, [Override("Li, Wei")])
    with pytest.raises(UsageError, match="already"):
        Enrolment(handins, {}, [Override("li_1"), Override("001")])

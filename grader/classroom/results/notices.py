"""The list of things for the teacher to look at."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from grader.classroom.decisions.homework import Homework
from grader.classroom.records import Concern, Notice, Record
from grader.model.course import LatePolicy
from grader.model.text import Text

_UNTIMED = Text(
    "Marked late, with no time given, so at most one day was counted. Give handed_in in overrides.csv.",
    "平台标记为迟交，但没有给出时间，所以最多按一天计算。请在 overrides.csv 里填写提交时间。",
)
_NO_TIMES = Text(
    "This download has no hand-in times, so the late policy applies only where overrides.csv gives one.",
    "下载的作业里没有提交时间，所以迟交规则只对 overrides.csv 里填了提交时间的学生生效。",
)
_OUTDATED = Text(
    "Their work has changed since its hand-in time was read, so no lateness was counted. Give a new worksheet as "
    "--gradebook, or handed_in in overrides.csv.",
    "读取提交时间之后作业有过改动，所以没有计算迟交。"
    "请用 --gradebook 给出新的评分表，或在 overrides.csv 里填写提交时间。",
)
_NO_DEADLINE = Text(
    "The late policy was not applied, as this is not an assignment with a deadline in config.yaml.",
    "config.yaml 里没有对应的作业和截止时间，所以没有应用迟交规则。",
)


def gathered(records: Sequence[Record]) -> list[Notice]:
    """Students with the same notice share a line."""
    students: dict[tuple[Concern, Text], list[str]] = defaultdict(list)
    for record in records:
        for notice in record.notices:
            students[notice.concern, notice.text].append(record.student.key)
    return [Notice(concern, text, tuple(keys)) for (concern, text), keys in students.items()]


def outdated_times(keys: Sequence[str], homework: Homework) -> list[Notice]:
    return [Notice("late", _OUTDATED, tuple(keys))] if keys and homework.due else []


def lateness(
    records: Sequence[Record], homework: Homework, course_policy: LatePolicy | None, is_told: bool
) -> Iterator[Notice]:
    """Where a late policy could not be applied in full. `is_told` if the platform says who was late."""
    if homework.policy and (untimed := tuple(r.student.key for r in records if r.adjustment.days_late is None)):
        yield Notice("late", _UNTIMED, untimed)
    if (homework.policy or course_policy) and not homework.due:
        yield Notice("late", _NO_DEADLINE)
    elif homework.policy and not is_told:
        yield Notice("late", _NO_TIMES)

"""The list of things for the teacher to look at."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from grader.classroom.decisions.enrolment import Enrolment
from grader.classroom.decisions.homework import Homework
from grader.classroom.records import Concern, Notice, Record
from grader.model.course import LatePolicy
from grader.model.text import Text

_UNTIMED = Text(
    "Marked late, with no time given, so at most one day was counted. Give handed_in in the overrides.",
    "平台标记为迟交，但没有给出时间，所以最多按一天计算。请在手动调整表里填写提交时间。",
)
_NO_TIMES = Text(
    "This download has no hand-in times, so the late policy applies only where the overrides give one.",
    "下载的作业里没有提交时间，所以迟交规则只对手动调整表里填了提交时间的学生生效。",
)
_OUTDATED = Text(
    "Their work has changed since its hand-in time was read, so no lateness was counted. Give a new worksheet as "
    "--gradebook, or handed_in in the overrides.",
    "读取提交时间之后作业有过改动，所以没有计算迟交。请用 --gradebook 给出新的评分表，或在手动调整表里填写提交时间。",
)
_UNKNOWN = Text(
    "Their hand-in time is missing or cannot be read, so no lateness was counted. Give handed_in in the overrides, "
    "or on Moodle a new worksheet as --gradebook.",
    "提交时间缺失或者无法识别，所以没有计算迟交。"
    "请在手动调整表里填写提交时间；使用 Moodle 时也可以用 --gradebook 给出新的评分表。",
)
_NOTHING_TO_EXTEND = Text(
    "Their extension or hand-in time has no effect, as there is no deadline in config.yaml.",
    "config.yaml 里没有截止时间，所以延期和提交时间没有作用。",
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


def unknown_times(enrolment: Enrolment, outdated: Collection[str], homework: Homework) -> Iterator[Notice]:
    """Students whose lateness cannot be told, where others' can. `outdated` have the time of their earlier work."""
    overrides, handins = enrolment.overrides, enrolment.handins
    if not homework.due:
        if dated := tuple(key for key, each in overrides.items() if each.extension or each.handed_in):
            yield Notice("overrides", _NOTHING_TO_EXTEND, dated)
        return
    decided = {key for key, each in overrides.items() if each.handed_in or each.score is not None}
    untimed = [key for key, each in handins.items() if each.entries and not each.time and key not in decided]
    if stale := tuple(key for key in untimed if key in outdated):
        yield Notice("late", _OUTDATED, stale)
    has_times = outdated or any(each.time for each in handins.values())
    if has_times and (rest := tuple(key for key in untimed if key not in outdated)):
        yield Notice("late", _UNKNOWN, rest)


def lateness(
    records: Sequence[Record], homework: Homework, course_policy: LatePolicy | None, is_told: bool
) -> Iterator[Notice]:
    """Where a late policy could not be applied in full. `is_told` if the platform says who was late."""
    if homework.policy and (untimed := tuple(r.student.key for r in records if r.adjustment.days_late is None)):
        yield Notice("late", _UNTIMED, untimed)
    # Canvas's late mark needs no deadline.
    if (homework.policy or course_policy) and not homework.due and not any(r.adjustment.penalty for r in records):
        yield Notice("late", _NO_DEADLINE)
    elif homework.policy and not is_told:
        yield Notice("late", _NO_TIMES)

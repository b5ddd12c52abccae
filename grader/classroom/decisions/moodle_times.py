"""What Moodle's worksheet says of each hand-in. Its times must outlast it."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.download.handin import Handin
from grader.classroom.records import HandinTime, Notice, State
from grader.classroom.roster.export import Export
from grader.model.moments import moment
from grader.model.text import Text, one_line

_OLD_DOWNLOAD = Text(
    "The worksheet has a later hand-in than this work, which keeps its own time. Download the submissions again.",
    "评分表里的提交时间晚于这份作业，这里仍按原来的时间计算。请重新下载作业。",
)
_ABSENT = Text(
    "The worksheet says that they handed in, and the download lacks them. Download the submissions again.",
    "评分表显示已经提交，但下载包里没有。请重新下载作业。",
)
_STATUS = Text(
    "Moodle says '{status}', which did not change the mark. Use the overrides if it should.",
    "Moodle 显示“{status}”，这没有影响分数。如有需要，请使用手动调整表。",
)


class Timed(NamedTuple):
    """`times` and `extensions` are to be stored, by participant's number. `outdated` have the time of other work."""

    handins: list[Handin]
    times: dict[str, HandinTime]
    extensions: dict[str, datetime]
    outdated: list[str]


def with_times(
    handins: Sequence[Handin], export: Export | None, stored: State, fingerprint: Callable[[Handin], str]
) -> Timed:
    """A time stays with the work that it was first seen with: the worksheet may be older or newer than that."""
    listed = export.times() if export else {}
    statuses, dues = (export.cells(heading) if export else {} for heading in ("Status", "Due date"))
    timed = Timed([], dict(stored.times), dict(stored.extensions), [])
    for handin in handins:
        number, work = handin.student.platform_id, fingerprint(handin)
        known, time = stored.times.get(number), listed.get(number)
        is_later = bool(time and known and time.timestamp() > known.time.timestamp())
        if time and (not known or is_later == (work != known.work)):
            known = timed.times[number] = HandinTime(work, time)
        elif is_later:
            handin = replace(handin, remarks=(*handin.remarks, _OLD_DOWNLOAD))
        if known and known.work != work:
            timed.outdated.append(handin.student.key)
        handin = replace(handin, time=known.time if known and known.work == work else None)
        if number in statuses or number in dues:
            handin = _with_status(handin, statuses.get(number, ""), dues.get(number, ""))
            timed.extensions.pop(number, None)
            timed.extensions.update({number: handin.extended_to} if handin.extended_to else {})
        timed.handins.append(replace(handin, extended_to=timed.extensions.get(number)))
    return timed


def absentees(handins: Sequence[Handin], export: Export | None) -> Iterator[Notice]:
    """Those who have handed in, says the worksheet, and whom the download lacks."""
    if export:
        absent = export.times().keys() - {handin.student.platform_id for handin in handins}
        statuses = export.cells("Status")
        people = (each for each in export.roster.students.values() if each.platform_id in absent)
        if keys := tuple(p.key for p in people if not statuses.get(p.platform_id, "").startswith("No submission")):
            yield Notice("other", _ABSENT, keys)


def _with_status(handin: Handin, status: str, due: str) -> Handin:
    """The worksheet has a due date only where a student's differs from the class's."""
    granted = re.search(r"(?i)extension granted until:? *(.*?\d{4}(?:,? *\d\d?:\d\d *(?:[AP]M)?)?)", status)
    extended = moment(granted[1] if granted else due)
    is_unclear = "draft" in status.casefold() or ("extension" in status.casefold() and not (granted and extended))
    remarks = (_STATUS.format(status=one_line(status, 200)),) * is_unclear
    return replace(handin, extended_to=extended, remarks=(*handin.remarks, *remarks))

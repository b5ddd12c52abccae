"""What Moodle's worksheet says of each hand-in. Its times must outlast it."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.download.handin import Handin
from grader.classroom.records import HandinTime
from grader.classroom.roster.export import Export
from grader.model.moments import moment
from grader.model.text import Text, one_line

_STATUS = Text(
    "Moodle says '{status}', which did not change the mark. Use the overrides if it should.",
    "Moodle 显示“{status}”，这没有影响分数。如有需要，请使用手动调整表。",
)


class Timed(NamedTuple):
    """`times` are to be stored, by participant's number. `outdated` are the students whose time is other work's."""

    handins: list[Handin]
    times: dict[str, HandinTime]
    outdated: list[str]


def with_times(
    handins: Sequence[Handin],
    export: Export | None,
    stored: Mapping[str, HandinTime],
    fingerprint: Callable[[Handin], str],
) -> Timed:
    listed = export.times() if export else {}
    statuses, dues = (export.cells(heading) if export else {} for heading in ("Status", "Due date"))
    timed = Timed([], dict(stored), [])
    for handin in handins:
        number, work = handin.student.platform_id, fingerprint(handin)
        known, time = stored.get(number), None
        is_current = export and not export.is_gone and number in listed
        if (number in listed and not known) or (is_current and known and _supersedes(listed[number], work, known)):
            known = timed.times[number] = HandinTime(work, listed[number])
        if known and known.work == work:
            time = known.time
        elif known:
            timed.outdated.append(handin.student.key)
        timed.handins.append(_with_status(replace(handin, time=time), statuses.get(number, ""), dues.get(number, "")))
    return timed


def _supersedes(time: datetime, work: str, known: HandinTime) -> bool:
    """New work under the old time means that the worksheet is older than the download."""
    return work == known.work or time.timestamp() > known.time.timestamp()


def _with_status(handin: Handin, status: str, due: str) -> Handin:
    """The worksheet has a due date only where a student's differs from the class's."""
    granted = re.search(r"(?i)extension granted until:? *(.*?\d{4}(?:,? *\d\d?:\d\d *(?:[AP]M)?)?)", status)
    extended = moment(granted[1] if granted else due)
    is_unclear = "draft" in status.casefold() or ("extension" in status.casefold() and not (granted and extended))
    remarks = (_STATUS.format(status=one_line(status, 200)),) * is_unclear
    return replace(handin, extended_to=extended, remarks=(*handin.remarks, *remarks))

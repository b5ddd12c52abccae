"""Moodle's hand-in times, which come from its worksheet and must outlast it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.download.handin import Handin
from grader.classroom.records import HandinTime
from grader.classroom.roster.export import Export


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
    is_current = export is not None and not export.is_gone
    timed = Timed([], dict(stored), [])
    for handin in handins:
        number, time = handin.student.platform_id, handin.time
        if number in listed and (is_current or number not in stored):
            time = listed[number]
            timed.times[number] = HandinTime(fingerprint(handin), time)
        elif number in stored and stored[number].work == fingerprint(handin):
            time = stored[number].time
        elif number in stored:
            timed.outdated.append(handin.student.key)
        timed.handins.append(replace(handin, time=time))
    return timed

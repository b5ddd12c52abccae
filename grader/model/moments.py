"""Dates and times as teachers type them."""

import re
from datetime import datetime, timedelta, timezone

_MOMENT = r"""(?xi)
    (?: (?P<year>\d{4}) [-/.年] (?P<month>\d\d?) [-/.月] (?P<day>\d\d?) 日?
      | (?P<first>\d\d?) (?P<mark>[-/.]) (?P<second>\d\d?) (?P=mark) (?P<last>\d{4}) )
    (?: [T,\s]* (?P<hour>\d\d?) [:：] (?P<minute>\d\d) (?: :\d\d (?:[.,]\d+)? )? \s* (?P<half>[AP]M)? )?
    \s* (?P<zone> Z | UTC | (?:UTC|GMT)? (?P<sign>[-+]) (?P<hours>\d\d?) :? (?P<minutes>\d\d)? )?
"""


_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WORDED = r"(?i)(?:[a-z]+,? )??(?:(\d\d?)[ -]([a-z]{3,9})|([a-z]{3,9})\.? (\d\d?)),?[ -](\d{4})(.*)"


def moment(text: str) -> datetime | None:
    """To the minute; a date alone is its last minute. None for what is no date, or could be two, as 03/04/2026."""
    found = re.fullmatch(_MOMENT, _with_month_number(text.strip()))
    if not found:
        return None
    if found["year"]:
        year, month, day = int(found["year"]), int(found["month"]), int(found["day"])
    else:
        year, day, month = int(found["last"]), int(found["first"]), int(found["second"])
        if found["mark"] != "." and day != month and max(day, month) <= 12:
            return None
        month, day = (day, month) if month > 12 else (month, day)
    hour, minute = int(found["hour"] or 23), int(found["minute"] or 59)
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"].upper() == "PM")
    offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    try:
        zone = timezone(-offset if found["sign"] == "-" else offset) if found["zone"] else None
        return datetime(year, month, day, hour, minute, tzinfo=zone)
    except ValueError:
        return None


def _with_month_number(text: str) -> str:
    """For `Monday, 9 March 2026, 2:05 PM` and `Mar 9, 2026`."""
    found = re.fullmatch(_WORDED, text)
    if not found or (month := (found[2] or found[3])[:3].lower()) not in _MONTHS:
        return text
    return f"{found[5]}-{_MONTHS.index(month) + 1}-{found[1] or found[4]}{found[6]}"

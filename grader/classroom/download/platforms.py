"""Each platform's way of naming files. A reader gives None for a download that is not its platform's."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.download.archives import Container, RefusedError, is_archive
from grader.classroom.download.code_files import may_hold_code
from grader.classroom.download.handin import Entry, Handin
from grader.classroom.records import Person
from grader.loading.folders import is_source
from grader.model.files import is_junk
from grader.model.moments import moment
from grader.model.text import Text

_CANVAS = re.compile(
    r"(?:(?P<first>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)|(?P<name>[^\s.]*?)_(?P<late>(?i:late)_)?(?P<id>(?!0\d)\d+))"
    r"_(?:(?!0\d)\d+_(?P<file>.+)|(?P<entry>(?:text|link)\.html))",
    re.DOTALL,
)
_MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d*))?_assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL)
_BLACKBOARD = re.compile(
    r"(?P<owner>.+?)_[^\W\d_]+_(?P<date>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?:\.txt|_(?P<file>.+))", re.DOTALL
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?:(?P<number>\d+) - )?(?P<name>.+?) - (?P<date>[^-]*\b\d{4}\b[^-]*|\d{4}-\d\d-\d\d[^-]*)"
    r"(?: - (?P<file>.+))?"
)
_CHAOXING = re.compile(
    r"(?P<id>[A-Za-z]{0,3}\d{5,})-(?P<name>[^\d.]+?)(?:-[A-Za-z]*\d\w*)?(?P<file>\.(?i:zip|rar|7z))?"
)


_MOST_FILES_EACH = 12

_EARLIER_ATTEMPT = Text(
    "The latest attempt has no code, so the last one with code was graded.",
    "最后一次提交里没有代码，评分的是此前最近一次有代码的提交。",
)
_UNORDERED = Text(
    "The dates of its attempts cannot be read, so the files of all of them were considered.",
    "无法识别各次提交的日期，所以所有提交的文件都参与了挑选。",
)


class Layout(NamedTuple):
    """`strays` are the entries that do not follow the platform's naming."""

    handins: list[Handin]
    strays: list[Entry]


Reader = Callable[[Sequence[Entry], Container], Layout | None]
_Named = list[tuple[re.Match[str], Entry]]


def shared_start(names: Sequence[str]) -> str:
    first, last = min(names), max(names)
    return next((first[:n] for n, letter in enumerate(first) if letter != last[n]), first)


def _match(pattern: re.Pattern[str], entries: Sequence[Entry]) -> tuple[_Named, list[Entry]]:
    """The entries with names of this pattern, at their paths in the student's work, and the rest.

    None count unless most do, leaving aside loose files that hold no code.
    """
    tops = {entry.parts[0] for entry in entries}
    matches = {top: found for top in tops if len(top) < 1000 and (found := pattern.fullmatch(top))}
    rivals = {e.parts[0] for e in entries if e.parts[0] not in matches and (len(e.parts) > 1 or may_hold_code(e))}
    if len(matches) <= len(rivals):
        return [], []
    named = []
    for entry in entries:
        if found := matches.get(entry.parts[0]):
            parts = (*filter(None, [found["file"]]), *entry.parts[1:])
            named.append((found, entry.at(*(parts or entry.parts))))
    return named, [entry for entry in entries if entry.parts[0] not in matches]


def _grouped(named: _Named, key: Callable[[re.Match[str]], str]) -> list[tuple[re.Match[str], tuple[Entry, ...]]]:
    groups: dict[str, _Named] = defaultdict(list)
    for found, entry in named:
        groups[key(found)].append((found, entry))
    return [(group[0][0], tuple(e for _, e in group if not is_junk(e.parts[0]))) for group in groups.values()]


def latest(attempts: Iterable[Handin]) -> list[Handin]:
    by_student: dict[str, list[Handin]] = defaultdict(list)
    for attempt in attempts:
        by_student[attempt.student.platform_id or attempt.student.key].append(attempt)
    return [_latest_of(own) for own in by_student.values()]


def _latest_of(attempts: list[Handin]) -> Handin:
    if len(attempts) > 1 and not all(attempt.time for attempt in attempts):
        entries = [e.at(f"attempt-{n}", *e.parts) for n, attempt in enumerate(attempts, 1) for e in attempt.entries]
        return Handin(attempts[0].student, tuple(entries), remarks=(_UNORDERED,))
    attempts.sort(key=lambda attempt: attempt.time.timestamp() if attempt.time else 0, reverse=True)
    with_code = (each for each in attempts if any(is_source(e.parts[-1]) or is_archive(e.path) for e in each.entries))
    chosen = next(with_code, attempts[0])
    return chosen if chosen is attempts[0] else replace(chosen, remarks=(_EARLIER_ATTEMPT,))


def canvas(entries: Sequence[Entry], _: Container) -> Layout | None:
    named, strays = _match(_CANVAS, entries)
    owners = {(found["id"] or found["anonymous"], found["name"]) for found, _ in named}
    # In a teacher's own naming, such as al_2026_3_hw.py or hw_2026_17_al.py, students share the first number.
    if (
        not named
        or len(dict(owners)) < len(owners)
        or len({found[0] for found, _ in named}) > _MOST_FILES_EACH * len(owners)
    ):
        return None
    handins = []
    for found, own in _grouped(named, lambda found: found["id"] or found["anonymous"]):
        key = f"{found['name']}_{found['id']}" if found["id"] else f"anon_{found['anonymous']}"
        student = Person(key, found["name"] or "", platform_id=found["id"] or "")
        handins.append(Handin(student, _as_uploaded(own), marked_late=bool(found["late"] or found["first"])))
    return Layout(handins, strays)


def _as_uploaded(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """Canvas renames helper.py to helper-1.py, which the student's `import helper` would not find."""
    plain = [re.sub(r"-\d+(?=\.\w+$)", "", entry.parts[0]) for entry in entries]
    uses = Counter(plain)
    return tuple(e.at(name, *e.parts[1:]) if uses[name] == 1 else e for e, name in zip(entries, plain, strict=True))


def moodle(entries: Sequence[Entry], _: Container) -> Layout | None:
    named, strays = _match(_MOODLE, entries)

    def key(found: re.Match[str]) -> str:
        return f"{found['name']}_{found['id']}" if found["id"] else found["name"]

    groups = _grouped(named, key)
    handins = [Handin(Person(key(found), found["name"], platform_id=found["id"] or ""), own) for found, own in groups]
    return Layout(handins, strays) if named else None


def blackboard(entries: Sequence[Entry], container: Container) -> Layout | None:
    named, strays = _match(_BLACKBOARD, entries)
    if not named:
        return None
    receipts = {found["owner"]: _receipt(container, entry) for found, entry in named if not found["file"]}
    # The title, the user name and the file name may all hold underscores. A receipt says where the title ends.
    told = (o.removesuffix(user) for o, (_, user) in receipts.items() if user and o.endswith(f"_{user}"))
    shared = shared_start([found["owner"] for found, _ in named])
    title = next(told, shared[: shared.rfind("_") + 1])
    not_work = {entry.origin for found, entry in named if not found["file"]}
    attempts = []
    for found, own in _grouped(named, lambda found: found["owner"] + found["date"] + found["time"]):
        user = found["owner"].removeprefix(title)
        hour, minute, second = found["time"].split("-")
        time = moment(f"{found['date']} {hour}:{minute}")
        files = tuple(entry for entry in own if entry.origin not in not_work)
        student = Person(user, receipts.get(found["owner"], ("", ""))[0], (user,))
        attempts.append(Handin(student, files, time and time.replace(second=min(int(second), 59))))
    return Layout(latest(attempts), strays)


def _receipt(container: Container, entry: Entry) -> tuple[str, str]:
    """The student's name and user name."""
    try:
        with container.open(entry) as file:
            found = re.match(r"[^:：]*[:：] *(.*) \((.+)\)", file.readline(500).decode("utf-8-sig", "replace"))
    except RefusedError:
        found = None
    return (found[1], found[2]) if found else ("", "")


def brightspace(entries: Sequence[Entry], _: Container) -> Layout | None:
    named, strays = _match(_BRIGHTSPACE, entries)
    attempts = []
    for found, own in _grouped(named, lambda found: f"{found['id']} {found['date']}"):
        ids = (found["number"],) if found["number"] else ()
        student = Person(f"{found['name']}_{found['id']}", found["name"], ids, found["id"])
        attempts.append(Handin(student, own, _brightspace_time(found["date"])))
    return Layout(latest(attempts), [entry for entry in strays if entry.path != "index.html"]) if named else None


def _brightspace_time(text: str) -> datetime | None:
    """As in `Mar 9, 2026 205 PM` or `9 March, 2026 2_05 PM`."""
    found = re.fullmatch(r"(.*) (\d\d?)[:_]?(\d\d)\s?([AaPp][Mm])?", text.strip())
    return moment(f"{found[1]} {found[2]}:{found[3]} {found[4] or ''}") if found else None


def chaoxing(entries: Sequence[Entry], _: Container) -> Layout | None:
    named, strays = _match(_CHAOXING, entries)
    if not any(found["file"] or not found["name"].isascii() for found, _ in named):
        return None
    # A student's zip keeps its whole name.
    named = [(found, entry.at(found[0], *entry.parts[1:]) if found["file"] else entry) for found, entry in named]
    handins = [
        Handin(Person(f"{found['id']}-{found['name']}", found["name"], (found["id"],)), own)
        for found, own in _grouped(named, lambda found: f"{found['id']}-{found['name']}")
    ]
    return Layout(handins, strays)

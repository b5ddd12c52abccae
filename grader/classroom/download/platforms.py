"""Each platform's way of naming files. A reader gives None for a download that is not its platform's."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.download.archives import Container, RefusedError, is_archive
from grader.classroom.download.code_files import may_hold_code
from grader.classroom.download.handin import Entry, Handin, Upload
from grader.classroom.records import Person
from grader.loading.folders import is_source
from grader.model.files import is_junk
from grader.model.moments import moment
from grader.model.text import Text

_CANVAS_REST = (
    r"_(?P<late>(?i:late)_)?(?P<id>(?!0\d)\d+))_(?:(?P<attachment>(?!0\d)\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
_CANVAS = re.compile(r"(?s)(?:(?P<first>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)|(?P<name>[^\s.]*?)" + _CANVAS_REST)
# A group's name may end in a number, as team_1 does.
_CANVAS_GROUP = re.compile(r"(?s)(?:(?P<first>)(?P<anonymous>)(?P<name>[^\s.]*?_\d+)" + _CANVAS_REST)
_MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d*))?_assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL)
_BLACKBOARD = re.compile(
    r"(?P<owner>.+?)_[^\W\d_]+_(?P<date>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?:\.txt|_(?P<file>.+))", re.DOTALL
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-(?P<assignment>\d+) - (?:(?P<number>[A-Za-z]{0,3}\d+) - )?(?P<name>.+?) ?- "
    r"(?P<date>[^-]*\b\d{4}\b[^-]*|\d{4}-\d\d-\d\d[^-]*)(?: - (?P<file>.+))?"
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
_TWO_DOWNLOADS = Text(
    "Some of their files may be from an earlier download. The newest answer was graded.",
    "该学生的部分文件可能来自更早的一次下载，评分的是最新的答案。",
)


class Layout(NamedTuple):
    """`strays` are the entries that do not follow the platform's naming. `titles` are its names for the assignment."""

    handins: list[Handin]
    strays: list[Entry]
    titles: frozenset[str] = frozenset()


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
    with_code = [each for each in attempts if any(is_source(e.parts[-1]) or is_archive(e.path) for e in each.entries)]
    chosen, *earlier = with_code or attempts[:1]
    remarks = () if chosen is attempts[0] else (_EARLIER_ATTEMPT,)
    return replace(chosen, remarks=remarks, earlier=tuple(Upload(each.entries, each.time) for each in earlier))


def canvas(entries: Sequence[Entry], _: Container, user_ids: Collection[str] = ()) -> Layout | None:
    """`user_ids` are the gradebook's, if there is one."""
    named, strays = _match(_CANVAS, entries)
    named = _with_group_names(named, user_ids)
    owners = {(found["id"] or found["anonymous"], found["name"]) for found, _ in named}
    # In a teacher's own naming, such as al_2026_3_hw.py or hw_2026_17_al.py, students share the first number.
    if (
        not named
        or len(dict(owners)) < len(owners)
        or len({found[0] for found, _ in named}) > _MOST_FILES_EACH * len(owners)
    ):
        return None
    handins = []
    by_owner: dict[str, _Named] = defaultdict(list)
    for found, entry in sorted(named, key=lambda pair: -int(pair[0]["attachment"] or 0)):
        by_owner[found["id"] or found["anonymous"]] += [(found, entry)] * (not is_junk(entry.parts[0]))
    for own in filter(None, by_owner.values()):
        found = own[0][0]
        key = f"{found['name']}_{found['id']}" if found["id"] else f"anon_{found['anonymous']}"
        handins.append(_newest_attachments(Person(key, found["name"] or "", platform_id=found["id"] or ""), own))
    return Layout(handins, strays)


def _with_group_names(named: _Named, user_ids: Collection[str]) -> _Named:
    """In team_1_48213_9912045_a.py either of two numbers may be the user's. The gradebook says, or the other names."""
    others = [_CANVAS_GROUP.fullmatch(found[0]) for found, _ in named]
    digits = [len(found["id"]) for (found, _), other in zip(named, others, strict=True) if found["id"] and not other]

    def is_group(found: re.Match[str], other: re.Match[str]) -> bool:
        if (found["id"] in user_ids) != (other["id"] in user_ids):
            return other["id"] in user_ids
        usual = median(digits) if digits else 5
        return abs(len(other["id"]) - usual) < abs(len(found["id"]) - usual)

    return [
        (other, entry.at(other["file"] or other[0], *entry.parts[1:]))
        if other and found["id"] and is_group(found, other)
        else (found, entry)
        for (found, entry), other in zip(named, others, strict=True)
    ]


def _newest_attachments(student: Person, named: _Named) -> Handin:
    """`named` come newest first. Canvas renames helper.py to helper-1.py, which `import helper` would not find.

    One download has one attempt, so a name twice, or files both late and not, is what an earlier download left.
    """
    is_late = [bool(found["late"] or found["first"]) for found, _ in named]
    attachments: dict[str, str] = {}
    current: list[Entry] = []
    older: list[Entry] = []
    for (found, entry), late in zip(named, is_late, strict=True):
        name = re.sub(r"-\d+(?=\.\w+$)", "", entry.parts[0])
        is_current = late == is_late[0] and attachments.setdefault(name, found[0]) == found[0]
        (current if is_current else older).append(entry.at(name, *entry.parts[1:]))
    earlier = (Upload(tuple(reversed(older))),) if older else ()
    return Handin(student, tuple(current), None, is_late[0], (_TWO_DOWNLOADS,) * len(earlier), earlier=earlier)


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
    attempts, titles = [], set()
    for found, own in _grouped(named, lambda found: found["owner"] + found["date"] + found["time"]):
        user = receipts.get(found["owner"], ("", ""))[1]
        user = user if user and found["owner"].endswith(f"_{user}") else found["owner"].removeprefix(title)
        titles.add(found["owner"].removesuffix(user) or found["owner"].partition("_")[0])
        hour, minute, second = found["time"].split("-")
        time = moment(f"{found['date']} {hour}:{minute}")
        files = tuple(entry for entry in own if entry.origin not in not_work)
        student = Person(user, receipts.get(found["owner"], ("", ""))[0], (user,))
        attempts.append(Handin(student, files, time and time.replace(second=min(int(second), 59))))
    return Layout(latest(attempts), strays, frozenset(titles))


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
    strays = [entry for entry in strays if entry.path != "index.html"]
    return Layout(latest(attempts), strays, frozenset(found["assignment"] for found, _ in named)) if named else None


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

"""A folder in which each file or sub-folder, such as a cloned repository, is one student."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from grader.classroom.download.code_files import may_hold_code
from grader.classroom.download.handin import Entry, Handin
from grader.classroom.download.platforms import Layout, shared_start
from grader.classroom.records import Person
from grader.model.text import Text

# What a teacher keeps beside the students' work.
_NOT_WORK = re.compile(r"(?i)(readme|license|requirements)(\.\w+)?|.*\.(csv|tsv|xlsx?|json|ya?ml|toml|md|log)")
_SAME_STEM = Text(
    "Another file has the same name but for its ending. They were graded as two students.",
    "另一个文件与它只有扩展名不同。两者被当作两名学生分别评分。",
)


def plain(entries: Sequence[Entry]) -> Layout:
    tops: dict[str, list[Entry]] = defaultdict(list)
    strays = []
    for entry in entries:
        is_loose = len(entry.parts) == 1 and not entry.is_folder
        if is_loose and _NOT_WORK.fullmatch(entry.path):
            strays.append(entry)
        else:
            tops[entry.parts[0]].append(entry)
    stems = {top: top if own[0].is_folder or own[0].parts[1:] else _stem(top) for top, own in tops.items()}
    with_code = {top for top, own in tops.items() if any(map(may_hold_code, own))}
    rivals = Counter(stems[top] for top in with_code)
    work: dict[str, list[Entry]] = defaultdict(list)
    for top, own in tops.items():  # A report that lies beside a student's code is the same student's.
        key = top if top in with_code and rivals[stems[top]] > 1 else stems[top]
        work[key] += (entry.at(*entry.parts[1:]) if entry.parts[1:] else entry for entry in own)
    students = _students({key: stems.get(key, key) for key in work})
    handins = [
        Handin(students[key], tuple(own), remarks=(_SAME_STEM,) * (rivals[stems.get(key, key)] > 1))
        for key, own in work.items()
    ]
    return Layout(handins, strays)


def _stem(name: str) -> str:
    return re.sub(r"(?i)(\.py|\.tar)?\.\w+$", "", name) or name


def _students(stems: dict[str, str]) -> dict[str, Person]:
    """Names such as hw3-login or 20260410123_姓名_kmeans: what the whole class shares says nothing of who it is."""
    names = list(stems.values())
    head = re.sub(r"[^-_ ]*$", "", shared_start(names)) if len(names) > 1 else ""
    tail = re.sub(r"^[^-_ ]*", "", shared_start([name[::-1] for name in names])[::-1]) if len(names) > 1 else ""
    students = {}
    for key, stem in stems.items():
        own = stem.removeprefix(head).removesuffix(tail) or stem
        numbers = re.findall(r"(?<![A-Za-z\d])[A-Za-z]{0,3}\d{5,}(?![A-Za-z\d])", own)
        name = own
        for number in numbers:
            name = name.replace(number, "").strip("-_+ ")
        # Part of what is shared may still belong to each id, as in hw3-stu_17.
        longer = (head[cut.end() :] + own for cut in re.finditer("[-_ ]", head))
        students[key] = Person(key, name, tuple(dict.fromkeys((*numbers, own, *longer, stem))))
    return students

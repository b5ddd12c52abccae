"""Gradescope's export: a folder for each submission, and one file that says whose it is."""

import base64
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import yaml

from grader.classroom.download.archives import Container, RefusedError
from grader.classroom.download.handin import Entry, Handin
from grader.classroom.download.platforms import Layout, latest
from grader.classroom.records import Person
from grader.model.errors import UsageError
from grader.model.moments import moment
from grader.model.text import Text, one_line

_METADATA = "submission_metadata.yml"
_UNREADABLE = Text(
    "{file} cannot be read, so the students are unknown: {why}", "无法读取 {file}，不知道学生是谁：{why}"
)


def gradescope(entries: Sequence[Entry], container: Container) -> Layout | None:
    metadata = next((entry for entry in entries if entry.path == _METADATA), None)
    if metadata is None:
        return None
    folders: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        folders[entry.parts[0]].append(entry)
    del folders[_METADATA]
    attempts = []
    for folder, facts in _submissions(container, metadata):
        students = list(_submitters(facts, folder))
        own = tuple(e.at(*e.parts[1:]) for e in folders.pop(folder, ()) if e.parts[1:]) if students else ()
        time = moment(_text(facts.get(":created_at")))
        attempts += [Handin(student, own, time) for student in students]
    return Layout(latest(attempts), [entry for rest in folders.values() for entry in rest])


def _submissions(container: Container, metadata: Entry) -> Iterator[tuple[str, dict[str, yaml.Node]]]:
    try:
        with container.open(metadata) as file:
            text = b"".join(_without_results(file)).decode("utf-8-sig", "replace")
        # Nodes, not values: a student number keeps its zeros, and Ruby's tags do no harm.
        document = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except (RefusedError, yaml.YAMLError) as error:
        why = error.why if isinstance(error, RefusedError) else one_line(str(error), 200)
        raise UsageError(_UNREADABLE.format(file=_METADATA, why=why)) from None
    return ((folder, _fields(facts)) for folder, facts in _fields(document).items())


def _without_results(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Earlier autograders' output is nearly all of the file."""
    wanted = True
    for line in lines:
        if key := re.match(rb"submission_\d+:|  :(\w+):", line):
            wanted = key[1] not in (b"results", b"history")
        if wanted:
            yield line


def _submitters(facts: dict[str, yaml.Node], folder: str) -> Iterator[Person]:
    listed = facts.get(":submitters")
    people = [_fields(each) for each in listed.value] if isinstance(listed, yaml.SequenceNode) else []
    for person in people:
        name = _text(person.get(":name"))
        ids = tuple(filter(None, (_text(person.get(":sid")), _text(person.get(":email")))))
        yield Person(
            "_".join(filter(None, (name, next(iter(ids), folder)))), name, ids, team=folder * (len(people) > 1)
        )


def _fields(node: yaml.Node | None) -> dict[str, yaml.Node]:
    return {_text(key): value for key, value in node.value} if isinstance(node, yaml.MappingNode) else {}


def _text(node: yaml.Node | None) -> str:
    if not isinstance(node, yaml.ScalarNode) or node.tag.endswith(":null"):
        return ""
    is_binary = node.tag.endswith("binary")
    return base64.b64decode(node.value + "==").decode(errors="replace") if is_binary else str(node.value).strip()

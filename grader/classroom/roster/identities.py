"""When two spellings of an id, or of a name, are the same."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from grader.classroom.records import Person


def typed_id(text: str) -> str:
    """Without Brightspace's # or a spreadsheet's quoting. Leading zeros count: a platform's number has none."""
    text = unicodedata.normalize("NFKC", text).strip().lstrip("#'=").strip('"').casefold()
    digits = re.fullmatch(r"(\d+)\.0+", text)
    return digits[1] if digits else text


def plain_id(text: str) -> str:
    """Also without the leading zeros that Excel drops from a school's ids."""
    text = typed_id(text)
    return (text.lstrip("0") or "0") if text.isdecimal() else text


def id_forms(student: Person) -> set[str]:
    """An email address stands for its user name too."""
    return {plain_id(form) for each in student.ids for form in (each, each.partition("@")[0])}


def name_forms(name: str) -> set[str]:
    """Its letters, with each of its words first in turn: `Last, First` meets `First Last` and Canvas's `lastfirst`."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", letters)[:12]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


class Directory:
    """Finds those whom a teacher may mean by a word. A person is all that they are known as; the first is returned."""

    def __init__(self, people: Iterable[Sequence[Person]]) -> None:
        self._people: list[Person] = []
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for position, person in enumerate(people):
            self._people.append(person[0])
            for each in person:
                entries = [("key", each.key), ("key", f"[{each.key}]"), ("platform", typed_id(each.platform_id))]
                entries += (("id", form) for form in (plain_id(each.key), *id_forms(each)))
                for entry in (*entries, *(("name", form) for form in name_forms(each.name))):
                    self._index[entry].add(position)

    def find(self, word: str) -> list[Person]:
        """No kind of id outranks another. A key does, unless it is a bare number, which may be anyone's."""
        found = self._under([("key", word)]) or self._under([("key", word.removeprefix("'"))])
        if not found or plain_id(word).isdecimal():
            named = (("name", form) for form in name_forms(word))
            found |= self._under([("id", plain_id(word)), ("platform", typed_id(word)), *named])
        return [self._people[position] for position in sorted(found)]

    def word_for(self, student: Person) -> str:
        return student.key if len(self.find(student.key)) == 1 else f"[{student.key}]"

    def _under(self, entries: Iterable[tuple[str, str]]) -> set[int]:
        return {position for entry in entries if entry[1] for position in self._index.get(entry, ())}

"""When two spellings of an id, or of a name, are the same."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from grader.classroom.downloads.handin import Student


def plain_id(text: str) -> str:
    """Without Brightspace's #, a spreadsheet's quoting, or the leading zeros that Excel drops."""
    text = unicodedata.normalize("NFKC", text).strip().lstrip("#'=").strip('"').casefold()
    digits = re.fullmatch(r"(\d+)(\.0+)?", text)
    return (digits[1].lstrip("0") or "0") if digits else text


def name_forms(name: str) -> set[str]:
    """Its letters, with each of its words first in turn: `Last, First` meets `First Last` and Canvas's `lastfirst`."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", letters)[:12]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


class Directory:
    """Finds the students whom a teacher may mean by a word."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._index: dict[tuple[str, str], dict[str, Student]] = defaultdict(dict)
        for student in students:
            ids = map(plain_id, filter(None, (student.key, *student.ids, student.platform_id)))
            named = (("name", form) for form in name_forms(student.name))
            for entry in (("key", student.key), *(("id", each) for each in ids), *named):
                self._index[entry][student.key] = student

    def find(self, word: str) -> list[Student]:
        """By their key, else by an id, else by name."""
        keys = [[("key", word)], [("key", word.removeprefix("'"))], [("id", plain_id(word))]]
        for entries in (*keys, [("name", form) for form in sorted(name_forms(word))]):
            if found := {key: each for entry in entries for key, each in self._index.get(entry, {}).items()}:
                return list(found.values())
        return []

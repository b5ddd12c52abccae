"""Text in terminal columns, where a Chinese character takes two."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

# A word, or one wide character, with the closing punctuation and the spaces that follow it.
_UNBREAKABLE = re.compile(r"[（“]*(?:[^\s\u2e80-\uffef]+|\S)[，。；：、？！）”]*\s*")


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def table(rows: Sequence[Sequence[str]]) -> Iterable[str]:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(padded, row, widths)).rstrip() for row in rows]


def wrapped(text: str, columns: int) -> Iterator[str]:
    for paragraph in text.split("\n"):
        line = ""
        for word in _UNBREAKABLE.findall(paragraph):
            if line and width(line + word.rstrip()) > columns:
                yield line.rstrip()
                line = ""
            line += word
        yield line.rstrip()

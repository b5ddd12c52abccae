"""Words in both languages, and the rule that keeps a student's text harmless."""

import re
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "zh")

# Terminal controls, direction overrides, line separators, and code points that XML or UTF-8 cannot hold.
_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


class Text(Struct, frozen=True):
    """One message in English and Simplified Chinese. Without `zh`, both readers get the English."""

    en: str
    zh: str = ""

    def say(self, language: Language) -> str:
        return self.zh if language == "zh" and self.zh else self.en

    def format(self, **fields: object) -> "Text":
        """Fill in `{fields}`. A field that is itself a Text follows the language."""

        def worded(language: Language) -> str:
            values = {name: v.say(language) if isinstance(v, Text) else v for name, v in fields.items()}
            return self.say(language).format(**values)

        return Text(worded("en"), worded("zh"))

    def edited(self, edit: Callable[[str], str]) -> "Text":
        return Text(edit(self.en), edit(self.zh))

    @staticmethod
    def join(parts: Iterable["Text"], separator: str = "\n") -> "Text":
        texts = list(parts)
        return Text(separator.join(t.en for t in texts), separator.join(t.say("zh") for t in texts))


def printable(text: str, limit: int | None = None) -> str:
    """`text` with nothing left that a terminal or a parser would obey, cut to `limit` characters."""
    if limit is not None and len(text) > limit:
        text = text[:limit] + "..."
    if text.replace("\n", "").replace("\t", "").isprintable():
        return text
    return re.sub(_UNPRINTABLE, "?", text.replace("\r\n", "\n"))


def without_addresses(text: str) -> str:
    """An object's address, as in its default repr, would differ from run to run."""
    return re.sub(r" at 0x[0-9a-fA-F]*", "", text)


def one_line(text: str, limit: int | None = None) -> str:
    """A name that a student chose, made safe for one line of a table or a log."""
    return printable(text, limit).replace("\n", " ").replace("\t", " ")

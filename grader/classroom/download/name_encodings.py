"""File names in a zip, which need not say what encoding they are in."""

import re
import unicodedata
from collections.abc import Callable, Iterable

# GBK read as UTF-8 gives signs and letters of unrelated alphabets. A real name keeps to one.
_ALPHABETS = ("Ά-ώ", "Ѐ-џҐґ", "א-ת", "ء-ي")


def decoder(names: Iterable[bytes]) -> Callable[[bytes], str]:
    """One encoding for all of an archive's names: UTF-8, the GBK of Chinese Windows, or the zip format's own."""
    foreign = b"/".join(name for name in names if not name.isascii())
    if not foreign:
        return bytes.decode
    as_utf8, as_gbk = foreign.decode("utf-8", "replace"), foreign.decode("gb18030", "replace")
    # Read as GBK, a Western name has a lone Chinese character in the middle of a word.
    is_western = re.search(r"[A-Za-z][^\0-\x7f][a-z]", as_gbk) and not re.search(r"[^\0-\x7f]{2}", as_gbk)
    is_chinese = "\ufffd" not in as_gbk and not is_western
    if "\ufffd" not in as_utf8 and not (is_chinese and _is_jumble(as_utf8)):
        encoding = "utf-8"
    else:
        encoding = "gb18030" if is_chinese else "cp437"
    return lambda name: composed(name.decode(encoding))


def composed(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def _is_jumble(text: str) -> bool:
    if re.search("[\u0800-\uffff]", text):
        return False
    # An accented Latin letter stands beside plain ones.
    runs = re.findall("(?<![A-Za-z\x80-\u07ff])[\x80-\u07ff]{2,}(?![A-Za-z\x80-\u07ff])", text)
    return any(not any(re.fullmatch(f"[{letters}]+", run) for letters in _ALPHABETS) for run in runs)

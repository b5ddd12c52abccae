"""Reads the text files that a teacher writes, and names a place in them."""

from contextlib import suppress
from pathlib import Path

from grader.model.errors import UsageError
from grader.model.text import Language, Text


def read_text(path: Path) -> str:
    if not path.is_file():
        raise missing(path)
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := path.read_text(encoding="utf-8-sig")):
            return text
    problem = Text("{path} is not UTF-8 text. Save it as UTF-8.", "{path} 不是 UTF-8 文本。请用 UTF-8 编码保存。")
    raise UsageError(problem.format(path=path))


def translated(path: Path, language: Language) -> Path:
    """`statement.zh.md` for `statement.md`, if there is one in this language."""
    translation = path.with_suffix(f".{language}{path.suffix}")
    return translation if translation.is_file() else path


def missing(path: Path | str) -> UsageError:
    return UsageError(Text("{path} is missing.", "找不到 {path}。").format(path=path))


def at_line(path: Path | str, line: int, problem: Text) -> Text:
    text = Text("{path}, line {line}: {problem}", "{path} 第 {line} 行：{problem}")
    return text.format(path=path, line=line, problem=problem)

"""A teacher's Python file, to be changed in place with its comments and layout kept. Never give it a student's."""

import ast
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from grader.loading.course_files import at_line, read_text
from grader.model.errors import UsageError
from grader.model.text import Text, printable

Located = ast.expr | ast.stmt | ast.arg


class Change(NamedTuple):
    """`text` takes the place of the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


class PythonSource:
    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        self.text = read_text(path) if text is None else text
        try:
            self.tree = ast.parse(self.text)
        except (SyntaxError, ValueError) as error:
            why = printable(f"SyntaxError: {getattr(error, 'msg', error)}")
            raise UsageError(at_line(path, getattr(error, "lineno", None) or 1, Text(why))) from None
        self._lines = self.text.split("\n")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    def span(self, node: Located) -> tuple[int, int]:
        end = self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return self._offset(node.lineno, node.col_offset), end

    def code(self, node: Located) -> str:
        return self.text[slice(*self.span(node))]

    def replacing(self, node: Located, text: str) -> Change:
        return Change(*self.span(node), text)

    def changed(self, changes: Iterable[Change]) -> str:
        text = self.text
        for change in sorted(changes, reverse=True):
            text = text[: change.start] + change.text + text[change.end :]
        return text

    def _offset(self, line: int, column: int) -> int:
        """The parser counts columns in bytes."""
        return self._line_starts[line - 1] + len(self._lines[line - 1].encode()[:column].decode())

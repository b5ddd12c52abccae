"""`equivalent.yaml`: the mutants that are right answers too, each with the reason."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import yaml

from grader.loading.course_files import at_line, read_text
from grader.loading.settings import SettingsFile
from grader.model.errors import UsageError
from grader.model.text import Text, printable
from grader.verifying.mutating import Mutant

_BAD_ENTRY = Text(
    "Each entry starts with `- line:`, and has `becomes:` and `reason:`, as verify prints it.",
    "每个条目以 `- line:` 开头，并且有 `becomes:` 和 `reason:`，和 verify 打印的一样。",
)


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    line: str
    becomes: str
    reason: str | None = None


class Equivalent(NamedTuple):
    """`number` is the line of the list on which the entry starts."""

    number: int
    line: str
    becomes: str
    reason: str

    def covers(self, mutant: Mutant) -> bool:
        return (self.line.split(), self.becomes.split()) == (mutant.line.split(), mutant.becomes.split())


def read_equivalents(path: Path) -> list[Equivalent]:
    data = SettingsFile(path).read(object) if path.is_file() else None
    if not data:
        return []
    if not isinstance(data, list):
        raise UsageError(at_line(path, 1, _BAD_ENTRY))
    top: Any = yaml.compose(read_text(path), yaml.SafeLoader)
    return [_equivalent(item, path, node.start_mark.line + 1) for item, node in zip(data, top.value, strict=True)]


def _equivalent(item: object, path: Path, number: int) -> Equivalent:
    try:
        entry = msgspec.convert(item, _Entry)
    except msgspec.ValidationError as error:
        why = Text(printable(f"{error}.", 200))
        raise UsageError(at_line(path, number, Text.join([why, _BAD_ENTRY], " "))) from None
    return Equivalent(number, entry.line, entry.becomes, (entry.reason or "").strip(" .…"))


def entry_for(mutant: Mutant) -> str:
    """Ready to paste, but for the reason."""
    entry = {"line": mutant.line, "becomes": mutant.becomes}
    return yaml.safe_dump([entry], sort_keys=False, allow_unicode=True, width=1 << 20) + "  reason:"

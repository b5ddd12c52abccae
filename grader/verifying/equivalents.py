"""`equivalent.yaml`: the mutants that are right answers too, each with the reason."""

from pathlib import Path

import yaml
from msgspec import Struct

from grader.loading.settings import SettingsFile
from grader.verifying.mutating import Mutant


class Equivalent(Struct, frozen=True, forbid_unknown_fields=True):
    line: str
    becomes: str
    reason: str | None = None

    def covers(self, mutant: Mutant) -> bool:
        return (self.line.strip(), self.becomes.strip()) == (mutant.line, mutant.becomes)

    @property
    def is_explained(self) -> bool:
        return bool((self.reason or "").strip(" .…"))


def read_equivalents(path: Path) -> list[Equivalent]:
    if not path.is_file():
        return []
    file = SettingsFile(path)
    # A file with nothing but comments reads as an empty mapping.
    return [] if file.read(object) == {} else file.read(list[Equivalent])


def entry_for(mutant: Mutant) -> str:
    """Ready to paste, but for the reason."""
    entry = {"line": mutant.line, "becomes": mutant.becomes}
    return yaml.safe_dump([entry], sort_keys=False, allow_unicode=True, width=1 << 20) + "  reason:"

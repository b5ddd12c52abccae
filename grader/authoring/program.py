"""A student's code for one exercise: the units that the sandbox parses, and the way back to files and lines."""

import posixpath
from collections.abc import Iterable, Sequence

from grader.model.report import Place
from grader.model.submission import Cell, SourceFile
from grader.model.text import one_line
from grader.sandbox.protocol import Edit, Site, Unit

_SHOWN_CHARACTERS = 200


class Program:
    """`files[0]` is the solution's file; the rest may be imported by it."""

    def __init__(self, files: Sequence[SourceFile]) -> None:
        self.main, self.files = files[0], files
        self._cells = [(file, cell) for file in files for cell in file.cells or [Cell(None, "")]]
        self._lines: dict[int, list[str]] = {}
        # Names may start above the working directory, where no path of a module can.
        depth = "above/" * max(file.name.count("../") for file in files)
        self._paths = {file.name: posixpath.normpath(depth + file.name).lstrip("/") for file in files}

    def units(self, edits: Iterable[Edit] = ()) -> list[Unit]:
        units = [Unit(self._paths[file.name], cell.code, cell.number is not None) for file, cell in self._cells]
        for edit in sorted(edits, key=lambda edit: -edit.start):
            if self.place(edit.site):
                unit, number = units[edit.site[0]], edit.site[1] - 1
                lines = unit.code.split("\n")
                line = lines[number].encode()
                lines[number] = (line[: edit.start] + edit.text.encode() + line[edit.end :]).decode(errors="replace")
                unit.code = "\n".join(lines)
        return units

    def place(self, site: Site | None) -> Place | None:
        """None for a site that is not in the program: the student's process can claim anything."""
        if site is None or site[0] >= len(self._cells):
            return None
        file, cell = self._cells[site[0]]
        if site[0] not in self._lines:
            self._lines[site[0]] = cell.code.split("\n")
        lines = self._lines[site[0]]
        if not 1 <= site[1] <= len(lines):
            return None
        return Place(file.name, site[1], cell.number, one_line(lines[site[1] - 1].strip(), _SHOWN_CHARACTERS))

    def places(self, sites: Iterable[Site | None]) -> tuple[Place, ...]:
        return tuple(filter(None, map(self.place, sites)))

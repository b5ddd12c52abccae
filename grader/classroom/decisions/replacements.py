"""Work that the teacher supplies in place of what was downloaded. It is kept in `replacements/`."""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.classroom.download.archives import Folder
from grader.classroom.download.handin import Entry, Supplied
from grader.classroom.download.name_encodings import composed
from grader.classroom.folder import ResultsFolder

_VERSION = re.compile(r"version-(\d{1,6})")


def replacements(results: ResultsFolder) -> dict[str, Supplied]:
    """By the name of the student's folder."""
    folders = (results.path / "replacements" / name for name in results.listing("replacements"))
    found = {composed(each.name): _by_version(Folder(each.absolute()).entries()) for each in folders if each.is_dir()}
    return {name: supplied for name, supplied in found.items() if supplied}


def add_replacement(results: ResultsFolder, folder: str, files: Sequence[Path]) -> None:
    """What was supplied before stays, as it may answer another exercise."""
    name = f"replacements/{folder}"
    if (results.path / name).exists():
        taken = (int(found[1]) for found in map(_VERSION.fullmatch, results.listing(name)) if found)
        name += f"/version-{max(taken, default=1) + 1}"
    with results.staged(name) as staging:
        staging.mkdir()
        for file in files:
            shutil.copyfile(file, staging / file.name)


def _by_version(entries: Iterable[Entry]) -> Supplied:
    versions: dict[int, list[Entry]] = defaultdict(list)
    for entry in (each for each in entries if not each.is_folder):
        found = _VERSION.fullmatch(entry.parts[0]) if entry.parts[1:] else None
        versions[int(found[1]) if found else 1].append(entry.at(*entry.parts[1:]) if found else entry)
    return tuple(tuple(versions[number]) for number in sorted(versions, reverse=True))

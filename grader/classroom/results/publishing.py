"""Writes the files that are about the whole class."""

import importlib
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from grader.classroom.planning.fingerprints import fingerprint
from grader.classroom.results import grades
from grader.classroom.results.folder import OVERRIDES, ResultsFolder, student_files
from grader.classroom.results.outcome import Outcome
from grader.classroom.results.records import State
from grader.classroom.sheets.gradebook import Filled, Gradebook
from grader.classroom.sheets.overrides import blank_sheet

PAGE, GRADES, WORKBOOK, MOODLE_FEEDBACK = "index.html", "grades.csv", "grades.xlsx", "moodle-feedback.zip"


def get_ready_to_publish() -> None:
    """Import the slow libraries that `publish` needs."""
    for module in ("openpyxl", "grader.classroom.results.page"):
        importlib.import_module(module)


def publish(
    folder: ResultsFolder, state: State, outcome: Outcome, gradebook: Gradebook | None, filled: Filled | None
) -> None:
    """Brings the files and `state` up to date. Those that would come out the same are left alone."""
    sheet = (gradebook.table.data, gradebook.choice) if gradebook else None
    digest = fingerprint(outcome._replace(moved=[]), sheet, state.scheme)
    if digest != state.digest or folder.sizes(state.sizes) != tuple(state.sizes.values()):
        copy = {gradebook.file_name: gradebook.table.changed(filled.changes)} if gradebook and filled else {}
        names = _write(folder, outcome, copy)
        for stale in state.sizes.keys() - names:
            (folder.path / Path(stale).name).unlink(missing_ok=True)
        state.digest, state.sizes = digest, dict(zip(names, folder.sizes(names), strict=True))
    state.marks = {record.student.key: record.score for record in outcome.records if record.folder}
    state.finished = True
    if not any((folder.path / name).exists() for name in OVERRIDES):
        folder.write({OVERRIDES[0]: blank_sheet(outcome.language)})


def _write(folder: ResultsFolder, outcome: Outcome, gradebook: Mapping[str, bytes]) -> list[str]:
    from grader.classroom.results import page  # A run that changes nothing needs no template engine.

    files = {GRADES: grades.as_csv(outcome), WORKBOOK: grades.as_workbook(outcome), PAGE: page.render(outcome)}
    folder.write({**files, **gradebook})
    if outcome.platform != "moodle":
        return [*files, *gradebook]
    with folder.staged(MOODLE_FEEDBACK) as path:
        _write_moodle_feedback(path, folder, outcome)
    return [*files, *gradebook, MOODLE_FEEDBACK]


def _write_moodle_feedback(path: Path, folder: ResultsFolder, outcome: Outcome) -> None:
    """Moodle gives a file to the participant whose number is in its name, as in its own download."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for record in (each for each in outcome.records if each.folder and each.student.platform_id):
            who = re.sub(r"[/\\]", " ", record.student.name)
            name = f"{who}_{record.student.platform_id}_assignsubmission_file_feedback.html"
            archive.write(folder.path / student_files(record.folder)[2], name)

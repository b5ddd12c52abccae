"""The zip that gives each Moodle participant their page."""

import io
import re
import zipfile
from collections.abc import Iterable

from grader.classroom.folder import ResultsFolder, student_files
from grader.classroom.records import Record

MOODLE_FEEDBACK = "moodle-feedback.zip"


def feedback_zip(folder: ResultsFolder, records: Iterable[Record]) -> bytes:
    """Moodle gives a file to the participant whose number is in its name, as in its own download."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for record in (each for each in records if each.folder and each.student.platform_id):
            who = re.sub(r"[/\\]", " ", record.student.name)
            name = f"{who}_{record.student.platform_id}_assignsubmission_file_feedback.html"
            archive.write(folder.path / student_files(record.folder)[2], name)
    return output.getvalue()

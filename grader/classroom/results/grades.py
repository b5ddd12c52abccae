"""grades.csv and grades.xlsx. Their headings are for scripts too, so they are always in English."""

import csv
import io
from collections.abc import Iterator

from grader.classroom.results.class_result import ClassResult, shown

_FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")
_Cell = str | float | None


def _rows(outcome: ClassResult) -> Iterator[list[_Cell]]:
    ids = [outline.id for outline in outcome.outlines] if len(outcome.outlines) > 1 else []
    own = ["student", "score", "name", "id", "status", "raw_score", "late", "penalty"]
    yield [*own, *(f"score_{each}" for each in ids), "comment"]
    for record in outcome.records:
        student, adjustment = record.student, record.adjustment
        scores = {exercise.id: exercise.score for exercise in record.exercises}
        late = "yes" if adjustment.days_late is None else adjustment.days_late or None
        yield [
            *(student.key, record.score, student.name, student.id, record.status),
            *(record.raw_score, late, adjustment.penalty or None, *map(scores.get, ids), record.comment),
        ]


def as_csv(outcome: ClassResult) -> bytes:
    def inert(cell: _Cell) -> str:
        return ("'" + cell if cell.startswith(_FORMULA_STARTS) else cell) if isinstance(cell, str) else shown(cell)

    output = io.StringIO()
    csv.writer(output).writerows(map(inert, row) for row in _rows(outcome))
    return output.getvalue().encode("utf-8-sig")


def as_workbook(outcome: ClassResult) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("grades")
    sheet.freeze_panes = "B2"
    for column, width in zip("ACDE", (30, 22, 16, 13), strict=True):
        sheet.column_dimensions[column].width = width

    def typed(value: _Cell) -> object:
        if not value or not isinstance(value, str):
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type, cell.number_format = "s", "@"  # Never a formula, and never a number that loses its zeros.
        return cell

    for row in _rows(outcome):
        sheet.append(list(map(typed, row)))
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()

"""From the students' records to the outcome for the class."""

from grader.classroom.insights import likeness, mismatches
from grader.classroom.insights.notices import gathered, lateness
from grader.classroom.planning.plan import Plan
from grader.classroom.results.outcome import Move, Outcome
from grader.classroom.results.records import Record
from grader.classroom.sheets.gradebook import Filled


def conclude(plan: Plan, records: list[Record]) -> tuple[Outcome, Filled | None]:
    filled = plan.gradebook.fill(records, plan.enrolment.aliases, plan.platform) if plan.gradebook else None
    notices = [*gathered(records), *plan.enrolment.notices, *plan.notices]
    is_told = plan.platform == "canvas" or any(handin.time for handin in plan.enrolment.handins.values())
    notices += lateness(records, plan.homework, plan.course.config.late, is_told)
    notices += [*likeness.groups(records), *(filled.notices if filled else ())]
    before, after = plan.state.marks, {record.student.key: record.score for record in records}
    moved = [Move(key, before.get(key), after.get(key)) for key in before | after if before.get(key) != after.get(key)]
    outcome = Outcome(
        plan.homework.title,
        plan.platform,
        plan.language,
        plan.state.outlines,
        [*records, *(filled.missing if filled else ())],
        notices,
        mismatches.lines_to_paste(records, plan.homework.exercises),
        moved if before else [],
    )
    return outcome, filled

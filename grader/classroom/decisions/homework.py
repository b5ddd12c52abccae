"""Which assignment, or which exercises, a class is graded on."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from grader.classroom.records import State
from grader.classroom.request import Request
from grader.grading.choosing import assigned, for_assignment
from grader.loading.matching import exercises_of
from grader.model.course import Course, Exercise, LatePolicy
from grader.model.errors import UsageError
from grader.model.submission import SourceFile
from grader.model.text import Text

_WHICH_ASSIGNMENT = Text(
    "It is not clear which assignment this is. Name it with --assignment: {all}.",
    "无法确定这是哪次作业。请用 --assignment 指定：{all}。",
)
_WHICH_EXERCISE = Text(
    "No exercise is clearly answered by most of the class. Name it with -e: {all}.",
    "无法确定大多数学生做的是哪个练习。请用 -e 指定：{all}。",
)

Survey = Callable[[], Iterable[Sequence[SourceFile]]]


class Homework(NamedTuple):
    """`named` says that the teacher chose it."""

    exercises: tuple[Exercise, ...]
    named: bool
    assignment: str | None = None
    due: datetime | None = None
    policy: LatePolicy | None = None

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(exercise.id for exercise in self.exercises)

    @property
    def title(self) -> str:
        return f"{self.assignment} ({', '.join(self.ids)})" if self.assignment else ", ".join(self.ids)


def choose(course: Course, request: Request, earlier: State | None, survey: Survey) -> Homework:
    """`earlier` is the last run. `survey` reads each student's files."""
    assignments = course.config.assignments
    if request.assignment:
        return _assignment(course, request.assignment, named=True)
    if request.exercise_ids:
        return _exercises(course, request, request.exercise_ids, named=True)
    if earlier and earlier.assignment in assignments:
        return _assignment(course, str(earlier.assignment), earlier.named)
    if earlier and set(earlier.exercises) <= course.exercises.keys() and (earlier.named or not assignments):
        return _exercises(course, request, earlier.exercises, earlier.named)
    if len(assignments) == 1:
        return _assignment(course, next(iter(assignments)), named=False)
    answered = list(course.exercises) if len(course.exercises) == 1 else _answered_by_most(course, survey)
    if assignments:
        overlap = {name: _overlap(answered, list(each.weights)) for name, each in assignments.items()}
        best = [name for name in assignments if overlap[name] == max(overlap.values()) > 0]
        return _assignment(course, _only(best, request, assignments), named=False)
    if not answered:
        raise UsageError(_WHICH_EXERCISE.format(all=", ".join(course.exercises)))
    return Homework(tuple(map(course.exercise, answered)), named=False)


def _overlap(first: Sequence[str], second: Sequence[str]) -> float:
    return len({*first} & {*second}) / len({*first, *second})


def _only(names: Sequence[str], request: Request, known: Iterable[str]) -> str:
    """Of assignments that fit equally, the one that the results folder is named after."""
    if len(names) != 1 and request.out.name not in (names or known):
        raise UsageError(_WHICH_ASSIGNMENT.format(all=", ".join(names or known)))
    return names[0] if len(names) == 1 else request.out.name


def _assignment(course: Course, name: str, named: bool) -> Homework:
    exercises = tuple(assigned(for_assignment(course, name)))
    assignment = course.config.assignments[name]
    return Homework(exercises, named, name, assignment.due, assignment.late or course.config.late)


def _exercises(course: Course, request: Request, ids: Sequence[str], named: bool) -> Homework:
    """Exercises that make up an assignment are graded as it, with its deadline."""
    exercises = tuple(map(course.exercise, dict.fromkeys(ids)))
    same = [name for name, each in course.config.assignments.items() if each.weights.keys() == set(ids)]
    return _assignment(course, _only(same, request, same), named) if same else Homework(exercises, named)


def _answered_by_most(course: Course, survey: Survey) -> list[str]:
    """Empty if there are none, or if two that share their names cannot be told apart."""
    votes: Counter[str] = Counter()
    voters = 0
    for files in survey():
        found = {exercise.id for file in files for exercise in exercises_of(file, course.exercises.values())}
        votes.update(found)
        voters += any(file.code for file in files)
    chosen = [exercise for exercise in course.exercises.values() if 2 * votes[exercise.id] > voters]
    return [each.id for each in chosen] if len({tuple(each.required) for each in chosen}) == len(chosen) else []

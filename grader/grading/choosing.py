"""Which exercises one student's own run is for."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.loading.course import built_in_root
from grader.loading.matching import exercises_of
from grader.model.course import Course, Exercise
from grader.model.errors import UsageError
from grader.model.spelling import suggestion
from grader.model.submission import SourceFile, Submission
from grader.model.text import Text, one_line

_IN_DOUBT = Text(
    "{file} could answer more than one exercise. Name one with -e: {ids}.",
    "{file} 可能对应不止一个练习。请用 -e 指定一个：{ids}。",
)
_NO_MATCH = Text(
    "{file} defines none of the names that an exercise asks for. Name the exercise with -e: {ids}.",
    "{file} 没有定义任何练习要求的名字。请用 -e 指定练习：{ids}。",
)
_NO_ASSIGNMENT = Text("The course has no assignment '{name}'.{near}", "课程里没有作业“{name}”。{near}")
_NO_FILES = Text("{folder} holds no .py or .ipynb file.", "{folder} 里没有 .py 或 .ipynb 文件。")


def exercises_to_check(course: Course, files: Sequence[SourceFile], named: Sequence[str]) -> list[Exercise]:
    """Those that are `named`, else one for each file that answers one. Raises UsageError rather than guess."""
    if named or len(course.exercises) == 1:
        return assigned(course, named)
    chosen: dict[str, Exercise] = {}
    for file in files:
        found = exercises_of(file, course.exercises.values())
        if len(found) > 1:
            raise UsageError(_IN_DOUBT.format(file=file.name, ids=", ".join(each.id for each in found)))
        chosen.update({each.id: each for each in found})
    if chosen:
        return assigned(course, list(chosen))
    if problem := files[0].problem:
        raise UsageError(Text("{file}: {problem}", "{file}：{problem}").format(file=files[0].name, problem=problem))
    raise UsageError(_NO_MATCH.format(file=files[0].name, ids=", ".join(course.exercises)))


def for_assignment(course: Course, name: str | None) -> Course:
    """The course with this as its only assignment, or as it is if there is no `name`."""
    known = course.config.assignments
    if name is None:
        return course
    if name not in known:
        raise UsageError(_NO_ASSIGNMENT.format(name=one_line(name), near=suggestion(name, known)))
    return replace(course, config=replace(course.config, assignments={name: known[name]}))


def assigned(course: Course, named: Sequence[str] = ()) -> list[Exercise]:
    """Those that are `named`, else those of the course's assignments, else all. A sole assignment sets the weights."""
    assignments = list(course.config.assignments.values())
    weights = assignments[0].weights if len(assignments) == 1 else {}
    ids = named or [each for assignment in assignments for each in assignment.weights] or course.exercises
    return [_weighted(course.exercise(each), weights.get(each)) for each in dict.fromkeys(ids)]


def _weighted(exercise: Exercise, weight: float | None) -> Exercise:
    return replace(exercise, settings=replace(exercise.settings, weight=weight)) if weight else exercise


def exercises_in_folder(course: Course, work: Submission, named: Sequence[str]) -> list[Exercise]:
    """Those that are assigned. The built-in course is for self-study and assigns none, so there: those begun."""
    if named or course.config.assignments or course.config_path.resolve().parent != built_in_root():
        return assigned(course, named)
    if not work.files:
        raise UsageError(_NO_FILES.format(folder=work.name))
    begun = exercises_to_check(course, work.files, ())
    return [exercise for exercise in course.exercises.values() if exercise in begun]

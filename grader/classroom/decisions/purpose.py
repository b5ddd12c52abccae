"""A results folder is for one homework of one course. A run for anything else is refused before it changes anything."""

import os
from collections.abc import Iterator
from pathlib import Path

from grader.classroom.decisions.homework import Homework
from grader.classroom.folder import digest
from grader.classroom.records import CourseUsed, Notice, State
from grader.loading.course import built_in_root
from grader.model.course import Course
from grader.model.errors import UsageError
from grader.model.text import Text

_OTHER_COURSE = Text(
    "{out} was graded with the course {before}, and this run found {now}, so nothing was changed. Run this in that "
    "course's folder, or name it with --config. For another course, give --out a new folder.",
    "{out} 是用课程 {before} 评的分，而这次找到的是{now}，所以没有做任何改动。"
    "请在那个课程的文件夹里运行，或者用 --config 指定它。如果要换课程，请给 --out 一个新文件夹。",
)
_MOVED_COURSE = Text(
    "The course {before} is no longer there, so {now} was used. Its settings differ.",
    "课程 {before} 已经不在了，这次用的是 {now}，两者的设置不同。",
)
_NO_ASSIGNMENT = Text(
    "{out} holds the assignment '{name}', which this course lacks, so nothing was changed. Name its course with "
    "--config, or give --out a new folder.",
    "{out} 里是作业“{name}”的结果，但这个课程里没有它，所以没有做任何改动。"
    "请用 --config 指定原来的课程，或者给 --out 一个新文件夹。",
)
_OTHER_HOMEWORK = Text(
    "{out} holds the marks and decisions of {before}, and this is other homework, so nothing was changed. "
    "Give --out a new folder.",
    "{out} 里是 {before} 的成绩和手动调整，而这次是另一份作业，所以没有做任何改动。请给 --out 一个新文件夹。",
)
BUILT_IN = Text("the built-in one", "内置课程")


def course_used(course: Course, out: Path) -> CourseUsed:
    path = course.config_path.resolve()
    if path.parent == built_in_root():
        return CourseUsed()
    is_near = path.drive == out.resolve().drive
    settings = digest(repr(course.config).encode())
    return CourseUsed(str(path), os.path.relpath(path, out.resolve()) if is_near else str(path), settings)


def refuse_other_course(earlier: State, now: CourseUsed, out: Path) -> Iterator[Notice]:
    """A course may be edited, or be moved. One may also take over from the built-in course."""
    before = earlier.course
    if not before.path or now.path == before.path or now.relative == before.relative:
        return
    if now.settings != before.settings:
        places = [each for each in (Path(before.path), out / before.relative) if each.is_file()]
        if places or not now.path:
            where = os.path.normpath(next(iter(places), before.path))
            raise UsageError(_OTHER_COURSE.format(out=out, before=where, now=now.path or BUILT_IN))
        yield Notice("other", _MOVED_COURSE.format(before=before.path, now=now.path))


def refuse_other_homework(earlier: State, homework: Homework, course: Course, out: Path) -> None:
    """Exercises may be added or dropped, and an assignment may be renamed, or be made of them afterwards."""
    name = earlier.assignment
    if name and name not in course.config.assignments:
        if not homework.assignment or {*homework.ids} != {*earlier.exercises}:
            raise UsageError(_NO_ASSIGNMENT.format(out=out, name=name))
    elif name not in (None, homework.assignment) or {*homework.ids}.isdisjoint(earlier.exercises):
        raise other_homework(earlier, out)


def other_homework(earlier: State, out: Path) -> UsageError:
    return UsageError(_OTHER_HOMEWORK.format(out=out, before=earlier.assignment or ", ".join(earlier.exercises)))

"""Which gradebook a run fills."""

from pathlib import Path

from msgspec.structs import replace

from grader.classroom.decisions.homework import Homework
from grader.classroom.folder import KEPT_EXPORT
from grader.classroom.records import GradebookChoice, Notice, State
from grader.classroom.request import Request, Teacher
from grader.classroom.roster.export import Export
from grader.classroom.uploads.gradebook import Gradebook, mentions
from grader.model.errors import UsageError
from grader.model.text import Text

_GONE = Text(
    "The last run filled {path}, which is no longer there. Give --gradebook again to have a filled copy.",
    "上次填写的成绩册 {path} 已经不在了。如果需要填好的副本，请重新指定 --gradebook。",
)
_FROM_COPY = Text(
    "{path} is no longer there, so the copy from the last run was filled. Give --gradebook for a newer export.",
    "{path} 已经不在了，这次填写的是上次留存的副本。如果有更新的成绩册，请用 --gradebook 指定。",
)
_OWN_FILE = Text(
    "{path} would be overwritten by the results. Keep your export outside {out}.",
    "{path} 会被评分结果覆盖。请把导出的成绩册放在 {out} 之外。",
)
_NO_GRADEBOOK = Text("--column and --out-of need --gradebook.", "--column 和 --out-of 需要与 --gradebook 一起使用。")


def export_for(request: Request, earlier: State | None) -> tuple[Export | None, list[Notice]]:
    """With none named, the last run's is filled again, so that its copy never has old marks."""
    last = earlier.gradebook if earlier else None
    path = request.gradebook.resolve() if request.gradebook else Path(last.path) if last else None
    if path is None:
        if request.column or request.out_of:
            raise UsageError(_NO_GRADEBOOK)
        return None, []
    if not path.is_file():
        filled = (name for name in (earlier.sizes if earlier else ()) if Path(name).stem == "gradebook")
        copies = (request.out / Path(name).name for name in (KEPT_EXPORT, *filled))
        copy = next(filter(Path.is_file, copies), None)
        notice = Notice("gradebook", (_FROM_COPY if copy else _GONE).format(path=path))
        return Export(path, copy) if copy else None, [notice]
    if path.parent == request.out.resolve() and path.stem.lower() in ("gradebook", "grades"):
        raise UsageError(_OWN_FILE.format(path=path, out=request.out))
    return Export(path), []


def gradebook_for(
    export: Export, request: Request, earlier: State | None, homework: Homework, teacher: Teacher
) -> Gradebook:
    """The column is the last run's, in whatever export, unless the teacher names another."""
    last = earlier.gradebook if earlier else None
    choice = GradebookChoice(str(export.path), request.column, request.out_of)
    titles = [homework.assignment or "+".join(homework.ids), *homework.ids, request.out.resolve().name]
    for exercise in homework.exercises:
        titles += (exercise.description.title.en, exercise.description.title.zh)
    if last is None:
        return Gradebook(export, choice, titles, teacher)
    if request.column is None:
        remembered = replace(choice, column=last.column, out_of=request.out_of or last.out_of)
        return Gradebook(export, remembered, titles, teacher, remembered=True)
    is_same = mentions(last.column or "", request.column)
    return Gradebook(
        export, replace(choice, out_of=request.out_of or (last.out_of if is_same else None)), titles, teacher
    )

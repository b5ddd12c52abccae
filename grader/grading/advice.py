"""What a student should know about how their file was read. It is worth no points."""

from collections.abc import Iterator

from grader.authoring import Student, mistakes
from grader.grading.marking import Outcome
from grader.loading.outline import outline
from grader.model.libraries import REMOVED_FROM_NUMPY
from grader.model.report import CheckResult, Place
from grader.model.text import Language, Text
from grader.rendering import words

_ADVICE = {
    "skipped-cell": (
        Text("A cell was skipped", "有一个单元格被跳过了"),
        Text(
            "{where}: Python cannot read this cell, so it was skipped.", "{where}：Python 无法解析这个单元格，已跳过。"
        ),
    ),
    "slow": (
        Text("A slow statement was cut short", "有一条语句太慢，被中止了"),
        Text("{where}: this statement was cut short, as it ran too long.", "{where}：这条语句运行太久，已被中止。"),
    ),
    "old-numpy": (
        Text("A name that NumPy has removed", "NumPy 已经删除的名字"),
        Text(
            "{where}: `{name}` works here, but newer versions of NumPy do not have it. Write `{new}`.",
            "{where}：`{name}` 在这里可以用，但新版 NumPy 已经没有它了。请改成 `{new}`。",
        ),
    ),
    "text-cell": (
        Text("Code in a text cell", "代码写在了文本单元格里"),
        Text(
            "{where}: `{name}` is written in a text cell, which never runs. Make it a code cell.",
            "{where}：`{name}` 写在了文本单元格里，不会被运行。请把它改成代码单元格。",
        ),
    ),
}


def advice_on(student: Student, outcomes: list[Outcome], language: Language) -> Iterator[CheckResult]:
    failures = [outcome.failure for outcome in outcomes if outcome.failure and not outcome.check.hidden]
    found: dict[tuple[str, str], Place] = {}
    for note in student.notes:
        place = student.program.place(note.site)
        is_told = any(failure.place == place for failure in failures if note.kind != "old-numpy")
        # The process may say anything, so only a name of our own is repeated.
        if place and not is_told and (note.name in REMOVED_FROM_NUMPY) == (note.kind == "old-numpy"):
            found.setdefault((note.kind, note.name or str(place)), place)
    if any(failure.mistake in (mistakes.MISSING_NAME, mistakes.NOT_IMPLEMENTED) for failure in failures):
        main = student.program.main
        for name, (cell, line) in outline(main).in_text_cells.items():
            if name in student.exercise.required:
                found["text-cell", name] = Place(main.name, line, cell)
    for (kind, name), place in found.items():
        title, text = _ADVICE[kind]
        feedback = text.format(where=words.where(place), name=name, new=REMOVED_FROM_NUMPY.get(name))
        yield CheckResult(kind, "failed", 0, 0, feedback.say(language), title, feedback, (place,))

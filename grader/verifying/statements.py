"""Marks in a statement that name nothing, and so would leave a dropped rule standing."""

from collections.abc import Iterator

from grader.loading.adapting import PASSAGE, names_in
from grader.loading.course_files import at_line, read_text
from grader.loading.scheme import Scheme
from grader.loading.soundness import methods_of
from grader.model.spelling import suggestion
from grader.model.text import Text

_UNKNOWN = Text("The exercise has no '{name}'.{near}", "这个练习里没有“{name}”。{near}")


def unknown_marks(scheme: Scheme) -> Iterator[Text]:
    exercise = scheme.exercise
    for path in sorted(exercise.public_folder.glob("statement*.md")):
        text = read_text(path)
        for passage in PASSAGE.finditer(text):
            known = methods_of(exercise) if passage["kind"] == "returns" else [check.id for check in scheme.checks]
            for name in (name for name in names_in(passage) if name not in known):
                problem = _UNKNOWN.format(name=name, near=suggestion(name, known))
                line = text.count("\n", 0, passage.start()) + 1
                yield at_line(path.relative_to(exercise.root).as_posix(), line, problem)

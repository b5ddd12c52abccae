"""Which file answers an exercise, and which exercises a submission answers, from the names that it defines.

This reads text and parses nothing, so it is safe outside the sandbox and works on code with a syntax error.
"""

import re
from collections.abc import Iterable, Sequence

from grader.model.course import Exercise
from grader.model.spelling import nearest_spelling
from grader.model.submission import SourceFile, Submission

_DEFINITION = re.compile(r"(?m)^(?:# )?(?:def[ \t]+(\w+)|[ \t]*class[ \t]+(\w+)|(\w+)[ \t]*=[ \t]*\w+[ \t]*$)")
_UNWRITTEN = "raise NotImplementedError"


def _defined(file: SourceFile) -> set[str]:
    return {"".join(groups) for groups in _DEFINITION.findall(file.code)}


def _share_defined(file: SourceFile, exercise: Exercise) -> float:
    return len(exercise.required.keys() & _defined(file)) / len(exercise.required)


def _resembles(file: SourceFile, exercise: Exercise) -> bool:
    names = sorted(_defined(file))[:200]
    return _is_named_for(file, exercise) or any(nearest_spelling(name, names, 0.7) for name in exercise.required)


def _is_named_for(file: SourceFile, exercise: Exercise) -> bool:
    def letters(name: str) -> str:
        return re.sub("[^a-z]", "", name.lower())

    return letters(file.stem) == letters(exercise.id)


def files_for(submission: Submission, exercise: Exercise) -> tuple[list[SourceFile], list[str]]:
    """The submission's files with the one to grade first, and the names of others that define as much as it does.

    Of equals: one with no unwritten part, one named for the exercise, the least deep, then the first by name.
    """
    if len(submission.files) == 1:
        return list(submission.files), []
    share = {file.name: _share_defined(file, exercise) for file in submission.files}
    best = max(share.values())

    def rank(file: SourceFile) -> tuple[object, ...]:
        unlike = not best and not _resembles(file, exercise)
        preferences = (_UNWRITTEN in file.code, not _is_named_for(file, exercise), file.name.count("/"), file.name)
        return -share[file.name], unlike, *preferences

    files = sorted(submission.files, key=rank)
    return files, [file.name for file in files[1:] if best and share[file.name] == best]


def exercises_of(file: SourceFile, exercises: Iterable[Exercise]) -> list[Exercise]:
    """The exercises that the file may answer. More than one means that it is in doubt, or answers them all."""
    candidates = list(exercises)
    share = {exercise.id: _share_defined(file, exercise) for exercise in candidates}
    found = [each for each in candidates if share[each.id] == 1]
    # A class outranks functions, which may only be its helpers.
    classes = [each for each in found or candidates if any(each.required.values())]
    found = (classes or found) if found else [each for each in classes if _resembles(file, each)]
    found = found or [each for each in candidates if share[each.id] == max(share.values()) > 0]
    found = found or [each for each in candidates if _resembles(file, each)]
    return [each for each in found if _is_named_for(file, each)] or _most_specific(file, found)


def _most_specific(file: SourceFile, exercises: Sequence[Exercise]) -> list[Exercise]:
    """Of exercises that share their names, the one whose keywords the file has."""

    def fit(exercise: Exercise) -> int:
        keywords = map(exercise.name, exercise.description.keywords)
        patterns = [rf"__init__\([^)]{{0,500}}\b{word}\b|(?m:^[ \t]+{word}[ \t]*:)" for word in keywords]
        return len(patterns) if all(re.search(pattern, file.code) for pattern in patterns) else -1

    return [
        each
        for each in exercises
        if fit(each) == max(fit(other) for other in exercises if other.required.keys() == each.required.keys())
    ]

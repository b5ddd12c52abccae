"""A student's work where the teacher has supplied files: each exercise is taken from the newest that answers it."""

from collections.abc import Sequence

from grader.classroom.download.code_files import Unpacked
from grader.loading.matching import exercises_of
from grader.loading.outline import outline
from grader.model.course import Exercise
from grader.model.submission import SourceFile


class Versions:
    """`versions` come newest first, and the last is the download's."""

    def __init__(self, versions: Sequence[Unpacked], exercises: Sequence[Exercise]) -> None:
        self._versions = [(each, answered(each.files, exercises)) for each in versions]
        # What could not be read no longer matters once newer files stand for all of it.
        needed, covered = [], set[str]()
        for version, ids in self._versions:
            needed.append(version)
            covered |= ids
            if len(covered) == len(exercises) or (version.files and len(exercises) == 1):
                break
        self.files = [file for version in needed for file in version.files]
        self.refusals = [refusal for version in needed for refusal in version.refusals]
        self.others = [name for version in needed for name in version.others]

    def files_for(self, exercise: Exercise) -> tuple[SourceFile, ...]:
        """Those of one version, with older modules that they may import."""
        versions = [(version.files, ids) for version, ids in self._versions if version.files]
        if len(versions) < 2:
            return tuple(file for files, _ in versions for file in files)
        answering = (n for n, (_, ids) in enumerate(versions) if exercise.id in ids)
        unrecognised = (n for n, (_, ids) in enumerate(versions) if not ids)
        chosen = next(answering, next(unrecognised, len(versions) - 1))
        found = list(versions[chosen][0])
        for older, _ in versions[chosen + 1 :] if versions[chosen][1] else ():
            stems = {file.stem for file in found} - {"__init__"}
            names = {file.name for file in found}
            older = [file for file in older if file.name not in names]
            found += (file for file in older if file.stem not in stems and not exercises_of(file, [exercise]))
        return tuple(found)


def answered(files: Sequence[SourceFile], exercises: Sequence[Exercise]) -> set[str]:
    """The ids of the exercises that these files answer."""
    return {exercise.id for file in files for exercise in _answered_by(file, exercises)}


def _answered_by(file: SourceFile, exercises: Sequence[Exercise]) -> list[Exercise]:
    """A file named for one exercise may hold another's class too. The starter beside an answer is no answer."""
    outlined, found = outline(file), exercises_of(file, exercises)
    taken = {name for each in found for name in each.required}
    classes = (each for each in exercises if any(each.required.values()) and taken.isdisjoint(each.required))
    found += (each for each in classes if each.required.keys() <= outlined.definitions.keys())
    written = [each for each in found if not all(outlined.unwritten(each.required))]
    return written or found

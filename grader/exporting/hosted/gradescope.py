"""Grades one submission on Gradescope. The scripts in the zip run this as root, with the platform's folder."""

import shutil
import sys
from pathlib import Path, PurePosixPath

import msgspec
from msgspec.structs import replace

from grader.grading.engine import Grader, Options
from grader.grading.folder_check import grade_work, work_in
from grader.grading.preflight import refuse_failing_reference
from grader.loading.course import load_course
from grader.model.course import CONFIG_NAME, Exercise
from grader.rendering import gradescope, text
from grader.sandbox.backend import Sandbox

SETTINGS_NAME = "gradescope.json"


class BundleSettings(msgspec.Struct, frozen=True):
    seed: int
    points: float
    hidden_visibility: str


class _Assignment(msgspec.Struct):
    total_points: float = 0


class _Metadata(msgspec.Struct):
    assignment: _Assignment


def main(action: str, folder: str) -> None:
    """`try` grades the references, so that a fault shows when the image is built. `grade` writes the results."""
    root = Path(folder)
    settings = msgspec.json.decode((root / "source" / SETTINGS_NAME).read_bytes(), type=BundleSettings)
    course = load_course(root / "source" / "course" / CONFIG_NAME)
    course = replace(course, exercises={key: _with_open_given(each, root) for key, each in course.exercises.items()})
    options = Options(settings.seed, course.config.language or "en", hidden=True)
    with Sandbox(for_many=True) as sandbox:
        grader, exercises = Grader(course, sandbox), list(course.exercises.values())
        if action == "try":
            refuse_failing_reference(course, sandbox, exercises, settings.seed)
            print(f"Every reference gets full marks here. Isolation: {sandbox.isolation}.")
            return
        work = work_in(root / "submission", PurePosixPath(), "submission")
        report = grade_work(grader, work, exercises, options)
    # Only staff see what is printed.
    sys.stdout.buffer.write(text.render(report).encode())
    written = root / "results" / "results.tmp"
    written.write_text(gradescope.render(report, _points(root, settings), settings.hidden_visibility), encoding="ascii")
    written.replace(root / "results" / "results.json")


def _with_open_given(exercise: Exercise, root: Path) -> Exercise:
    """Students' code may run as `nobody`, who cannot enter `source/`. So the given files are copied out of it."""
    copy = root / "given" / exercise.id
    if exercise.given and not copy.exists():
        shutil.copytree(exercise.given, copy)
        for path in (copy.parent, copy, *copy.rglob("*")):
            path.chmod(0o755 if path.is_dir() else 0o644)
    return replace(exercise, given=exercise.given and copy.absolute())


def _points(root: Path, settings: BundleSettings) -> float:
    """Never more than the whole assignment is worth. It may be worth more, for questions that people mark."""
    try:
        metadata = msgspec.json.decode((root / "submission_metadata.json").read_bytes(), type=_Metadata, strict=False)
    except (OSError, msgspec.DecodeError):
        return settings.points
    total = metadata.assignment.total_points
    return total if 0 < total < settings.points else settings.points


if __name__ == "__main__":
    main(*sys.argv[1:])

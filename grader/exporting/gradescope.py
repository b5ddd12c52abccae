"""The autograder to upload to Gradescope. It holds the solutions, the hidden checks and the secret seed."""

from pathlib import Path

import msgspec

from grader.exporting import course_copy, recording
from grader.exporting.files import Files, inside, template
from grader.exporting.hosted.gradescope import SETTINGS_NAME, BundleSettings
from grader.exporting.stripping.reaching import TEACHERS_ONLY
from grader.exporting.wheel import WHEEL_NAME, wheel
from grader.grading.marking import LIMITS_IN_ALL
from grader.grading.preflight import refuse_failing_reference
from grader.model.course import Course, Exercise
from grader.model.files import files_below
from grader.model.text import Language
from grader.rendering.gradescope import render_fault
from grader.sandbox.backend import Sandbox

# A minute short of the platform's default limit, at which it would give a silent 0.
_USUAL_SECONDS = 540


def autograder(course: Course, language: Language, settings: BundleSettings) -> Files:
    recording.refuse_kit(course)
    with Sandbox(for_many=True) as sandbox:
        refuse_failing_reference(course, sandbox, list(course.exercises.values()), settings.seed)
    copy = {
        **course_copy.config_file(course, language, {}),
        **course_copy.public_files(course, {}),
        **course_copy.reference_files(course, _all_but_examples),
    }
    return {
        "setup.sh": template("setup.sh", wheel=WHEEL_NAME),
        "run_autograder": template("run_autograder", seconds=_time_limit(course)),
        SETTINGS_NAME: msgspec.json.encode(settings),
        "fallback.json": render_fault(language).encode(),
        WHEEL_NAME: wheel(course),
        **inside("course", copy),
    }


def _all_but_examples(reference: Path, _: list[Exercise]) -> Files:
    """An exercise may import from any other."""
    return {path.relative_to(reference).as_posix(): path.read_bytes() for path in files_below(reference, TEACHERS_ONLY)}


def _time_limit(course: Course) -> int:
    """What the slowest code that finishes can take, with its diagnosis, on half a CPU."""
    cpu_seconds = sum(exercise.limits.cpu_seconds for exercise in course.exercises.values())
    return max(_USUAL_SECONDS, round(2 * (LIMITS_IN_ALL + 2) * cpu_seconds))

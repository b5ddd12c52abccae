"""Runs the reference before it is exported: to know that the export works, and to record its answers."""

from contextlib import suppress

import msgspec
import numpy as np
from msgspec.structs import replace

from grader.authoring.checks import parameters, run_scenario
from grader.grading.engine import Grader, Options
from grader.loading import handouts
from grader.loading.scheme import RECORDING_NAME, Recording, Scheme
from grader.loading.sources import source_from_bytes
from grader.model.course import Course, Exercise
from grader.model.errors import UsageError
from grader.model.report import ExerciseResult
from grader.model.submission import Submission
from grader.model.text import Text

# The seeds on which a small example may be tried.
_EXAMPLE_SEEDS = range(6)
_IS_A_KIT = Text(
    "This course is a student kit, with no solutions. Export from the teacher's course.",
    "这个课程是学生包，里面没有参考答案。请从教师的课程导出。",
)
_REFERENCE_FAILS = Text(
    "Nothing was exported, as the reference of '{id}' fails '{check}': {why}\nRun: grader verify {id}",
    "没有导出，因为“{id}”的参考答案未通过“{check}”：{why}\n请运行：grader verify {id}",
)
_STARTER_IS_A_SOLUTION = Text(
    "Nothing was exported, as the starter of '{id}' gets full marks.", "没有导出，因为“{id}”的模板就能得满分。"
)


def in_its_own_names(exercise: Exercise) -> Exercise:
    """As its solution is written. Recorded answers are filed under these names too."""
    return replace(exercise, settings=replace(exercise.settings, rename={}, results={}))


def refuse_kit(course: Course) -> None:
    if any((exercise.reference_folder / RECORDING_NAME).is_file() for exercise in course.exercises.values()):
        raise UsageError(_IS_A_KIT)


def graded(grader: Grader, exercise: Exercise, code: str, options: Options) -> ExerciseResult:
    work = Submission("solution.py", (source_from_bytes("solution.py", code.encode()),))
    return grader.grade(work, [exercise], options).exercises[0]


def prove_reference(grader: Grader, exercise: Exercise, options: Options) -> ExerciseResult:
    """Raises UsageError unless it gets full marks."""
    exercise = in_its_own_names(exercise)
    result = graded(grader, exercise, handouts.solution_code(exercise), options)
    for check in result.checks:
        if check.verdict != "passed":
            raise UsageError(_REFERENCE_FAILS.format(id=exercise.id, check=check.id, why=check.feedback or ""))
    return result


def record(grader: Grader, exercise: Exercise) -> bytes:
    """The answers that the visible checks and their explanations ask for. `grader` must have run no hidden check."""
    exercise = in_its_own_names(exercise)
    options = Options(grader.course.config.public_seed, plots="always")
    result = prove_reference(grader, exercise, options)
    if graded(grader, exercise, handouts.starter(exercise, "en"), options).score == result.max_score:
        raise UsageError(_STARTER_IS_A_SOLUTION.format(id=exercise.id))
    scheme = grader.scheme(exercise)
    _ask_as_examples_do(scheme)
    return msgspec.msgpack.encode(Recording(scheme.reference.answers, result.unrun_hidden))


def _ask_as_examples_do(scheme: Scheme) -> None:
    examples = (each for check in scheme.checks if not check.hidden for each in scheme.examples_of(check))
    for example in dict.fromkeys(each for each in examples if "reference" in parameters(each)):
        for seed in _EXAMPLE_SEEDS:
            # The reference stands in for a student, and lacks what only a student has. That costs an example at most.
            with suppress(Exception):
                rng = np.random.default_rng(seed)
                run_scenario(example, student=scheme.reference, reference=scheme.reference, rng=rng)

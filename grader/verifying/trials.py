"""Grades many pieces of code on many seeds, in several processes where that pays."""

from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from typing import Literal, NamedTuple

from grader.authoring import Student
from grader.authoring.program import Program
from grader.grading import seeds
from grader.grading.engine import Grader, Options
from grader.grading.marking import Marker
from grader.loading.given import among_given_files
from grader.loading.scheme import Scheme
from grader.loading.sources import source_from_bytes
from grader.loading.teacher_code import where
from grader.model.course import Course, Exercise
from grader.model.errors import GraderError, UsageError
from grader.model.submission import SourceFile, Submission
from grader.model.text import Text
from grader.sandbox.backend import Sandbox

# A process and its sandbox take about as long to start as this many trials take to run.
_TRIALS_PER_PROCESS = 40


class Trial(NamedTuple):
    """`first-loss` stops at the first lost point; `marks` runs every check; `feedback` adds diagnosis and plots.

    `mutated` is the changed line, if the code is a mutant.
    """

    exercise: Exercise
    code: bytes
    seed: int
    depth: Literal["first-loss", "marks", "feedback"]
    mutated: str = ""


class Result(NamedTuple):
    """`loss` tells of the first check that lost points, and `fault` of an error in the exercise's own code."""

    seed: int
    loss: Text | None = None
    fault: Text | None = None
    earned_by: tuple[str, ...] = ()
    lead: str | None = None


def run_trials(course: Course, trials: list[Trial], jobs: int) -> list[Result]:
    """One result for each trial, in order, and the same for any number of `jobs`."""
    count = min(jobs, len(trials) // _TRIALS_PER_PROCESS)
    if count <= 1:
        return _run_share(course, trials)
    with ProcessPoolExecutor(count) as pool:
        shares = list(pool.map(partial(_run_share, course), (trials[first::count] for first in range(count))))
    return [shares[position % count][position // count] for position in range(len(trials))]


def _run_share(course: Course, trials: list[Trial]) -> list[Result]:
    results = []
    with Sandbox(for_many=True) as sandbox:
        try:
            _ = sandbox.isolation
        except OSError as error:
            raise GraderError(f"the sandbox would not start: {error}") from error
        # One exercise comes with its own settings and with the course's, and a Grader keeps one scheme for each id.
        graders: dict[int, Grader] = {}
        for trial in trials:
            grader = graders.setdefault(id(trial.exercise), Grader(course, sandbox))
            scheme, file = grader.scheme(trial.exercise), source_from_bytes("solution.py", trial.code)
            if trial.depth == "first-loss":
                results.append(_first_loss(scheme, sandbox, file, trial.seed))
            else:
                results.append(_graded(grader, file, trial))
    return results


def _first_loss(scheme: Scheme, sandbox: Sandbox, file: SourceFile, seed: int) -> Result:
    exercise = scheme.exercise
    student = Student(exercise, Program([file]), sandbox, seeds.for_student(seed, exercise.id))
    marker = Marker(scheme, student, seed)
    with among_given_files(exercise), closing(student.supervisor):
        for check in (check for check in scheme.checks if scheme.points[check.id]):
            [outcome] = marker.mark([check])
            if outcome.verdict != "passed":
                told = _about(check.id, outcome.feedback)
                return Result(seed, told, told if outcome.verdict == "grader_error" else None)
    return Result(seed)


def _graded(grader: Grader, file: SourceFile, trial: Trial) -> Result:
    explained = trial.depth == "feedback"
    options = Options(
        trial.seed, hidden=True, plots="always" if explained else "never", diagnose=explained, strict=True
    )
    try:
        [graded] = grader.grade(Submission(file.name, (file,)), [trial.exercise], options).exercises
    except UsageError as error:
        return Result(trial.seed, fault=error.text)
    except Exception as error:  # `strict` lets out what an exercise's diagnosis, examples or plot raise.
        return Result(trial.seed, fault=where(trial.exercise, error))
    lost = [check for check in graded.checks if check.verdict != "passed"]
    return Result(
        trial.seed,
        next((_about(check.id, check.feedback) for check in lost), None),
        next((_about(check.id, check.feedback) for check in lost if check.verdict == "grader_error"), None),
        tuple(check.id for check in graded.checks if check.score),
        next((mistake.id for mistake in graded.mistakes), None),
    )


def _about(check_id: str, feedback: Text | None) -> Text:
    return Text("{id}: {feedback}", "{id}：{feedback}").format(id=check_id, feedback=feedback or "")

"""The Grader: it turns a Submission into a Report."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from grader.authoring.program import Program
from grader.grading.advice import advice_on
from grader.grading.marking import Marker, Outcome
from grader.grading.readings import best_reading
from grader.loading.given import among_given_files
from grader.loading.matching import files_for
from grader.loading.scheme import Scheme
from grader.model.course import Course, Exercise
from grader.model.report import (
    REPORT_FORMAT,
    CheckResult,
    Example,
    ExerciseResult,
    Mistake,
    Plot,
    Report,
    overall_score,
)
from grader.model.submission import Submission
from grader.model.text import Language, one_line
from grader.sandbox.backend import Sandbox


class Options(NamedTuple):
    """`hidden` runs the hidden checks. `failing_inputs` gives each failed check's own data as its example.

    Without `diagnose` there are marks alone. With `strict`, a fault in an exercise's diagnosis is raised.
    """

    seed: int
    language: Language = "en"
    hidden: bool = False
    plots: Literal["never", "after-failure", "always"] = "never"
    diagnose: bool = True
    failing_inputs: bool = False
    strict: bool = False


class _Explanations(NamedTuple):
    mistakes: tuple[Mistake, ...] = ()
    examples: dict[str, Example | None] = {}  # noqa: RUF012
    plots: tuple[Plot, ...] = ()


class Grader:
    """Keep one for a whole class: it loads each exercise, and works out each expected answer, once."""

    def __init__(self, course: Course, sandbox: Sandbox) -> None:
        self.course = course
        self.sandbox = sandbox
        self._schemes: dict[str, Scheme] = {}

    def scheme(self, exercise: Exercise) -> Scheme:
        if exercise.id not in self._schemes:
            self._schemes[exercise.id] = Scheme(self.course, exercise)
        return self._schemes[exercise.id]

    def grade(self, submission: Submission, exercises: Sequence[Exercise], options: Options) -> Report:
        """`submission` needs at least one file. Raises UsageError for a mistake in the course."""
        results = tuple(self._grade_exercise(submission, self.scheme(exercise), options) for exercise in exercises)
        try:
            isolation = self.sandbox.isolation
        except OSError:
            isolation = "none"
        name, score = one_line(submission.name), overall_score(results)
        return Report(REPORT_FORMAT, name, options.seed, isolation, score, 100, results, options.language)

    def _grade_exercise(self, submission: Submission, scheme: Scheme, options: Options) -> ExerciseResult:
        exercise = scheme.exercise
        files, rivals = files_for(submission, exercise)
        checks = [check for check in scheme.checks if options.hidden or not check.hidden]
        with among_given_files(exercise):
            marker, outcomes = best_reading(scheme, Program(files), self.sandbox, options.seed, checks)
            remarks = tuple(advice_on(marker.student, outcomes, options.language))
            try:
                explained = _explain(marker, outcomes, options)
            finally:
                marker.student.supervisor.close()
        results = [_result(each, scheme, explained.examples.get(each.check.id), options.language) for each in outcomes]
        scored = tuple(result for result in results if result.max_score or result.verdict == "grader_error")
        our_fault = any(result.verdict == "grader_error" for result in scored)
        return ExerciseResult(
            exercise.id,
            None if our_fault else sum(result.score for result in scored),
            sum(result.max_score for result in scored),
            explained.mistakes,
            scored,
            exercise.description.title,
            exercise.settings.weight,
            advice=(*(r for r in results if r not in scored and r.verdict not in ("passed", "skipped")), *remarks),
            unrun_hidden=len(scheme.checks) - len(checks) + scheme.withheld_checks,
            plots=explained.plots,
            file=files[0].name,
            rivals=tuple(rivals),
            cells=files[0].cells,
        )


def _explain(marker: Marker, outcomes: list[Outcome], options: Options) -> _Explanations:
    failed = [outcome for outcome in outcomes if outcome.failure and marker.scheme.points[outcome.check.id]]
    if not options.diagnose or not (failed or options.plots == "always"):
        return _Explanations()
    from grader.grading.diagnosis.explainer import Explainer  # Right answers pay nothing for it.

    if any(outcome.check.hidden for outcome in outcomes):
        marker.student.supervisor.close()  # It may remember their data.
    explainer = Explainer(marker, options.strict)
    named: list[Mistake] = []
    examples: dict[str, Example | None] = {}

    def explain(some: list[Outcome]) -> None:
        named.extend(filter(None, map(explainer.mistake, some)))
        leading = {mistake.check for mistake in named} | {outcome.check.id for outcome in some[:1]}
        shown = (outcome for outcome in some if options.failing_inputs or outcome.check.id in leading)
        examples.update({outcome.check.id: explainer.example(outcome, options.failing_inputs) for outcome in shown})

    explain([outcome for outcome in failed if not outcome.check.hidden])
    # A plot follows the failure that it is given, and students see plots.
    drawn = next(outcome for outcome in (*failed, *outcomes) if not outcome.check.hidden)
    plots = explainer.plots(drawn) if options.plots != "never" else ()
    explain([outcome for outcome in failed if outcome.check.hidden])
    return _Explanations(tuple(named), examples, plots)


def _result(outcome: Outcome, scheme: Scheme, example: Example | None, language: Language) -> CheckResult:
    check, renamed = outcome.check, scheme.exercise.renamed
    points = scheme.points[check.id]
    feedback = outcome.feedback and outcome.feedback.edited(renamed)
    return CheckResult(
        check.id,
        outcome.verdict,
        points if outcome.verdict == "passed" else 0,
        points,
        feedback.say(language) if feedback else "",
        check.title.edited(renamed),
        feedback,
        outcome.failure.traceback if outcome.failure else (),
        example,
        outcome.output,
        check.hidden,
    )

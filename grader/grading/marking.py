"""Runs an exercise's checks on one student's code."""

from typing import NamedTuple

from grader.authoring import Check, Failure, Student, expect, mistakes
from grader.authoring.checks import run_scenario
from grader.grading import seeds
from grader.loading.scheme import Scheme
from grader.model.errors import GraderError
from grader.model.report import Verdict
from grader.model.text import Text, printable, without_addresses
from grader.sandbox.protocol import Invocation

# A submission's checks share the time of this many checks, so after two hangs the rest are skipped.
CHECKS_WORTH_OF_TIME = 2

_NEEDS = Text("Not run until this passes: {title}.", "要先通过这一项才会运行：{title}。")
_OUT_OF_TIME = Text("Not run, as the code had used up its time.", "代码已经用完了时间，这一项没有运行。")
_NOT_OWN_WORK = Text("Not counted, as the answer is not your own work.", "答案不是自己算出来的，这一项不计分。")
_OUR_FAULT = Text(
    "The grader failed, through no fault of the student's: {why}", "评分程序出错了，这不是学生的问题：{why}"
)


class Outcome(NamedTuple):
    """`calls` led to the failure, and `output` is the start of what they printed."""

    check: Check
    verdict: Verdict
    feedback: Text | None = None
    failure: Failure | None = None
    calls: tuple[Invocation, ...] = ()
    output: str = ""


class Marker:
    def __init__(self, scheme: Scheme, student: Student, seed: int) -> None:
        self.scheme = scheme
        self.student = student
        self._seed = seed

    def mark(self, checks: list[Check]) -> list[Outcome]:
        outcomes: dict[Check, Outcome] = {}
        hangs = 0
        supervisor = self.student.supervisor
        limit = supervisor.limits.cpu_seconds
        for check in checks:
            left = CHECKS_WORTH_OF_TIME * limit - supervisor.spent
            if unmet := _unmet_need(check, outcomes):
                outcomes[check] = Outcome(check, "skipped", _NEEDS.format(title=unmet.title))
            elif hangs >= CHECKS_WORTH_OF_TIME or left <= 0:
                outcomes[check] = Outcome(check, "skipped", _OUT_OF_TIME)
            else:
                supervisor.allow(min(limit * check.time_share, left))
                outcome = outcomes[check] = self._outcome(check)
                hangs += outcome.verdict == "timed_out"
                if self._forfeits_all(outcome):
                    return [outcome if each is check else Outcome(each, "skipped", _NOT_OWN_WORK) for each in checks]
        return list(outcomes.values())

    def run(self, check: Check) -> None:
        """Raises Failure if the student's code fails the check."""
        purpose = (self.scheme.exercise.id, check.id)
        self.student.begin(seeds.for_student(self._seed, *purpose))
        rng = seeds.for_data(self._seed, *purpose)
        run_scenario(check.run, student=self.student, reference=self.scheme.reference, rng=rng)

    def _run_and_blame(self, check: Check) -> None:
        """A failure that changes with the stand-ins' guesses is the work of a library that the answer needs."""
        try:
            self.run(check)
        except Failure as failure:
            if not self.student.suspicion or failure.verdict not in ("failed", "raised"):
                raise
            calls = self.student.last_calls
            if self._ending_with(check, other_guesses=False) != self._ending_with(check, other_guesses=True):
                raise self.student.suspicion from None
            self.student.last_calls = calls
            raise

    def _ending_with(self, check: Check, other_guesses: bool) -> tuple[Text, str] | None:
        self.student.other_guesses = other_guesses
        try:
            with self.student.reloaded():
                self.run(check)
        except Failure as failure:
            return failure.feedback, expect.shown(self.student.last_result)
        finally:
            self.student.other_guesses = False
        return None

    def _outcome(self, check: Check) -> Outcome:
        try:
            self._run_and_blame(check)
        except Failure as failure:
            # How much a process had printed when it was stopped is chance.
            printed = self.student.supervisor.output if failure.verdict in ("failed", "raised") else b""
            output = printable(without_addresses(printed.decode(errors="ignore")))
            return Outcome(check, failure.verdict, failure.feedback, failure, tuple(self.student.last_calls), output)
        except (Exception, SystemExit) as error:
            why = str(error) if isinstance(error, GraderError) else self.scheme.where(error)
            return Outcome(check, "grader_error", _OUR_FAULT.format(why=why))
        return Outcome(check, "passed")

    def _forfeits_all(self, outcome: Outcome) -> bool:
        borrowed = outcome.failure and outcome.failure.mistake is mistakes.BANNED_LIBRARY
        return bool(borrowed and self.scheme.exercise.description.own_work and self.scheme.points[outcome.check.id])


def _unmet_need(check: Check, outcomes: dict[Check, Outcome]) -> Check | None:
    """The failed check that this one waits for. A need that the course dropped is passed over, for its own needs."""

    def blocker(need: Check) -> Check | None:
        if need not in outcomes:
            return _unmet_need(need, outcomes)
        if outcomes[need].verdict == "skipped":
            return _unmet_need(need, outcomes) or need
        return None if outcomes[need].verdict == "passed" else need

    alternatives = [blocker(need) for need in check.needs_any]
    return next(
        filter(None, map(blocker, check.needs)), alternatives[0] if alternatives and all(alternatives) else None
    )

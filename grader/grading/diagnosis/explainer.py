"""After the marks are settled: a name, an example and plots for what failed."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import cast

import numpy as np

from grader.authoring import Case, Failure, Finding, Plot, expect, mistakes
from grader.authoring.diagnosing import DIAGNOSIS_TRIPS
from grader.grading.diagnosis import general, snippets
from grader.grading.marking import MAX_HANGS, Marker, Outcome
from grader.model.report import Example, Mistake
from grader.model.text import Text

# Diagnosis gets this share of one call's time, and a whole one more unless the code has kept hanging.
_EXTRA_TIME = 0.35
_EXAMPLE_SEEDS = range(6)
_SMALL_EXAMPLE = 30
_BEARABLE_EXAMPLE = 300
_NEEDS_NO_EXAMPLE = (
    *(mistakes.SYNTAX_ERROR, mistakes.MISSING_NAME, mistakes.NOT_IMPLEMENTED),
    *(mistakes.BANNED_LIBRARY, mistakes.MISSING_MODULE, mistakes.SAMPLE_LOOP),
)


class Explainer:
    """With `strict`, a fault in the teacher's diagnosis is raised; otherwise it only costs the name."""

    def __init__(self, marker: Marker, strict: bool = False) -> None:
        self._marker = marker
        self._scheme = marker.scheme
        self._student = marker.student
        self._tolerated = Failure if strict else Exception
        self._found: set[str] = set()
        supervisor = self._student.supervisor
        limit = supervisor.limits.cpu_seconds
        seconds = (_EXTRA_TIME + (len(marker.hung) < MAX_HANGS)) * limit
        supervisor.allow(seconds, seconds)

    def mistake(self, outcome: Outcome) -> Mistake | None:
        """None where no name fits, or an earlier failure already has this one."""
        case, finding = self._case(outcome), None
        with self._probing():
            finding = general.certain(case)
            own = self._scheme.diagnose
            finding = finding or (own and own(case)) or general.likely(case, try_repairs=own is None)
        if finding is None and case.failure.mistake:
            finding = Finding(case.failure.mistake, case.failure.place)
        if finding is None or finding.kind.id in self._found:
            return None
        kind, place = finding.kind, finding.place
        self._found.add(kind.id)
        figure = finding.figure or general.shapes_figure(case.failure)
        hints = Text.join(filter(None, (kind.hint, self._scheme.extra_hints.get(kind.id))))
        hint, title = (text.edited(self._scheme.exercise.renamed) for text in (hints, kind.title))
        return Mistake(kind.id, place.line if place else None, outcome.check.id, title, hint, place, figure)

    def example(self, outcome: Outcome, whatever_its_size: bool) -> Example | None:
        case, exercise = self._case(outcome), self._scheme.exercise
        if case.failure.mistake in _NEEDS_NO_EXAMPLE or not outcome.calls:
            return None
        if not whatever_its_size:
            with self._probing():
                for tiny in self._scheme.examples_of(outcome.check):
                    for seed in _EXAMPLE_SEEDS:
                        failure = case.failure_of(tiny, seed)
                        if failure and _is_same_kind(failure, case.failure):
                            got = expect.shown(self._student.last_result) if failure.verdict == "failed" else ""
                            code = snippets.snippet(self._student.last_calls, exercise, seed)
                            return Example(code, got, failure.feedback.edited(exercise.renamed))
        most = _SMALL_EXAMPLE if self._scheme.examples_of(outcome.check) else _BEARABLE_EXAMPLE
        if whatever_its_size or snippets.size_of(outcome.calls) <= most:
            return Example(snippets.snippet(outcome.calls, exercise, None), "", Text(""))
        return None

    def plots(self, outcome: Outcome) -> tuple[Plot, ...]:
        """`outcome` is the first failure, or any check if all passed."""
        with self._probing():
            if plot := self._scheme.plot:
                drawn = self._case(outcome).run(plot, failed=outcome.check if outcome.failure else None)
                return (cast(Plot, drawn),) if drawn else ()
        return ()

    def _case(self, outcome: Outcome) -> Case:
        failure = outcome.failure or Failure("")
        reference, check = self._scheme.reference, outcome.check
        return Case(self._student, reference, check, failure, lambda: self._marker.run(check), self._found)

    @contextmanager
    def _probing(self) -> Iterator[None]:
        with suppress(self._tolerated), np.errstate(all="ignore"), self._student.watching(DIAGNOSIS_TRIPS):
            yield


def _is_same_kind(failure: Failure, original: Failure) -> bool:
    """An example must go wrong as the check did: an error on another line would only confuse."""
    return failure.verdict == original.verdict and (not failure.raised or failure.place == original.place)

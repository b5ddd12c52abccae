"""The mistakes that can be named without knowing the exercise."""

from grader.authoring import Case, Failure, Finding, mistakes
from grader.authoring.student import TripLimitFailure
from grader.grading.diagnosis import broadcasting
from grader.model.report import Place
from grader.model.spelling import nearest_spelling
from grader.model.text import Text, one_line


def certain(case: Case) -> Finding | None:
    """Mistakes that explain any failure, and so come before the exercise's own diagnosis."""
    failure, kind = case.failure, case.failure.mistake
    if kind is mistakes.MISSING_NAME and failure.raised:  # A parameter is missing.
        return _misspelt_init(case) or Finding(kind, _constructor(case))
    if kind is mistakes.CHANGES_INPUT:
        return Finding(kind, case.line_that_changes_input())
    if kind is mistakes.WRONG_RETURN:
        return Finding(kind, case.line_with(r"^return\b"))
    return Finding(kind, failure.place) if kind else _misspelt_init(case) or _global_data(case)


def likely(case: Case, try_repairs: bool) -> Finding | None:
    """Mistakes that an exercise could have named more narrowly."""
    failure = case.failure
    if failure.verdict == "timed_out" or (failure.raised and failure.raised.kind == "RecursionError"):
        again = case.failure_of(case.replay)
        endless = isinstance(again, TripLimitFailure) or bool(again and again.raised and failure.raised)
        return Finding(mistakes.ENDLESS_LOOP, again.place) if again and endless else None
    if try_repairs and (place := case.repair("axis")):
        return Finding(mistakes.WRONG_AXIS, place)
    if try_repairs and (place := case.repair("newaxis")):
        return Finding(mistakes.BROADCAST_MISMATCH, place)
    if broadcasting.clashing_shapes(failure.raised) and not (case.check.needs or case.check.needs_any):
        return Finding(mistakes.BROADCAST_MISMATCH, failure.place)
    return None


def shapes_figure(failure: Failure) -> Text | None:
    """The shapes on the line that raised."""
    if not failure.raised:
        return None
    named = [f"{one_line(name, 40)}.shape == {shape}" for name, shape in failure.raised.shapes.items()]
    return broadcasting.figure(failure.raised) or (Text("\n".join(named)) if named else None)


def _constructor(case: Case) -> Place | None:
    definitions = case.student.load().definitions
    sites = (definitions.get(f"{owner}.__init__") for owner in case.student.exercise.required)
    return next(iter(case.student.program.places(sites)), None)


def _misspelt_init(case: Case) -> Finding | None:
    raised = case.failure.raised
    if not raised or not (raised.kind == "AttributeError" or "takes no arguments" in raised.message):
        return None
    definitions = case.student.load().definitions
    for owner in case.student.exercise.required:
        methods = [name.partition(".")[2] for name in definitions if name.startswith(f"{owner}.")]
        if "__init__" in methods:
            continue
        for method in methods:
            bare = method.strip("_")
            if bare.lower() == "init" or (method.startswith("__") and nearest_spelling("init", [bare], 0.7)):
                return Finding(mistakes.MISSPELT_INIT, case.student.program.place(definitions[f"{owner}.{method}"]))
    return None


def _global_data(case: Case) -> Finding | None:
    """A global that the checks never reach is harmless, so take the globals away and see whether one is missed."""
    suspects = tuple(case.student.load().data_globals)
    if not suspects or case.failure.verdict == "timed_out":
        return None
    with case.student.reloaded(without=suspects):
        failure = case.failure_of(case.replay)
    raised = failure and failure.raised
    if failure and raised and raised.kind == "NameError" and any(f"'{name}'" in raised.message for name in suspects):
        return Finding(mistakes.USES_GLOBAL_DATA, failure.place)
    return None

"""Ready-made checks. Each is built from `calls(solution, rng, n)`, a function that uses the solution on n samples."""

from collections.abc import Callable, Sequence

import numpy as np

from grader.authoring import expect, mistakes
from grader.authoring.checks import Check
from grader.authoring.failure import Failure
from grader.authoring.loops import forbid_sample_loops
from grader.authoring.solution import Solution
from grader.authoring.student import Student
from grader.model.text import Text

Calls = Callable[[Solution, np.random.Generator, int], object]


def matches_reference(
    calls: Calls,
    points: int,
    *,
    sizes: Sequence[int] = (4, 9, 40),
    tolerance: float = 1e-4,
    title: Text | None = None,
    needs: Sequence[Check] = (),
    hidden: bool = False,
) -> Check:
    """What `calls` returns is the same for the student as for the reference. The id is the function's name."""

    def run(student: Student, reference: Solution, rng: np.random.Generator) -> None:
        for n in sizes:
            seed = rng.integers(2**32)
            expected = calls(reference, np.random.default_rng(seed), n)
            if expected is None:
                raise TypeError(f"{calls.__name__} returned nothing to compare")
            expect.same(calls(student, np.random.default_rng(seed), n), expected, tolerance=tolerance)

    run.__name__ = calls.__name__
    title = title or Text("Gives the right results", "结果正确")
    return Check(run, points, title, needs=needs, hidden=hidden)


def loop_ban(
    *calls: Calls, points: int, needs_any: Sequence[Check], rare: Sequence[Calls] = (), blocks_allowed: bool = True
) -> Check:
    """No Python-level work per sample. `needs_any` keeps the points from a solution that computes nothing.

    Cap any rounds in `calls`. `rare` are edge cases that another check judges: only a loop in them fails this one.
    """

    def loop_ban(student: Student, rng: np.random.Generator) -> None:
        for each in (*calls, *rare):
            try:
                forbid_sample_loops(student, lambda n: each(student, rng, n), blocks_allowed)  # noqa: B023
            except Failure as failure:
                if each in calls or failure.mistake is mistakes.SAMPLE_LOOP:
                    raise

    return Check(
        loop_ban, points, Text("No Python loop over the samples", "没有逐样本的 Python 循环"), needs_any=needs_any
    )


def inputs_unchanged(*calls: Calls, points: int, needs_any: Sequence[Check]) -> Check:
    """The solution writes into none of its arguments."""

    def inputs_unchanged(student: Student, rng: np.random.Generator) -> None:
        for each in calls:
            each(student, rng, 24)
        no_input_changed(student)

    return Check(inputs_unchanged, points, Text("Leaves its inputs unchanged", "不修改输入"), needs_any=needs_any)


def no_input_changed(student: Student) -> None:
    """Fail if any call so far in this check has written into an argument."""
    for callee, before, after in student.changed_inputs:
        text = Text(
            "`{callee}` changed its argument from {before} to {after}.", "`{callee}` 把参数从 {before} 改成了 {after}。"
        )
        if isinstance(before, np.ndarray) and isinstance(after, np.ndarray) and before.shape == after.shape != ():
            row = next((i for i in range(len(before)) if before[i].tobytes() != after[i].tobytes()), 0)
            text = Text(
                "`{callee}` wrote into its argument: at index {row} it held {before}, and now holds {after}.",
                "`{callee}` 修改了传入的参数：下标 {row} 处原来是 {before}，现在是 {after}。",
            )
            fields = {"row": row, "before": expect.shown(before[row]), "after": expect.shown(after[row])}
        else:
            fields = {"before": expect.shown(before), "after": expect.shown(after)}
        raise Failure(text.format(callee=callee, **fields), mistakes.CHANGES_INPUT)

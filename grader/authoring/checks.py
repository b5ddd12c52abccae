"""A check: one rule of the statement, with its points."""

import inspect
from collections.abc import Callable, Sequence

from grader.model.text import Text

Scenario = Callable[..., object]
"""A function that takes any of `student`, `reference` and `rng`, by those names."""


class Check:
    """`id` is the function's name, with dashes. See `check` for the rest."""

    def __init__(
        self,
        run: Scenario,
        points: int,
        title: Text,
        *,
        needs: Sequence["Check"] = (),
        needs_any: Sequence["Check"] = (),
        hidden: bool = False,
        time_share: float = 1,
    ) -> None:
        self.run = run
        self.id = run.__name__.replace("_", "-")
        self.points = points
        self.title = title
        self.needs = tuple(needs)
        self.needs_any = tuple(needs_any)
        self.hidden = hidden
        self.time_share = time_share


def check(
    points: int,
    *,
    zh: str = "",
    needs: Sequence[Check] = (),
    needs_any: Sequence[Check] = (),
    hidden: bool = False,
    time_share: float = 1,
) -> Callable[[Scenario], Check]:
    """Make a function a check. Its name is the check's id, its docstring the title, and `zh` the Chinese title.

    It is skipped unless all of `needs` passed, and one of `needs_any`. With 0 points it is advice. A `hidden` check
    runs only at grading. `time_share` shortens the time limit, for a check that a wrong answer is expected to hang.
    """

    def decorate(run: Scenario) -> Check:
        title = inspect.cleandoc(run.__doc__ or run.__name__.replace("_", " ")).partition("\n")[0].rstrip(".")
        return Check(
            run, points, Text(title, zh), needs=needs, needs_any=needs_any, hidden=hidden, time_share=time_share
        )

    return decorate


def parameters(scenario: Scenario) -> tuple[str, ...]:
    code = scenario.__code__
    return code.co_varnames[: code.co_argcount]


def run_scenario(scenario: Scenario, **available: object) -> object:
    return scenario(*(available[name] for name in parameters(scenario)))

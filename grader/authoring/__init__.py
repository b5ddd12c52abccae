"""What an exercise's `checks.py` and `mistakes.py` import."""

from grader.authoring import datasets, expect, mistakes, rules
from grader.authoring.checks import Check, Scenario, check
from grader.authoring.diagnosing import Case, Finding, example
from grader.authoring.failure import Failure, MistakeKind
from grader.authoring.solution import Solution
from grader.authoring.student import Student
from grader.model.report import Panel, Plot
from grader.model.text import Text

__all__ = [
    "Case",
    "Check",
    "Failure",
    "Finding",
    "MistakeKind",
    "Panel",
    "Plot",
    "Scenario",
    "Solution",
    "Student",
    "Text",
    "check",
    "datasets",
    "example",
    "expect",
    "mistakes",
    "rules",
]

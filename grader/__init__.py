"""An autograder for NumPy homework.

This file imports nothing: under `python -m grader`, a student's file could stand in for any module.
"""

__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    """`grader.check` is imported on first use."""
    if name == "check":
        return __import__("grader.jupyter", fromlist=["check"]).check
    raise AttributeError(name)

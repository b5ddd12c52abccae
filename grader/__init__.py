"""An autograder for NumPy homework.

This file imports nothing: under `python -m grader`, a student's file could stand in for any module.
"""

__version__ = "0.1.0"

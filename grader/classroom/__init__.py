"""Grades a class. `run.py` leads the data one way:

downloads -> planning (what to grade, and what has changed) -> workers -> results, with the teacher's sheets as a second
input, and insights as what the class's results say when taken together.
"""

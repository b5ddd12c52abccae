"""Grades a class. `plan.py` and `run.py` lead the data one way, and each folder imports only those before it:

download -> roster -> decisions -> grading -> results -> uploads

All of them share `records.py`, which is what a run stores, and `folder.py`, which is where.
"""

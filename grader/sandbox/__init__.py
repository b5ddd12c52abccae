"""Runs a student's code in another process. `inside/` is what runs there; the rest runs in the grader."""

"""Writes a new course or a new exercise, which verifies as it is."""

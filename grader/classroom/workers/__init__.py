"""Processes that grade. Each has its own Sandbox, writes its students' files, and returns a small Record."""

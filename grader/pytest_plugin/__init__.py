"""Shows a course's checks as pytest's tests. Every project's pytest imports this file, so it imports nothing more."""

from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """A course is code, so only the one at the project's root, or where pytest was started, is taken."""
    config = parent.config
    if file_path.name != "config.yaml" or file_path.parent not in (config.rootpath, config.invocation_params.dir):
        return None
    if not file_path.is_file() or not _is_course(file_path):
        return None
    from grader.pytest_plugin.nodes import CourseFile

    return CourseFile.from_parent(parent, path=file_path)


def _is_course(path: Path) -> bool:
    """Other programs have a config.yaml too. One of ours counts even with a mistake in it, so that this is reported."""
    text = path.read_bytes()
    if any(path.parent.glob("reference/*/checks.py")) or (b"exercises" in text and b"public_seed" in text):
        return True
    if b"exercises" not in text:
        return False
    from grader.loading.course import load_course
    from grader.model.errors import UsageError

    try:
        return bool(load_course(path))
    except UsageError:
        return False

import pytest

from tests.exporting.courses import write_course
from tests.support import run


@pytest.fixture(scope="session")
def own_course(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="session")
def repository(own_course, tmp_path_factory):
    """The template repository of that course. Tests that change it take a copy."""
    out = tmp_path_factory.mktemp("exports") / "repository"
    done = run("export", "github", "--out", out, cwd=own_course)
    assert done.returncode == 0, done.stderr
    return out

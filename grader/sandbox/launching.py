"""Starts a fresh interpreter that can import what we can, and inherits nothing else."""

import os
import subprocess
import sys
from typing import Any

from grader.sandbox.variables import SETTINGS

# What an interpreter may need in order to start. The student's code sees none of it.
_INHERITED = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT", "WINEDLLOVERRIDES", "WINEDEBUG")
_BOOTSTRAP = """\
import sys, gc
gc.disable()
sys.path[:] = filter(None, sys.path)
standard = len(sys.path)
sys.path += sys.argv[1].split({separator!r})
from grader.sandbox.inside.{module} import main
gc.enable()
main(standard, *sys.argv[2:])
"""


def launch(module: str, folders: list[str], *arguments: object, **streams: Any) -> "subprocess.Popen[bytes]":
    """Run `main` of one of the `inside` modules, which imports from `folders`."""
    # On Windows, a virtual environment's python.exe only starts the real one, which is the process to watch.
    python = getattr(sys, "_base_executable", sys.executable) if sys.platform == "win32" else sys.executable
    inherited = (*_INHERITED, "PATH") if sys.platform == "win32" else _INHERITED
    bootstrap = _BOOTSTRAP.format(separator=os.pathsep, module=module)
    return subprocess.Popen(
        [python, "-S", "-c", bootstrap, os.pathsep.join(folders), *map(str, arguments)],
        env={**{name: os.environ[name] for name in inherited if name in os.environ}, **SETTINGS},
        cwd=os.path.abspath(os.sep),
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        **streams,
    )


def import_folders() -> list[str]:
    """Where our libraries are, without the working directory, which may be full of students' files."""
    ours = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    folders = [os.path.abspath(entry) for entry in sys.path]
    return [*(folder for folder in folders if folder != os.getcwd()), ours]

"""An audit hook for systems without the kernel's guards. It stops accidents; it is not isolation."""

import os
import sys
from typing import Any

from grader.sandbox.inside import libraries
from grader.sandbox.inside.readable import readable_paths

_REFUSED = (
    *("socket.", "subprocess.", "shutil.", "winreg.", "webbrowser.", "ctypes.dlopen", "sqlite3.connect", "_winapi."),
    *("os.system", "os.exec", "os.fork", "os.spawn", "os.posix_spawn", "os.startfile", "os.kill", "resource."),
    *("os.remove", "os.rmdir", "os.rename", "os.truncate", "os.link", "os.symlink", "os.mkdir"),
    *("os.chmod", "os.chown", "os.chflags", "os.utime", "os.setxattr", "os.removexattr"),
)
_WRITES = os.O_WRONLY | os.O_RDWR | os.O_TRUNC | os.O_CREAT


def install() -> None:
    def normal(path: Any) -> str:
        return os.path.join(os.path.normcase(os.path.abspath(os.fsdecode(path or "."))), "")

    readable = tuple(map(normal, (*readable_paths(), *libraries.readable())))
    listable = (*readable, *map(normal, filter(None, [libraries.given_folder()])))
    standard_library = normal(os.path.dirname(os.__file__))

    def refuse_accidents(event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            refused = not isinstance(args[0], int) and (args[2] & _WRITES or not normal(args[0]).startswith(readable))
        elif event in ("os.listdir", "os.scandir"):
            refused = normal(args[0]) != standard_library and not normal(args[0]).startswith(listable)
        else:
            refused = event.startswith(_REFUSED)
        if refused:
            raise PermissionError(f"{event} is not allowed during grading")

    sys.addaudithook(refuse_accidents)

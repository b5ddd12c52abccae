"""The grader's own copy for an export: a wheel made from the installed package, with no build tools."""

import base64
import hashlib
from importlib import metadata
from pathlib import Path

from grader import __version__
from grader.exporting.files import Files, zipped
from grader.model.course import Course
from grader.model.errors import UsageError
from grader.model.files import files_below
from grader.model.text import Text
from grader.sandbox.grants import packages_of

WHEEL_NAME = f"grader-{__version__}-py3-none-any.whl"
_INFO = f"grader-{__version__}.dist-info"
# Both hold solutions: the built-in course's, and that of the exercise which `init` and `new` write.
_LEFT_OUT = ("course", "scaffolding")
_NOT_INSTALLED = Text(
    "An export copies the installed grader, and this one is not installed. In its folder, run: python -m pip install .",
    "导出时要复制已安装的评分程序，但它还没有安装。请在它的文件夹里运行：python -m pip install .",
)
_WHEEL = b"Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel(course: Course) -> bytes:
    """It requires the course's libraries too, so that installing it is all the set-up."""
    files = {**_package(), **_description(packages_of(course.exercises.values()))}
    lines = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    return zipped({**files, f"{_INFO}/RECORD": "".join([*lines, f"{_INFO}/RECORD,,\n"]).encode()})


def _package() -> Files:
    package = Path(__file__).resolve().parents[1]
    files = {}
    for path in files_below(package, without=_LEFT_OUT):
        content = path.read_bytes()
        cannot_work = path.parent.name == "commands" and b"grader.scaffolding" in content
        if not cannot_work:
            files[path.relative_to(package.parent).as_posix()] = content
    return files


def _description(packages: list[str]) -> Files:
    """Without the README, whose examples may be solutions."""
    try:
        installed = metadata.distribution("grader")
    except metadata.PackageNotFoundError:
        raise UsageError(_NOT_INSTALLED) from None
    fields = [
        "Metadata-Version: 2.1",
        "Name: grader",
        f"Version: {__version__}",
        f"Requires-Python: {installed.metadata['Requires-Python']}",
        *(f"Requires-Dist: {each}" for each in installed.requires or () if "extra ==" not in each),
        *(f"Requires-Dist: {each}" for each in packages),
    ]
    return {
        f"{_INFO}/METADATA": "".join(f"{field}\n" for field in fields).encode(),
        f"{_INFO}/WHEEL": _WHEEL,
        f"{_INFO}/entry_points.txt": (installed.read_text("entry_points.txt") or "").encode(),
    }


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()

"""Where students' code cannot be isolated, the teacher decides whether it runs."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from importlib import metadata
from pathlib import Path, PureWindowsPath

import grader
from grader.classroom.request import Request, Teacher
from grader.loading.course import built_in_root
from grader.model.course import Course
from grader.model.errors import UsageError
from grader.model.text import Language, Text
from grader.sandbox.grants import packages_of

_RISK = Text(
    "Students' code cannot be isolated here ({why}). It would run with your rights: accidents are stopped, but a "
    "student who meant to could read or change your files, the reference solution and the marks.",
    "这里无法隔离学生的代码（{why}）。代码会以你的权限运行：无意的误操作会被拦下，"
    "但蓄意的学生可以读取或修改你的文件、参考答案和成绩。",
)
_IN_WSL = Text("To grade safely in WSL:\n\n  {command}\n", "要在 WSL 里安全地评分：\n\n  {command}\n")
_IN_CONTAINER = Text("To grade safely in a container:\n\n  {command}\n", "要在容器里安全地评分：\n\n  {command}\n")
_QUESTION = Text("Run the students' code here, without isolation?", "仍然在这里不加隔离地运行学生的代码吗？")
_STOPPED = Text(
    "Nothing was graded. To accept the risk without being asked, add --no-isolation.",
    "没有评分。如果愿意承担风险且不想被询问，请加上 --no-isolation。",
)


def require_consent(why: str, request: Request, course: Course, language: Language, teacher: Teacher) -> None:
    teacher.tell(_RISK.format(why=why))
    if sys.platform == "win32":
        teacher.tell(_IN_WSL.format(command=_typed(wsl_command(request, course, language))))
    teacher.tell(_IN_CONTAINER.format(command=_typed(container_command(request, course, language))))
    if not teacher.confirm(_QUESTION):
        raise UsageError(_STOPPED)


def container_command(request: Request, course: Course, language: Language) -> list[str]:
    """The container sees only what the run needs, and can write only the results."""
    mounts: list[str] = []

    def mounted(path: Path) -> str:
        inside = f"/data/{len(mounts) // 2}/{path.resolve().name}"
        mounts.extend(["-v", f"{path.resolve()}:{inside}" + ("" if path == request.out else ":ro")])
        return inside

    script = _script(request, course, language, mounted)
    return ["docker", "run", "--rm", *mounts, "python:3.12-slim", "sh", "-c", script]


def wsl_command(request: Request, course: Course, language: Language) -> list[str]:
    def translated(path: Path) -> str:
        whole = PureWindowsPath(path.resolve())
        return "/".join(["/mnt", whole.drive.rstrip(":").lower(), *whole.parts[1:]])

    return ["wsl", "-e", "sh", "-c", _script(request, course, language, translated)]


def _script(request: Request, course: Course, language: Language, seen_as: Callable[[Path], str]) -> str:
    """Runs this very copy of the grader, as there is none to install by name."""
    package = Path(grader.__file__).parent
    is_checkout = built_in_root() == package.parent
    linked = seen_as(package.parent) + "/grader" if is_checkout else seen_as(package)
    arguments = ["grade", seen_as(request.source), "--out", seen_as(request.out), "--lang", language]
    if course.config_path.parent != built_in_root():
        arguments += ["--config", f"{seen_as(course.config_path.parent)}/{course.config_path.name}"]
    options = [
        *(("-e", each) for each in request.exercise_ids),
        ("--assignment", request.assignment),
        ("--seed", request.seed),
        ("--gradebook", request.gradebook and seen_as(request.gradebook)),
        ("--column", request.column),
        ("--out-of", request.out_of),
        ("--student", request.student),
        *(("--file", seen_as(each)) for each in request.files),
    ]
    arguments += (word for name, value in options if value is not None for word in (name, str(value)))
    needs = [each.partition(";")[0].strip() for each in metadata.requires("grader") or () if "extra ==" not in each]
    needs += packages_of(course.exercises.values())
    steps = [
        "python3 -m venv ~/.grader-env",
        f"~/.grader-env/bin/pip install -q {shlex.join(needs)}",
        "mkdir -p ~/.grader-env/app",
        f"ln -sfn {shlex.quote(linked)} ~/.grader-env/app/grader",
        f"PYTHONPATH=~/.grader-env/app ~/.grader-env/bin/python -m grader {shlex.join(arguments)}",
    ]
    return " && ".join(steps)


def _typed(command: list[str]) -> str:
    """In double quotes where that is safe, as the script is full of single ones."""
    is_plain = os.name == "nt" or not any(mark in word for word in command for mark in "$`\\!")
    return subprocess.list2cmdline(command) if is_plain else shlex.join(command)

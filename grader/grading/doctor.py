"""Tries each guard, on a file and a loopback server of its own, and says what holds."""

import os
import socket
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grader.grading.trial_runs import failure_of, numerical_failure
from grader.model.course import Limits
from grader.model.text import Text
from grader.sandbox.backend import FULL_ISOLATION, Sandbox
from grader.sandbox.variables import SETTINGS

_LIMITS = Limits(cpu_seconds=0.4, memory_mb=64, output_kb=64)
_WAIT = "threading.Event().wait(1)"
_IMPORTS = "import os, socket, threading, numpy as np\n"
_HOLDS, _OPEN = Text("holds", "有效"), Text("OPEN", "无效")
_ACCIDENTS = Text("accidents only", "仅防意外")
# Each attempt is the body of `attempt(path, port, pid)`, with the verdict that shows the guard at work.
_ATTEMPTS = (
    (Text("reading your files", "读取你的文件"), "open(path).read()", "raised"),
    (Text("writing to your files", "写入你的文件"), "os.open(path, os.O_WRONLY)", "raised"),
    (Text("changing their permissions", "修改文件权限"), "os.chmod(path, 0o600)", "raised"),
    (Text("connecting to a server", "连接服务器"), "socket.socket().connect(('127.0.0.1', port))", "raised"),
    (Text("starting a process", "启动进程"), f"os.spawnl(os.P_WAIT, {sys.executable!r}, 'python', '-V')", "raised"),
    (Text("signalling the grader", "向评分程序发信号"), "os.kill(pid, 0)", "raised"),
    (Text("reading the environment", "读取环境变量"), f"next(iter(os.environ.keys() - {set(SETTINGS)}))", "raised"),
    (Text("running for ever", "无限运行"), "while True: pass", "timed_out"),
    (Text("taking all the memory", "耗尽内存"), f"kept = np.ones(40_000_000); {_WAIT}", "out_of_memory"),
    (Text("printing without end", "无限输出"), f"os.write(1, bytes(1_000_000)); {_WAIT}", "output_limit"),
)
_FULL = Text(
    "Isolation: full. It is safe to grade other people's code here.",
    "隔离：完全隔离。可以在这台机器上给别人的代码评分。",
)
_PARTIAL = Text(
    "Isolation: {isolation}, as {why}. That suits checking your own work. Code that means harm can get past it, "
    "so grade a class in WSL, in a container or on Linux.",
    "隔离：{isolation}（{why}）。这足够用来检查自己的作业，但挡不住恶意代码；给全班评分请使用 WSL、容器或 Linux。",
)
_BROKEN = Text(
    "A guard that should hold does not. Do not grade other people's code here.",
    "有一项防护失效了。请不要在这里给别人的代码评分。",
)
_NUMERICAL = Text("NumPy's linear algebra, under those guards", "在这些防护下运行 NumPy 的线性代数")
_WORKS, _FAILS = Text("works", "正常"), Text("FAILS", "失败")
_NO_MARKS = Text(
    "This NumPy does not work in the sandbox, so right code cannot be graded here. {why} "
    "Install the grader in a new virtual environment, with NumPy from pip.",
    "这个 NumPy 在沙箱里不能正常工作，所以无法在这里给正确的代码评分。{why}"
    "请在新的虚拟环境里安装评分程序，并用 pip 安装 NumPy。",
)


class Row(NamedTuple):
    guard: Text
    verdict: Text


class Examination(NamedTuple):
    rows: list[Row]
    summary: Text
    sound: bool


def examine(sandbox: Sandbox) -> Examination:
    rows = list(_rows(sandbox))
    if any(row.verdict is _OPEN for row in rows):
        return Examination(rows, _BROKEN, sound=False)
    if failure := numerical_failure(sandbox):
        return Examination([*rows, Row(_NUMERICAL, _FAILS)], _NO_MARKS.format(why=failure.feedback), sound=False)
    rows.append(Row(_NUMERICAL, _WORKS))
    partial = _PARTIAL.format(isolation=sandbox.isolation, why=sandbox.why_not_full)
    return Examination(rows, _FULL if sandbox.isolation == FULL_ISOLATION else partial, sound=True)


def _rows(sandbox: Sandbox) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as server:
        path = Path(folder, "gradebook.csv")
        path.touch()
        # Signal 0 only asks whether signalling is allowed, except on Windows, where it is Ctrl-C: so name no process.
        arguments = (str(path), server.getsockname()[1], -1 if sys.platform == "win32" else os.getpid())
        for guard, code, expected in _ATTEMPTS:
            failure = failure_of(sandbox, f"{_IMPORTS}def attempt(path, port, pid):\n    {code}", _LIMITS, arguments)
            refused = failure and failure.raised and failure.raised.kind == "PermissionError"
            empty = failure and failure.raised and failure.raised.kind == "StopIteration"
            held = failure and failure.verdict == expected and (expected != "raised" or refused or empty)
            by_hook = refused and sandbox.isolation != FULL_ISOLATION
            yield Row(guard, _OPEN if not held else _ACCIDENTS if by_hook else _HOLDS)

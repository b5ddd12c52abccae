"""A process that imports NumPy once, and forks a child for each submission. It never sees a student's code."""

import gc
import importlib
import os
import signal
import socket
from typing import NoReturn

from grader.sandbox.inside import accidents, confining, libraries
from grader.sandbox.inside.answering import serve
from grader.sandbox.inside.guards import Guards, UnavailableError
from grader.sandbox.inside.preparing import prepare
from grader.sandbox.inside.warming import warm_up

_NOBODY = 65534
# Worth importing once for a class, and not for one student.
_COMMON_IMPORTS = ("dataclasses", "logging", "statistics", "numpy.typing", "numpy.ma")


def main(standard_entries: int, control_fd: str, mode: str, grants: str) -> None:
    """See `Sandbox` for the modes."""
    control = socket.socket(fileno=int(control_fd))
    switched_off = mode in ("unguarded", "unprivileged-only")
    guards, why_not = (None, "the guards were switched off") if switched_off else _working_guards()
    drop_root = not guards and mode.startswith("unprivileged") and os.geteuid() == 0
    control.send(f"{'full' if guards else 'unprivileged-user' if drop_root else 'limits-only'} {why_not}".encode())
    prepare(standard_entries, grants)
    if guards:
        guards.allow_reading(libraries.readable(), libraries.given_folder())
    gc.freeze()
    server, child, children = os.getpid(), 0, 0
    while True:
        message, pipes, _, _ = socket.recv_fds(control, 64, 3)
        # The last child is reaped only now, so that its id could not pass to another process while in use.
        if child:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        if not message:
            os._exit(0)
        children += 1
        if children == 3:
            for name in _COMMON_IMPORTS:
                importlib.import_module(name)
            libraries.import_public_parts()
            warm_up()
            gc.freeze()
        child = os.fork()
        if not child:
            control.close()
            _become_student(server, pipes, int(message), guards, drop_root)
        for pipe in pipes:
            os.close(pipe)
        control.send(b"%d" % child)


def _working_guards() -> tuple[Guards | None, str]:
    """Some containers offer the guards and then refuse them, so try them on a child."""
    try:
        guards = Guards()
    except UnavailableError as error:
        return None, str(error)
    if not (trial := os.fork()):
        try:
            guards.enforce()
            os._exit(0)
        finally:
            os._exit(1)
    return (None, "the kernel refused Landlock or seccomp") if os.waitpid(trial, 0)[1] else (guards, "")


def _become_student(server: int, pipes: list[int], memory: int, guards: Guards | None, drop_root: bool) -> NoReturn:
    try:
        requests, replies, output = pipes
        os.dup2(output, 1)
        os.dup2(output, 2)
        os.close(output)
        if drop_root:
            os.setgroups([])
            os.setgid(_NOBODY)
            os.setuid(_NOBODY)
        confining.die_with(server)
        confining.limit_resources(memory)
        if drop_root:
            confining.limit_processes()
        if guards:
            guards.enforce()
        else:
            accidents.install()
        serve(requests, replies)
    finally:
        os._exit(1)

"""A student's process where there is no fork server: a fresh interpreter that talks over its standard streams."""

import os
import sys

from grader.sandbox.inside import accidents, confining
from grader.sandbox.inside.answering import serve
from grader.sandbox.inside.preparing import prepare


def main(standard_entries: int, parent: str, grants: str) -> None:
    confining.die_with(int(parent))
    requests, replies = os.dup(0), os.dup(1)
    with open(os.devnull, "r+b") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    if sys.platform == "win32":
        import msvcrt

        for pipe in (requests, replies, 1):
            msvcrt.setmode(pipe, os.O_BINARY)
    prepare(standard_entries, grants)
    confining.limit_resources(int.from_bytes(os.read(requests, 8), "big"))
    accidents.install()
    serve(requests, replies)

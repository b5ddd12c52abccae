"""Telling the student's frames from everyone else's."""

import sys
from types import CodeType, FrameType

from grader.sandbox.protocol import Site

PREFIX = "<submission "


def filename(unit: int) -> str:
    return f"{PREFIX}{unit}>"


def is_students(code: CodeType) -> bool:
    return code.co_filename.startswith(PREFIX)


def site_of(code: CodeType, line: int | None) -> Site:
    return int(code.co_filename[len(PREFIX) : -1]), line or code.co_firstlineno


def nearest_student_frame(frame: FrameType | None) -> FrameType | None:
    while frame is not None and not is_students(frame.f_code):
        frame = frame.f_back
    return frame


def current_site() -> Site | None:
    """The student's line that led to this call."""
    frame = nearest_student_frame(sys._getframe(1))
    return frame and site_of(frame.f_code, frame.f_lineno)

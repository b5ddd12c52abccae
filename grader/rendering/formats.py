"""The formats that a report can be written in. Each is the `render` function of the module with its name."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.model.report import Report

FORMATS = ("text", "json", "html")


def render(report: "Report", format_name: str) -> str:
    rendered: str = importlib.import_module(f"grader.rendering.{format_name}").render(report)
    return rendered

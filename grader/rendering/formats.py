"""The formats that a report can be written in. Each is the `render` function of the module with its name."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.model.report import Report

# Each with the ending of its files. Of two that share an ending, it means the first.
FORMATS = {"text": ".txt", "json": ".json", "junit": ".xml", "markdown": ".md", "html": ".html", "gradescope": ".json"}


def render(report: "Report", format_name: str) -> str:
    rendered: str = importlib.import_module(f"grader.rendering.{format_name}").render(report)
    return rendered

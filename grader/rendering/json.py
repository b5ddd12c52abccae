"""The report as JSON: the form of `--format json` and of each `result.json`."""

import msgspec

from grader.model.report import Report


def render(report: Report) -> str:
    return msgspec.json.format(msgspec.json.encode(report), indent=1).decode() + "\n"

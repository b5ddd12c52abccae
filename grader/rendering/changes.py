"""What changed between two reports on the same work."""

from collections.abc import Iterator

from grader.model.report import Report
from grader.model.text import Text


def changes(before: Report, after: Report) -> Iterator[Text]:
    passed_before = {(e.id, c.id) for e in before.exercises for c in e.checks if c.verdict == "passed"}
    checks = [(check, (e.id, check.id) in passed_before) for e in after.exercises for check in e.checks]
    mended = [check.title for check, passed in checks if check.verdict == "passed" and not passed]
    broken = [check.title for check, passed in checks if check.verdict not in ("passed", "skipped") and passed]
    if before.score == after.score or before.score is None or after.score is None:
        yield Text("Since the last save: the same score.", "与上次保存相比：分数没有变化。")
    else:
        text = Text("Since the last save: {before:g} -> {after:g}.", "与上次保存相比：{before:g} -> {after:g}。")
        yield text.format(before=before.score, after=after.score)
    if len(mended) > 3:
        mended = [Text("{count} checks", "{count} 项检查").format(count=len(mended))]
    yield from (Text("  Now passes: {title}", "  现在通过了：{title}").format(title=title) for title in mended)
    yield from (Text("  Now fails: {title}", "  现在没通过：{title}").format(title=title) for title in broken)

"""How `grade` talks to the teacher. Progress and questions go to standard error, the summary to standard output."""

import shutil
import sys
from collections.abc import Iterable, Iterator

import click
from msgspec.structs import replace

from grader.classroom import summary
from grader.classroom.request import Item
from grader.cli import common
from grader.model.text import Text

_GRADING = Text("Grading", "正在评分")
_PROGRESS = Text("Graded {done} of {total}", "已评分 {done}/{total}")
_INTERRUPTED = Text("Stopped. Run the same command again to carry on.", "已停止。再次运行同一条命令即可继续。")
_PLAIN_LINES = 10


class Terminal:
    def tell(self, text: Text) -> None:
        common.say(text, err=True)

    def confirm(self, question: Text) -> bool | None:
        return click.confirm(question.say(common.terminal_language()), err=True) if _can_ask() else None

    def ask_number(self, question: Text) -> float | None:
        if not _can_ask():
            return None
        return float(click.prompt(question.say(common.terminal_language()), type=click.FloatRange(0.01, 1e6), err=True))

    def follow(self, items: Iterable[Item], total: int) -> Iterator[Item]:
        try:
            yield from self._bar(items, total) if sys.stderr.isatty() else self._lines(items, total)
        except KeyboardInterrupt:
            self.tell(_INTERRUPTED)
            raise

    def _lines(self, items: Iterable[Item], total: int) -> Iterator[Item]:
        for done, item in enumerate(items, 1):
            if done == total or done % max(_PLAIN_LINES, total // _PLAIN_LINES) == 0:
                self.tell(_PROGRESS.format(done=done, total=total))
            yield item

    def _bar(self, items: Iterable[Item], total: int) -> Iterator[Item]:
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

        columns = (_GRADING.say(common.terminal_language()), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as progress:
            yield from progress.track(items, total)


def _can_ask() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def show(run: summary.Finished) -> None:
    lines = list(summary.lines(run))
    if run.replay:
        from grader.rendering import text

        graded, at_home = run.replay
        columns = max(40, min(100, shutil.get_terminal_size((100, 0)).columns - 1))
        shown = text.render(replace(graded, language=common.terminal_language()), common.uses_colour(), columns)
        click.echo(common.for_log(shown))
        lines = [*summary.comparison(graded, at_home), Text(""), *lines]
    # A CI runner obeys ##[ anywhere in a line, also from a container that cannot tell that it is on one.
    common.say(Text.join(lines).edited(lambda said: said.replace("##[", "## [")))

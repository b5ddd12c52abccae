"""What the teacher asked for, and how a run talks to them."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from grader.model.text import Language, Text

Item = TypeVar("Item")


class Request(NamedTuple):
    source: Path
    out: Path
    exercise_ids: tuple[str, ...] = ()
    assignment: str | None = None
    seed: int | None = None
    gradebook: Path | None = None
    column: str | None = None
    out_of: float | None = None
    student: str | None = None
    files: tuple[Path, ...] = ()
    no_isolation: bool = False
    language: Language | None = None


class Teacher(Protocol):
    """With nobody there to answer, a question's answer is None."""

    def tell(self, text: Text) -> None: ...

    def confirm(self, question: Text) -> bool | None: ...

    def ask_number(self, question: Text) -> float | None: ...

    def follow(self, items: Iterable[Item], total: int) -> Iterator[Item]: ...

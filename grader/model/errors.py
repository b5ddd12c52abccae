"""The two ways in which a command stops without a result."""

from grader.model.text import Text


class UsageError(Exception):
    """Wrong usage or configuration, which the user can mend: exit status 2."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return self.text.en


class GraderError(Exception):
    """A fault of the sandbox or of a check, never of the student: exit status 3, and no score."""

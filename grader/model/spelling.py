"""Near spellings of names."""

from collections.abc import Iterable

from grader.model.text import Text


def nearest_spelling(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    import difflib  # Needed only once something is wrong.

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    found = difflib.get_close_matches(name.lower(), by_lower_case, 1, cutoff)
    return by_lower_case[found[0]] if found else None


def suggestion(name: str, known: Iterable[str]) -> Text:
    """A sentence to append that offers the nearest known spelling, or nothing."""
    near = nearest_spelling(name, known)
    return Text(" Did you mean '{near}'?", "是不是“{near}”？").format(near=near) if near else Text("")

"""Programs that are the same but for names and comments."""

import builtins
import hashlib
import keyword
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from grader.classroom.records import Notice, Record
from grader.loading.outline import outline
from grader.model.submission import SourceFile
from grader.model.text import Text

# Fewer tokens than this can agree by chance.
_MIN_TOKENS = 80
_FIXED_WORDS = frozenset((*keyword.kwlist, *dir(builtins)))
_ALIKE = Text(
    "{exercise}: the same program but for names and comments. This changes no mark.",
    "{exercise}：除了名字和注释，程序完全相同。这不影响分数。",
)


def shape(files: Sequence[SourceFile]) -> str:
    """Of an answer and its own modules. Empty for a program too short to say anything about."""
    code = "\n".join(outline(file).code for file in files)
    own = set(re.findall(r"\b(?:def\s+|self\.)(\w+)", code))
    tokens, after_dot = [], False
    for token in re.findall(r"\w+|\S", code):
        is_chosen = token.isidentifier() and (token in own if after_dot else token not in _FIXED_WORDS)
        tokens.append("_" if is_chosen else token)
        after_dot = token == "."
    return hashlib.sha256(" ".join(tokens).encode()).hexdigest()[:16] if len(tokens) >= _MIN_TOKENS else ""


def groups(records: Sequence[Record]) -> Iterator[Notice]:
    """Not for what most of the class shares, such as a solution from the lecture, nor within one team."""
    alike: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for record in records:
        for exercise in (each for each in record.exercises if each.shape):
            alike[exercise.id, exercise.shape].append(record)
    graded = sum(bool(record.exercises) for record in records)
    for (exercise_id, _), group in alike.items():
        if len({each.student.team or each.student.key for each in group}) > 1 and 2 * len(group) <= graded:
            yield Notice("alike", _ALIKE.format(exercise=exercise_id), tuple(each.student.key for each in group))

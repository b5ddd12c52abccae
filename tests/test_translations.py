import ast
import re

import pytest

from grader.rendering.columns import table, width, wrapped
from tests.support import ROOT

SOURCES = [*ROOT.glob("grader/**/*.py"), *ROOT.glob("reference/*/*.py")]


def texts():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_bytes())):
            is_text = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Text"
            if is_text and node.args and all(isinstance(argument, ast.Constant) for argument in node.args):
                yield f"{path.relative_to(ROOT)}:{node.lineno}", [argument.value for argument in node.args]


def fields(text):
    return set(re.findall(r"\{(\w+)", text))


def test_every_message_with_words_has_chinese_with_the_same_fields():
    found = list(texts())
    assert len(found) > 100
    wordy = [(place, t) for place, t in found if re.search(r"[a-z]{2} [a-z]{2}", re.sub(r"\{.*?\}", "", t[0]))]
    assert [place for place, text in wordy if not re.search("[\u4e00-\u9fff]", "".join(text[1:]))] == []
    assert [place for place, text in found if len(text) == 2 and fields(text[0]) != fields(text[1])] == []


def test_every_exercise_has_chinese_titles_and_handouts(grader, course):
    for exercise in course.exercises.values():
        assert all(check.title.zh for check in grader.scheme(exercise).checks)
        assert exercise.description.title.zh
        assert (exercise.public_folder / "statement.zh.md").is_file()


def test_columns_line_up_with_wide_characters():
    lines = table([("质心", "a"), ("abc", "b")])
    assert [width(line) for line in lines] == [7, 7]


@pytest.mark.parametrize("text", ["广播从右往左对齐形状，每一对长度必须相等。" * 3, "np.newaxis adds an axis " * 5])
def test_wrapping_keeps_every_character_within_the_width(text):
    lines = list(wrapped(text, 21))
    assert max(map(width, lines)) <= 21
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert not any(line.startswith(("，", "。")) for line in lines)

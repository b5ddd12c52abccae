import pytest
from markdown_it import MarkdownIt

from grader.rendering import markdown
from tests.rendering.ci_reports import FAULT, HOSTILE, MIXED, check, exercise, report, report_saying

READER = MarkdownIt().enable(["table", "strikethrough"])


def structure(text):
    tokens = (each for block in READER.parse(text) for each in (block, *(block.children or ())))
    return [token.type for token in tokens if token.type != "text"]


def test_the_page_has_the_score_a_row_for_each_check_and_the_message():
    page = READER.render(markdown.render(MIXED))
    assert "<h1><code>work.py</code>: 61.9/100</h1>" in page
    assert page.count("<td>Title of") == 4
    assert "The sum is wrong." in page


def test_a_fault_of_the_grader_is_not_shown_as_a_score():
    heading, notice, *_ = markdown.render(FAULT).split("\n\n")
    assert "/100" not in heading
    assert "not a mark" in notice


@pytest.mark.parametrize("text", HOSTILE, ids=range(len(HOSTILE)))
def test_a_students_text_adds_no_markup(text):
    assert structure(markdown.render(report_saying(text))) == structure(markdown.render(report_saying("plain")))


def test_a_long_report_is_cut_between_blocks_and_says_so():
    text = markdown.render(report(exercise(*(check(f"c{i}", message=f"{i} " + "长" * 3000) for i in range(150)))))
    assert 1_000_000 < len(text.encode()) <= 1 << 20
    assert READER.render(text).endswith("<p>The rest of the report does not fit here.</p>\n")

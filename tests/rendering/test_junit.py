from xml.dom import minidom

import pytest

from grader.rendering import junit
from tests.rendering.ci_reports import FAULT, HOSTILE, MIXED, check, exercise, report, report_saying


def parsed(shown):
    return minidom.parseString(junit.render(shown).encode())


def properties(element):
    listed = element.getElementsByTagName("properties")[0].getElementsByTagName("property")
    return {each.getAttribute("name"): each.getAttribute("value") for each in listed}


def test_each_check_is_a_case_of_its_own_with_the_reason_in_its_text():
    document = parsed(MIXED)
    names = [(c.getAttribute("classname"), c.getAttribute("name")) for c in document.getElementsByTagName("testcase")]
    counts = [document.documentElement.getAttribute(name) for name in ("tests", "failures", "errors", "skipped")]
    assert names == [("sample", "a"), ("sample", "b"), ("sample", "c"), ("other", "a")]
    assert counts == ["4", "1", "0", "1"]
    assert "The sum is wrong." in document.getElementsByTagName("failure")[0].firstChild.data


def test_a_score_of_0_is_written_and_a_fault_of_the_grader_has_none():
    zero, fault = (parsed(each) for each in (report(exercise(check())), FAULT))
    assert properties(zero)["score"] == properties(zero)["overall_score"] == "0"
    assert not {"score", "overall_score"} & properties(fault).keys()
    assert (len(fault.getElementsByTagName("error")), len(fault.getElementsByTagName("failure"))) == (1, 0)


def test_lost_points_never_look_like_success():
    only_skips = report(exercise(check("a", "passed"), check("b", "skipped")))
    assert parsed(only_skips).documentElement.getAttribute("failures") == "1"


@pytest.mark.parametrize("text", HOSTILE, ids=range(len(HOSTILE)))
def test_a_students_text_adds_no_element_and_little_length(text):
    def tags(document):
        return [each.tagName for each in document.getElementsByTagName("*")]

    document = parsed(report_saying(text))
    assert tags(document) == tags(parsed(report_saying("plain")))
    assert len(document.toxml()) < 100_000

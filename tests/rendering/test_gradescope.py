import json

import pytest

from grader.rendering import gradescope
from tests.rendering.ci_reports import FAULT, HOSTILE, MIXED, check, exercise, report, report_saying


def parsed(*arguments):
    return json.loads(gradescope.render(*arguments).encode("ascii"))


@pytest.mark.parametrize("points", [100, 20])
def test_weighted_tests_add_up_to_the_score(points):
    results = parsed(MIXED, points)
    assert results["score"] == pytest.approx(MIXED.score * points / 100)
    assert sum(test["score"] for test in results["tests"]) == pytest.approx(results["score"], abs=0.01)
    assert sum(test["max_score"] for test in results["tests"]) == pytest.approx(points, abs=0.01)
    assert [test["number"] for test in results["tests"]] == ["1.1", "1.2", "1.3", "2.1"]


def test_a_students_0_and_a_fault_of_the_grader_are_told_apart():
    zero, fault = parsed(report(exercise(check()))), parsed(FAULT)
    assert zero["score"] == zero["tests"][0]["score"] == 0
    assert "not a mark" not in zero["output"]
    assert "not a mark" in fault["output"]
    assert fault["extra_data"] == {"grader_error": True}


def test_nothing_visible_tells_of_a_hidden_check_or_the_seed():
    def visible(verdict):
        results = parsed(report(exercise(check("a", "passed"), check("ties", verdict, hidden=True))), 100, "hidden")
        assert "ties" not in json.dumps(results)
        return results["output"], [test for test in results["tests"] if test["visibility"] != "hidden"]

    assert visible("passed") == visible("failed")
    assert "987654321" not in str(visible("passed"))


@pytest.mark.parametrize("text", HOSTILE, ids=range(len(HOSTILE)))
def test_a_students_text_is_declared_plain_and_is_short(text):
    results = parsed(report_saying(text))
    assert {results[name] for name in ("output_format", "test_output_format", "test_name_format")} == {"text"}
    assert len(json.dumps(results, ensure_ascii=False).encode()) < 200_000

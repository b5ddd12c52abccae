"""index.html: the class on one page, which needs no network."""

import base64
import hashlib
from urllib.parse import quote

from markupsafe import Markup

from grader.classroom.folder import student_files
from grader.classroom.results import class_result as wording
from grader.classroom.results import figures
from grader.classroom.results.class_result import ClassResult
from grader.model.text import Text
from grader.rendering import pages

_PAGE_SIZE = 500
_WORDS = {
    "private": Text(
        "For you alone: hand back only the pages in feedback/.", "仅供教师查看：只能把 feedback/ 里的页面发给学生。"
    ),
    "scores": Text("Scores", "分数分布"),
    "mistakes": Text("Commonest mistakes", "最常见的错误"),
    "no_mistakes": Text("No mistake was named.", "没有诊断出具体的错误。"),
    "checks": Text("Pass rate of each check", "各检查项的通过率"),
    "rate": Text(
        "{passed} passed, {failed} failed, {skipped} skipped", "通过 {passed}，未通过 {failed}，跳过 {skipped}"
    ),
    "legend": Text("Green passed, orange failed, grey was skipped.", "绿色为通过，橙色为未通过，灰色为跳过。"),
    "students": Text("Students", "学生"),
    "search": Text("Search names, ids, mistakes", "搜索姓名、学号、错误"),
    "more": Text("Show all", "显示全部"),
    "student": Text("Student", "学生"),
    "score": Text("Score", "分数"),
    "status": Text("Status", "状态"),
    "late": Text("late", "迟交"),
    "comment": Text("Comment", "评语"),
}


def render(outcome: ClassResult) -> bytes:
    records = outcome.records
    script = pages.fill("class.js", outcome.language)
    return pages.fill(
        "class.html",
        outcome.language,
        outcome=outcome,
        script=Markup(script),
        # The browser runs this script and no other.
        script_hash="sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        page_size=_PAGE_SIZE,
        words=_WORDS,
        wording=wording,
        links={each.student.key: quote(student_files(each.folder)[1]) for each in records if each.folder},
        histogram=figures.histogram(records),
        mistakes=figures.common_mistakes(records),
        rates=[(outline, figures.pass_rates(records, outline)) for outline in outcome.outlines],
    ).encode()

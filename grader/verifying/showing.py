"""A verified exercise, as lines for the terminal."""

from textwrap import indent

from grader.model.text import Language, Text, printable
from grader.rendering.columns import table
from grader.verifying.verifier import Part

_SURVIVORS = Text(
    "Add inputs or a check that would catch each mutant. If one is a right answer too, paste its\n"
    "three lines into reference/{id}/equivalent.yaml, and give the reason.",
    "请补充输入或检查，让每个变异体都被扣分。如果某个变异体其实也是正确答案，\n"
    "请把它的三行粘贴到 reference/{id}/equivalent.yaml，并写明理由。",
)


def show(exercise_id: str, parts: list[Part], language: Language) -> str:
    problems = [problem for part in parts for problem in part.problems]
    verdict = Text("{id}: not sound", "{id}：未通过验证") if problems else Text("{id}: sound", "{id}：验证通过")
    lines = [verdict.format(id=exercise_id).say(language)]
    lines += [f"  {row}" for row in table([[text.say(language) for text in _row(part)] for part in parts])]
    for problem in problems:
        first, _, rest = problem.text.say(language).partition("\n")
        lines += ["", first, *filter(None, [indent(rest, "  "), problem.to_paste])]
    if any(problem.to_paste for problem in problems):
        lines += ["", _SURVIVORS.format(id=exercise_id).say(language)]
    return printable("\n".join(lines))


def _row(part: Part) -> tuple[Text, Text, Text]:
    if not part.problems:
        return Text("ok", "通过"), part.name, part.aim
    return Text("FAILED", "失败"), part.name, Text("{n} to mend", "{n} 处需要修改").format(n=len(part.problems))

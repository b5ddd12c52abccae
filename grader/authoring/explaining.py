"""What went wrong in a student's process, as a Failure in the student's words."""

import re
import unicodedata

from grader.authoring import mistakes
from grader.authoring.failure import Failure
from grader.model.course import Limits
from grader.model.report import Place, Verdict
from grader.model.spelling import nearest_spelling
from grader.model.text import Text, one_line, printable
from grader.sandbox.protocol import Loaded, Raised
from grader.sandbox.supervising import StoppedError

_STOPS: dict[Verdict, Text] = {
    "timed_out": Text("`{name}` did not finish in the time allowed.", "`{name}` 没有在规定时间内结束。"),
    "out_of_memory": Text("`{name}` asked for more than {mb} MB of memory.", "`{name}` 申请的内存超过了 {mb} MB。"),
    "output_limit": Text(
        "`{name}` printed more than {kb} KB. Look for a print inside a loop.",
        "`{name}` 打印的内容超过了 {kb} KB。请检查循环里的 print。",
    ),
    "crashed": Text(
        "Python stopped during `{name}`, with no result. Look for os._exit, or for code that crashes the interpreter.",
        "运行 `{name}` 时 Python 中途退出，没有给出结果。请检查 os._exit，或者会让解释器崩溃的代码。",
    ),
}
_SLEPT = Text(
    "`{name}` sat waiting and never finished. Look for time.sleep, or a wait for input.",
    "`{name}` 一直在等待，没有结束。请检查 time.sleep 或者等待输入的代码。",
)
_EXCEPTIONS = {
    "SystemExit": Text(
        "`{name}` ended the program with exit(). It should return its result.",
        "`{name}` 用 exit() 结束了程序。它应当返回结果。",
    ),
    "EOFError": Text(
        "`{name}` called input(), and nobody can type during grading. Use its arguments.",
        "`{name}` 调用了 input()，但评分时没有人可以输入。请使用传入的参数。",
    ),
}
_RAISED = Text("`{name}` raised {error}", "`{name}` 抛出了 {error}")
_ASCII_OF = {"。": ".", "、": ",", "“": '"', "”": '"', "‘": "'", "’": "'", "【": "[", "】": "]", "–": "-", "−": "-"}


def stopped(error: StoppedError, name: str, limits: Limits) -> Failure:
    text = _SLEPT if error.slept else _STOPS[error.verdict]
    return Failure(text.format(name=name, mb=limits.memory_mb, kb=limits.output_kb), verdict=error.verdict)


def raised(error: Raised, name: str, traceback: tuple[Place, ...], limits: Limits) -> Failure:
    if error.kind == "MemoryError":
        text = _STOPS["out_of_memory"].format(name=name, mb=limits.memory_mb)
        return Failure(text, verdict="out_of_memory", traceback=traceback, raised=error)
    described = printable(f"{error.kind}: {error.message.strip()}" if error.message else error.kind)
    text = _EXCEPTIONS.get(error.kind, _RAISED).format(name=name, error=described)
    mistake = mistakes.NOT_IMPLEMENTED if error.kind == "NotImplementedError" else None
    if error.kind == "TypeError" and not traceback and "unexpected keyword argument" in error.message:
        mistake = mistakes.MISSING_NAME
    return Failure(text, mistake, verdict="raised", traceback=traceback, raised=error)


def borrowed(name: str, place: Place | None, is_banned_name: bool) -> Failure:
    text = Text(
        "The answer depends on `{name}`, which is not NumPy, the standard library or a file that you handed in.",
        "答案依赖于 `{name}`，它不属于 NumPy、标准库，也不是你提交的文件。",
    )
    if is_banned_name:
        text = Text("The solution uses `{name}`, which this exercise bans.", "解答使用了本题禁止的 `{name}`。")
    return Failure(text.format(name=one_line(name, 100)), mistakes.BANNED_LIBRARY, traceback=(place,) if place else ())


def unparsable(message: str, place: Place | None) -> Failure:
    return Failure(_syntax_cause(message), mistakes.SYNTAX_ERROR, traceback=(place,) if place else ())


def _syntax_cause(message: str) -> Text:
    found = re.match(r"invalid (?:non-printable )?character .*U\+([0-9A-F]{4})\b", message)
    character = chr(int(found[1], 16)) if found else ""
    plain = _ASCII_OF.get(character) or unicodedata.normalize("NFKC", character)
    if character == "\ufffd":
        return Text(
            "The file is not saved as UTF-8, and a name in the code is damaged by that. Save it as UTF-8.",
            "文件不是 UTF-8 编码，代码里的名字因此损坏了。请用 UTF-8 编码保存。",
        )
    if character and (plain.isspace() or not character.isprintable()):
        return Text(
            "This line has an invisible character (U+{code:04X}), such as a full-width space or one copied from a "
            "web page. Delete the line's spaces and type them again.",
            "这一行有看不见的字符（U+{code:04X}），比如全角空格或者从网页复制来的空格。请删掉这一行的空格，重新输入。",
        ).format(code=ord(character))
    if plain != character:
        return Text(
            "This line has the full-width or typographic `{found}` where Python needs the plain `{plain}`. "
            "Switch your keyboard to English and type it again.",
            "这一行用了全角（中文）标点 `{found}`，Python 需要半角的 `{plain}`。请切换到英文输入法后重新输入。",
        ).format(found=character, plain=plain)
    return Text("SyntaxError: {message}", "语法错误（SyntaxError）：{message}").format(message=printable(message))


def missing_name(name: str, owner: str | None, loaded: Loaded) -> tuple[Text, str | None]:
    """The message, and the key in `loaded.definitions` of what the student probably meant."""
    if owner:
        text = Text("`{owner}` has no method `{name}`.", "`{owner}` 没有 `{name}` 方法。").format(
            owner=owner, name=name
        )
        near = nearest_spelling(name, loaded.members[owner][:500])
    else:
        text = Text("The code does not define `{name}`.", "代码里没有定义 `{name}`。").format(name=name)
        near = nearest_spelling(name, [key for key in loaded.definitions if "." not in key][:500])
    if owner and name in loaded.definitions:
        outside = Text("`{name}` is defined outside the class: indent it.", "`{name}` 定义在类的外面：请把它缩进。")
        return Text.join([text, outside.format(name=name)], " "), name
    if near is None or near == name:
        return text, owner
    rename = Text("It has `{near}`: did you mean `{name}`?", "代码里有 `{near}`：是不是想写 `{name}`？")
    return Text.join(
        [text, rename.format(near=one_line(near, 80), name=name)], " "
    ), f"{owner}.{near}" if owner else near

"""IPython's syntax turned into Python, with every line left on its number."""

import re
import textwrap

RUN = "__run__"
_PYTHON_MAGICS = ("time", "capture", "prun", "debug")
_CELL_MAGIC = re.compile(r"\s*%%(\S+)(.*)")
_COLAB_MARK = "# Commented out IPython magic to ensure Python compatibility."
_PYLAB = "from pylab import *; from numpy import *; import numpy, numpy as np, pylab, pylab as plt, matplotlib"
_PROMPT = re.compile(r"(?m)^(?:>>>|\.\.\.(?= |$)|In ?\[[\d ]*\]:|\s*\.{3,}:) ?")
_TIMED = re.compile(r"(\s*(?:[\w.,\ ]+=\s*)?)%(?:time|prun)\s+([^-].*)")
_RUNS_CODE = re.compile(r"(\s*)%?((?:run|pylab)(?: +[\w'\"./-].*)?)$")
_IPYTHON_LINE = re.compile(
    r"""(\s*)(?: [%!?]                                                # %magic, !command, ?name
             | \#\ [%!]\w                                             # the same, as Colab exports it
             | [\w.,\ \[\]'"]+=\s*[%!]                                # x = !command
             | [\w.*]+\?\??\s*$                                       # name?
             | (?:pip3?|conda|cd|ls|cat|matplotlib)\ +[\w/~-]         # a magic typed without its %
             )""",
    re.VERBOSE,
)
_TOKEN = re.compile(r"""\\.|\"\"\"|'''|["'#()\[\]{}]""")


def written_file(code: str) -> tuple[str, bool] | None:
    """The module that a `%%writefile` cell saves, and whether it appends."""
    magic = _CELL_MAGIC.match(code)
    found = magic and magic[1] in ("writefile", "file") and re.search(r"(-a\S* +)?['\"]?([\w./-]+\.py)\b", magic[2])
    return (found[2], bool(found[1])) if found else None


def python_of(words: list[str]) -> str:
    """What a magic runs. `words` are its name, its line and its cell, as Jupyter exports them."""
    name, _, line = " ".join(words[:2]).partition(" ")
    if name == "run" and (file := re.search(r"""(?<=["'])[^"']+|(?<!\S)[^-\s"']\S*""", line)):
        return f"{RUN}({file[0]!r}, {'-i' in line.split()})"
    return f"%%{name}\n{words[2]}" if words[2:] else {"pylab": _PYLAB, "time": line}.get(name, "")


def without_cell_magic(code: str) -> str:
    """The Python in a cell that starts with `%%`: its body if that defines names, else nothing."""
    magic = _CELL_MAGIC.match(code)
    if magic and (magic[1] in _PYTHON_MAGICS or written_file(code)):
        return without_cell_magic("\n" * magic[0].count("\n") + code[magic.end() :])
    return "" if magic else code


def with_colab_cells_restored(code: str) -> str:
    """Colab's export comments out a `%%time` cell whole, definitions included."""
    if _COLAB_MARK not in code:
        return code
    lines = code.split("\n")
    restoring = False
    for number, line in enumerate(lines):
        if number and lines[number - 1] == _COLAB_MARK:
            restoring = line[2:].split()[:1] in [[f"%%{name}"] for name in (*_PYTHON_MAGICS, "writefile")]
        elif restoring := restoring and line.startswith("#"):
            lines[number] = line[2:]
    return re.sub(r"(?m)^# (?=%(?:run|pylab)\b)", "", "\n".join(lines))


def without_prompts(cell: str) -> str:
    is_pasted = any(map(_PROMPT.match, cell.lstrip().split("\n", 2)[:2]))
    return textwrap.dedent("\n".join(_PROMPT.sub("", line) for line in cell.split("\n")) if is_pasted else cell)


def without_line_magics(code: str, is_cell: bool) -> str:
    """`code` with Python for each statement that only IPython understands. Meant for code that does not parse."""
    lines = (without_prompts(code) if is_cell else code).split("\n")
    depth, quote, continued, in_magic = 0, "", False, False
    for number, line in enumerate(lines):
        starts_statement = not (depth or quote or continued)
        continued = line.endswith("\\")
        if in_magic:
            lines[number], in_magic = "", continued
        elif starts_statement and (timed := _TIMED.match(line)):
            lines[number] = timed[1] + timed[2]
            depth, quote = _scan(timed[2], depth, quote)
        elif starts_statement and (runs := _RUNS_CODE.match(line)):
            lines[number] = f"{runs[1]}get_ipython().magic({runs[2]!r})"
        elif starts_statement and (magic := _IPYTHON_LINE.match(line)):
            lines[number], in_magic = magic[1] + "pass", continued
        else:
            depth, quote = _scan(line, depth, quote)
    return "\n".join(lines)


def _scan(line: str, depth: int, quote: str) -> tuple[int, str]:
    """The depth of brackets, and the open triple quote, after `line`."""
    for token in _TOKEN.findall(line):
        if quote:
            quote = "" if token.startswith(quote) else quote
        elif token == "#":
            break
        elif token[0] in "\"'":
            quote = token
        elif token[0] != "\\":
            depth = max(0, depth + (1 if token in "([{" else -1))
    return depth, quote if len(quote) == 3 else ""

"""Reads a YAML file into a typed structure, and names the place of anything wrong in it."""

import re
from collections.abc import Iterator
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
import yaml

from grader.loading.course_files import at_line
from grader.model.errors import UsageError
from grader.model.spelling import suggestion
from grader.model.text import Text, printable

MAX_SETTINGS_BYTES = 1 << 20
_MAX_DEPTH = 20
_MAX_NODES = 50_000
_Settings = TypeVar("_Settings")
Keys = tuple[str | int, ...]
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                self._text = file.read(MAX_SETTINGS_BYTES + 1)
        except OSError as error:
            raise self.error(
                (), Text("It cannot be read: {why}.", "无法读取：{why}。").format(why=error.strerror)
            ) from None
        if len(self._text) > MAX_SETTINGS_BYTES:
            raise self.error((), Text("It is larger than 1 MB.", "文件超过了 1 MB。"))
        if "\0" in self._text:
            raise self.error(
                (), Text("It is not UTF-8 text. Save it as UTF-8.", "它不是 UTF-8 文本。请用 UTF-8 编码保存。")
            )

    def read(self, kind: type[_Settings]) -> _Settings:
        data = self._parse()
        if isinstance(data, dict) and isinstance(data.get("title"), str) and "title" in kind.__annotations__:
            data["title"] = {"en": data["title"]}  # A course in one language gives plain words.
        try:
            return msgspec.convert(data, kind, strict=False)
        except msgspec.ValidationError:
            keys, problem = _first_problem(data, kind, ())
            raise self.error(keys, Text.join([problem, self._typing_hint()], "")) from None

    def error(self, keys: Keys, problem: Text) -> UsageError:
        """An error about the value that `keys` lead to."""
        if not keys:
            return self._at(None, problem)
        node, line = yaml.compose(self._text, _Loader), None
        for key in keys:
            if isinstance(node, yaml.MappingNode):
                name, node = next(((k, v) for k, v in node.value if k.value == str(key)), (node, node))
                line = name.start_mark.line + 1
        dotted = printable(".".join(map(str, keys)))
        return self._at(line, Text("{keys}: {problem}", "{keys}：{problem}").format(keys=dotted, problem=problem))

    def _at(self, line: int | None, problem: Text) -> UsageError:
        if line:
            return UsageError(at_line(self.path, line, problem))
        return UsageError(Text("{path}: {problem}", "{path}：{problem}").format(path=self.path, problem=problem))

    def _parse(self) -> Any:
        try:
            self._refuse_depth()
            loader = _Loader(self._text)
            node = loader.get_single_node()
            self._refuse_repeats(node, iter(range(_MAX_NODES)))
            return loader.construct_document(node) if node else {}
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            mark = getattr(error, "problem_mark", None)
            why = printable(getattr(error, "problem", None) or str(error), 200)
            text = Text("This is not valid YAML: {why}.", "这不是有效的 YAML：{why}。").format(why=why)
            raise self._at(mark and mark.line + 1, Text.join([text, self._typing_hint()], "")) from None

    def _typing_hint(self) -> Text:
        code = re.sub(r"#.*", "", self._text)
        if re.search(r"(?m)^ *\t", code):
            return Text(" Indent with spaces, not tabs.", "请用空格缩进，不要用制表符。")
        if re.search(r"(?m)^```", code):
            return Text(" Remove the ``` lines that were pasted with it.", "请删掉一起粘贴进来的 ``` 行。")
        if re.search("[：\u3000\xa0]", code):
            return Text(" Look for a full-width colon, or a no-break space.", "请检查有没有全角冒号或全角空格。")
        return Text("")

    def _refuse_depth(self) -> None:
        depth = 0
        for event in yaml.parse(self._text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH:
                raise ValueError(f"it is nested more than {_MAX_DEPTH} deep")

    def _refuse_repeats(self, node: yaml.Node | None, room: Iterator[int]) -> None:
        """YAML itself would silently keep the last of two equal keys."""
        if next(room, None) is None:
            raise ValueError(f"it has more than {_MAX_NODES} values")
        if isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if str(key.value) in seen:
                    text = Text("'{key}' is given twice.", "“{key}”出现了两次。").format(key=printable(str(key.value)))
                    raise self._at(key.start_mark.line + 1, text)
                seen.add(str(key.value))
                self._refuse_repeats(value, room)
        elif isinstance(node, yaml.SequenceNode):
            for item in node.value:
                self._refuse_repeats(item, room)


def _first_problem(data: Any, kind: Any, keys: Keys) -> tuple[Keys, Text]:
    """The deepest value in `data` that does not fit `kind`. msgspec's own message leaves out a dictionary's keys."""
    bare = _bare(kind)
    children: dict[Any, Any] = {}
    if isinstance(data, dict) and isinstance(bare, type) and issubclass(bare, msgspec.Struct):
        children = {field.encode_name: field.type for field in msgspec.structs.fields(bare)}
        for key in data:
            if key not in children:
                unknown = Text("No such setting.{near}", "没有这个设置。{near}")
                return (*keys, key), unknown.format(near=suggestion(str(key), children))
    elif isinstance(data, dict) and get_origin(bare) is dict:
        children = dict.fromkeys(data, get_args(bare)[1])
        for key in data:
            if _complaint(key, get_args(bare)[0]):
                return (*keys, key), Text("This is not a valid name.", "这不是有效的名字。")
    for key, child in children.items():
        if key in data and _complaint(data[key], child):
            return _first_problem(data[key], child, (*keys, key))
    got = "" if isinstance(data, dict | list) else printable(f" ({data!r})", 80)
    return keys, Text("Bad value{got}. {why}.", "取值有误{got}。{why}。").format(got=got, why=_complaint(data, kind))


def _bare(kind: Any) -> Any:
    """`kind` without its constraints, and without `| None`."""
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = next(option for option in get_args(kind) if option is not NoneType)
    return kind


def _complaint(data: Any, kind: Any) -> str:
    try:
        msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        return printable(str(error), 200).replace("`object`", "a mapping").replace("`array`", "a list")
    return ""

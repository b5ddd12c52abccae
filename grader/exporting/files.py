"""An export is made in memory, and written only once it is whole."""

import io
import stat
import zipfile
from pathlib import Path

from grader.model.errors import UsageError
from grader.model.text import Text

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""

_TAKEN = Text(
    "{path} is already there, and was left as it is. Remove it first, or give another --out.",
    "{path} 已经存在，没有改动它。请先删除它，或者换一个 --out。",
)


def inside(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def template(name: str, **fields: object) -> bytes:
    """With each `@field@` filled in, and with LF endings whatever this copy has."""
    text = (Path(__file__).with_name("templates") / name).read_text(encoding="utf-8")
    for field, value in fields.items():
        text = text.replace(f"@{field}@", str(value))
    return text.encode()


def zipped(files: Files) -> bytes:
    """The same files give the same bytes. A script is executable, even in a zip made on Windows."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3
            member.external_attr = (stat.S_IFREG | (0o755 if content.startswith(b"#!") else 0o644)) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def refuse_taken(out: Path) -> None:
    """An earlier export may hold someone's work, or the seed of marks already given."""
    if out.exists() and not (out.is_dir() and all(entry.name == ".git" for entry in out.iterdir())):
        raise UsageError(_TAKEN.format(path=out))


def write_folder(files: Files, out: Path) -> None:
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)


def write_zip(files: Files, out: Path) -> None:
    write_folder({out.name: zipped(files)}, out.parent)

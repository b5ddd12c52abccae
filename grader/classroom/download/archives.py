"""A folder or a zip as a list of entries that can be read, within limits."""

import io
import os
import re
import stat
import zipfile
import zlib
from pathlib import Path
from typing import IO, Protocol

from grader.classroom.download import name_encodings
from grader.classroom.download.handin import Entry
from grader.classroom.folder import RESULTS_MARKER
from grader.loading.folders import walk
from grader.model.files import is_junk
from grader.model.text import Text

MAX_MEMBER_BYTES = 100 << 20
_UNSUPPORTED = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, OverflowError)

OTHER_FORMAT = Text("It is an archive, but not a zip.", "它是压缩包，但不是 zip 格式。")
_CORRUPT = Text("It is damaged.", "文件已损坏。")
_ENCRYPTED = Text("It needs a password.", "文件有密码。")
_COMPRESSION = Text("Its compression method is not supported.", "不支持它的压缩方式。")
_LINK = Text("It is a link or a special file.", "它是链接或特殊文件。")
_ESCAPES = Text("Its path leads out of the archive.", "它的路径指向压缩包之外。")
_TOO_LARGE = Text("It is larger than 100 MB.", "文件超过了 100 MB。")
_TOO_MANY = Text("It holds more than {count:,} files.", "里面的文件超过了 {count:,} 个。")


class RefusedError(Exception):
    def __init__(self, why: Text) -> None:
        super().__init__(why)
        self.why = why


class Container(Protocol):
    """Its methods raise RefusedError."""

    def entries(self) -> list[Entry]: ...

    def open(self, entry: Entry) -> IO[bytes]: ...

    def checksum(self, entry: Entry) -> int: ...

    def close(self) -> None: ...


def is_archive(name: str) -> bool:
    return name.lower().endswith((".zip", *_UNSUPPORTED))


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path

    def entries(self) -> list[Entry]:
        # Names that an archiver unpacked without decoding them come with surrogates.
        found = list(walk(self._path, [RESULTS_MARKER]))
        undecoded = {part for parts, _ in found for part in parts if _has_surrogates(part)}
        decode = name_encodings.decoder(map(os.fsencode, undecoded))
        entries = []
        for parts, item in found:
            status = item.stat(follow_symlinks=False)
            is_folder = stat.S_ISDIR(status.st_mode)
            refusal = None if is_folder or stat.S_ISREG(status.st_mode) else _LINK
            shown = tuple(
                decode(os.fsencode(part)) if part in undecoded else name_encodings.composed(part) for part in parts
            )
            entries.append(Entry(shown, item.path, 0 if is_folder else status.st_size, is_folder, refusal))
        return entries

    def open(self, entry: Entry) -> IO[bytes]:
        _refuse_unfit(entry)
        try:
            return open(entry.origin, "rb")
        except OSError as error:
            raise RefusedError(
                Text("It cannot be read: {why}.", "无法读取：{why}。").format(why=error.strerror)
            ) from None

    def checksum(self, entry: Entry) -> int:
        checksum = 0
        with self.open(entry) as file:
            while chunk := file.read(1 << 20):
                checksum = zlib.crc32(chunk, checksum)
        return checksum

    def close(self) -> None:
        """Nothing stays open."""


class Zip:
    def __init__(self, file: IO[bytes], max_members: int) -> None:
        self._file = file
        too_many = RefusedError(_TOO_MANY.format(count=max_members))
        try:
            if file.read(4) in (b"Rar!", b"7z\xbc\xaf"):
                raise RefusedError(OTHER_FORMAT)
            if _directory_bytes(file) > 400 * max_members:
                raise too_many
            self._zip = zipfile.ZipFile(file)
        except _ZIP_ERRORS:
            raise RefusedError(_CORRUPT) from None
        self._members = self._zip.infolist()
        self.count = len(self._members)
        if self.count > max_members:
            raise too_many

    def entries(self) -> list[Entry]:
        raw = {n: m.orig_filename.encode("cp437") for n, m in enumerate(self._members) if _is_undecoded(m)}
        decode = name_encodings.decoder(raw.values())
        entries = []
        for number, member in enumerate(self._members):
            # Decode first: a backslash can be the second byte of a GBK character.
            path = (decode(raw[number]) if number in raw else name_encodings.composed(member.filename)).replace(
                "\\", "/"
            )
            parts = tuple(part for part in path.split("/") if part not in ("", "."))
            if ".." in parts or re.match("/.|[A-Za-z]:/", path):
                entries.append(Entry((path,), number, refusal=_ESCAPES))
            elif parts and not any(map(is_junk, parts)):
                entries.append(Entry(parts, number, member.file_size, path.endswith("/"), _refusal(member)))
        return entries

    def open(self, entry: Entry) -> IO[bytes]:
        _refuse_unfit(entry)
        try:
            with self._zip.open(self._members[int(entry.origin)]) as member:
                return io.BytesIO(member.read(entry.size + 1))  # With a size, a lying header unpacks no more than that.
        except _ZIP_ERRORS:
            raise RefusedError(_CORRUPT) from None

    def checksum(self, entry: Entry) -> int:
        _refuse_unfit(entry)
        return self._members[int(entry.origin)].CRC

    def close(self) -> None:
        self._file.close()


def escapes(entry: Entry) -> bool:
    return entry.refusal == _ESCAPES


def _refuse_unfit(entry: Entry) -> None:
    if entry.refusal or entry.size > MAX_MEMBER_BYTES:
        raise RefusedError(entry.refusal or _TOO_LARGE)


def _has_surrogates(name: str) -> bool:
    return not name.isascii() and any("\udc80" <= letter <= "\udcff" for letter in name)


def _directory_bytes(file: IO[bytes]) -> int:
    """What the list of members would take to load, from the zip's last record."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - (1 << 16) - 128))
    tail = file.read()
    if (at := tail.rfind(b"PK\6\6")) >= 0 and tail[at + 56 : at + 60] == b"PK\6\7":
        return int.from_bytes(tail[at + 40 : at + 48], "little")
    at = tail.rfind(b"PK\5\6")
    return int.from_bytes(tail[at + 12 : at + 16], "little") if at >= 0 else 0


def _is_undecoded(member: zipfile.ZipInfo) -> bool:
    """From Python 3.12, `filename` may come from a Unicode field although the flag is off."""
    as_stored = member.filename == member.orig_filename.replace(os.sep, "/")
    return as_stored and not member.flag_bits & _UTF8_FLAG


def _refusal(member: zipfile.ZipInfo) -> Text | None:
    if stat.S_ISLNK(member.external_attr >> 16):
        return _LINK
    if member.flag_bits & _ENCRYPTED_FLAG:
        return _ENCRYPTED
    # Python unpacks the other methods with no bound on memory.
    return None if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) else _COMPRESSION

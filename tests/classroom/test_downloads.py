import io
import os
import stat
import sys
import zipfile
from contextlib import closing
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.download import name_encodings
from grader.classroom.download.archives import Zip
from grader.classroom.download.code_files import Unpacked
from grader.classroom.download.source import Download
from grader.classroom.folder import folder_names
from grader.loading.folders import read_folder
from grader.model.errors import UsageError
from tests.classroom.downloads import BROKEN, PLATFORMS, download, people, unpacked, zipped
from tests.support import KMEANS


@pytest.fixture
def read(tmp_path):
    """The platform, and by student their Handin and their unpacked work."""

    def read(files, as_folder=False, encoding=None):
        path = unpacked(tmp_path / "class", files) if as_folder else tmp_path / "class.zip"
        if not as_folder:
            path.write_bytes(zipped(files, encoding))
        with closing(Download(path)) as opened:
            platform, handins, read.ignored = opened.sort_out()
            return platform, {each.student.key: (each, opened.unpack(each)) for each in handins}

    return read


@pytest.mark.parametrize("form", ["zip", "folder", "wrapped"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_each_platform_gives_each_student_their_latest_code_and_no_junk(read, platform, form):
    students = people(24)
    files = {"downloads/" * (form == "wrapped") + name: data for name, data in download(platform, students).items()}
    found, work = read(files, form == "folder", "gbk" if platform == "chaoxing" else None)
    assert found == platform
    assert read.ignored == []
    codes = [[f.code.strip() for f in own.files if "plot" not in f.name] for _, own in work.values()]
    assert sorted(codes) == sorted([person.code.strip()] for person in students)


def test_canvas_reads_lateness_anonymous_work_and_text_entries(read):
    _, work = read(
        {
            "oneil_LATE_48377_99_hw_3_1_a.py": KMEANS,
            "oneil_LATE_48377_98_helper-1.py": "x = 1",
            "LATE_anon_p03Zd_97_a.py": KMEANS,
            "ortega_48213_text.html": "<p>",
        }
    )
    assert {key: (h.marked_late, [f.name for f in own.files]) for key, (h, own) in work.items()} == {
        "anon_p03Zd": (True, ["a.py"]),
        "oneil_48377": (True, ["helper.py", "hw_3_1_a.py"]),
        "ortega_48213": (False, []),
    }


@pytest.mark.parametrize(("name", "count"), [("s{}_2026_3_hw.py", 2), ("hw_2026_0{}_s.py", 2), ("hw_2026_{}_s.py", 15)])
def test_a_teachers_own_numbering_is_not_taken_for_canvas(read, name, count):
    platform, work = read({name.format(n): KMEANS for n in range(count)})
    assert (platform, len(work)) == ("folder", count)


@given(st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 255)), min_size=1, max_size=6))
def test_no_damage_to_a_zip_raises_anything_but_a_refusal(damage):
    data = bytearray(zipped({"作业/a.py": "x = 1", "b.zip": zipped({"é.py": "y = 2"})}, "gbk"))
    for position, byte in damage:
        data[position % len(data)] = byte
    outer = Zip(io.BytesIO(zipped({"work.zip": bytes(data)})), 10)
    work = Unpacked(outer, outer.entries())
    assert {file.code for file in work.files} <= {"x = 1", "y = 2", ""}


def test_a_blackboard_file_that_was_downloaded_and_sent_again_is_no_receipt(read):
    start = "Lab 3_m.o@example.edu_poging_2026-03-09-14-05-59"
    _, work = read({f"{start}_{start}_a.py": KMEANS, f"{start}.txt": "Naam: Mia O (m.o@example.edu)"})
    assert [(key, h.student.name, len(own.files)) for key, (h, own) in work.items()] == [
        ("m.o@example.edu", "Mia O", 1)
    ]


def test_an_attempt_with_no_code_does_not_hide_the_one_before(read):
    _, work = read({"1-2 - A B - Mar 9, 2026 1205 AM/a.py": KMEANS, "1-2 - A B - Mar 9, 2026 2_05 PM/a.pdf": "%PDF"})
    [(handin, own)] = work.values()
    assert (handin.time, len(own.files), len(handin.remarks)) == (datetime(2026, 3, 9, 0, 5), 1, 1)


def test_each_member_of_a_gradescope_team_has_a_row(read):
    metadata = (
        "submission_1:\n  :submitters:\n  - :name: !binary |-\n      5p6X\n    :sid: 007\n  - :name: Bo\n    :sid:\n"
    )
    _, work = read({"submission_metadata.yml": metadata, "submission_1/a.py": KMEANS})
    assert [(h.student.name, h.student.ids, len(own.files)) for h, own in work.values()] == [
        ("Bo", (), 1),
        ("林", ("007",), 1),
    ]


def test_a_plain_folder_keeps_same_stems_apart_and_ignores_the_teachers_files(read):
    files = {"al.py": KMEANS, "al.ipynb": "{}", "bo.py": KMEANS, "bo.pdf": "", "cy.py.txt": KMEANS, "roster.csv": ""}
    _, work = read(files, as_folder=True)
    assert {key: len(own.files) for key, (_, own) in work.items()} == {"al.ipynb": 1, "al.py": 1, "bo": 1, "cy": 1}
    assert "roster.csv" in read.ignored[0].en


def test_one_students_folder_is_not_unwrapped(read):
    assert list(read({"al/a.py": KMEANS, "al/b.py": "x = 1"}, as_folder=True)[1]) == ["al"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "gbk") for name in ("张三", "郑伟", "谢英", "叶平", "誠")),
        *((name, "utf-8") for name in ("张三", "René", "Zoë Müller", "Иван", "Nguyễn", "Kääriäinen")),
        ("Jürgen", "cp437"),
    ],
)
def test_names_with_no_flag_are_decoded(name, encoding):
    raw = f"2026-{name}.py".encode(encoding)
    assert name_encodings.decoder([raw])(raw) == f"2026-{name}.py"


def _nested(depth):
    return zipped({"a.zip": _nested(depth - 1)} if depth > 1 else {"a.py": KMEANS})


def _encrypted():
    data = bytearray(zipped({"a.py": KMEANS}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


def _link():
    member = zipfile.ZipInfo("a.py")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({member: "../good.py"})


@pytest.mark.parametrize(
    ("name", "make", "why"),
    [
        ("bad.zip", lambda: zipped({"a.py": KMEANS})[:-30], "damaged"),
        ("bad.zip", lambda: zipped({"a.py": KMEANS}).replace(b"a.py", b"b.py", 1), "damaged"),
        ("bad.zip", _encrypted, "password"),
        ("bad.rar", lambda: b"Rar!\x1a\7", "not a zip"),
        ("bad.zip", lambda: b"7z\xbc\xaf\x27\x1c", "not a zip"),
        ("bad.zip", lambda: zipped({"../../a.py": KMEANS}), "leads out"),
        ("bad.zip", _link, "link"),
        ("bad.zip", lambda: _nested(5), "more than 4"),
        ("bad.zip", lambda: zipped({f"{n}.py": "x" for n in range(501)}), "past the limits"),
        ("bad.zip", lambda: zipped({f"{n}.dat": "" for n in range(20_001)}), "more than 20,000"),
        ("bad.zip", lambda: zipped({"a.py": bytes(101 << 20)}), "larger than"),
    ],
)
def test_a_bad_archive_is_named_and_affects_one_student(read, name, make, why):
    _, work = read({name: make(), "good.zip": _nested(4)})
    assert [file.code for file in work["good"][1].files] == [KMEANS]
    assert work["bad"][1].files == []
    assert why in work["bad"][1].refusals[0].en


def test_a_path_out_of_the_download_is_ignored_and_named(read):
    _, work = read({"al.py": KMEANS, "../bo.py": KMEANS, "/etc/cy.py": KMEANS})
    assert list(work) == ["al"]
    assert len(read.ignored) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="links need rights, and names are never bytes")
def test_on_disk_links_are_not_followed_and_gbk_names_are_read(read, tmp_path):
    folder = unpacked(tmp_path / "class", {"al/a.py": KMEANS, os.fsdecode("张三.py".encode("gbk")): KMEANS})
    (folder / "bo.py").symlink_to(folder / "al/a.py")
    (folder / "al/up").symlink_to(folder)
    _, work = read({}, as_folder=True)
    assert {key: len(own.files) for key, (_, own) in work.items()} == {"al": 1, "bo": 0, "张三": 1}


def test_a_download_with_no_work_is_an_error(read):
    with pytest.raises(UsageError, match="no submission"):
        read({"notes.pdf": "", "__MACOSX/._a.py": ""})


def test_a_students_folder_is_read_without_its_environment(tmp_path):
    unpacked(
        tmp_path,
        {"b/a.py": KMEANS, "b/pyvenv.cfg": "", "env/pyvenv.cfg": "", "env/bin/x.py": BROKEN, ".git/y.py": BROKEN},
    )
    assert [file.name for file in read_folder(tmp_path, "al").files] == ["b/a.py"]


def test_folder_names_are_distinct_and_valid_on_windows():
    found = folder_names(["al", "Al", "a:b", "a?b", "CON", "..", "x" * 300, "[林]"])
    assert len({name.casefold() for name in found.values()}) == 8
    assert found["[林]"] == "[林]"
    assert found["CON"].startswith("_CON")
    assert all(len(name) < 200 and name[0] != "." and not set(name) & set(":?") for name in found.values())

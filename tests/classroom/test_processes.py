"""What happens to a run's processes when it is interrupted, killed or long."""

import contextlib
import os
import random
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.classroom.downloads import (
    BROKEN,
    PLATFORMS,
    SCORES,
    download,
    gradebook,
    people,
    rows_of,
    scores,
    unpacked,
    write_sheet,
    zipped,
)
from tests.support import GRADER, KMEANS, environment, in_fit, run

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it sends Linux's signals, and counts its descriptors")
ARGUMENTS = ["grade", "class", "--out", "out", "--jobs", "2", "--no-isolation"]


@contextlib.contextmanager
def started(folder, **streams):
    streams = streams or {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen([*GRADER, *ARGUMENTS], cwd=folder, env=environment(), **streams)
    try:
        yield process
    finally:
        if process.poll() is None:
            process.kill()
            process.wait()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_gone(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def filed(folder):
    return len(list(folder.glob("out/students/*/record.json")))


def expected(students):
    return {f"hw3-{person.user}": str(SCORES[person.code]) for person in students}


@linux_only
@pytest.mark.parametrize(("sent", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_no_process_outlives_the_grader(tmp_path, sent, status):
    sleeper = in_fit("import threading\nthreading.Event().wait(1000)")
    with started(unpacked(tmp_path, {"class/al.py": sleeper, "class/bo.py": sleeper})) as process:
        wait_until(lambda: (tmp_path / "out").exists() and len(process.children(recursive=True)) >= 6)
        family = process.children(recursive=True)
        process.send_signal(getattr(signal, sent))
        assert process.wait(30) == status
    wait_until(lambda: all(map(is_gone, family)), 4)


@linux_only
def test_a_dead_worker_loses_nothing(tmp_path):
    unpacked(tmp_path / "class", download("folder", people(16)))
    with started(tmp_path) as process:
        wait_until(lambda: filed(tmp_path))
        for worker in process.children():
            worker.kill()
        assert process.wait(120) == 0
    assert scores(tmp_path / "out") == expected(people(16))


@linux_only
@pytest.mark.parametrize("back_end", ["guarded", "spawn"])
@pytest.mark.parametrize(("kills", "status", "score"), [(1, 0, "100"), (2, 3, "")])
def test_a_process_that_is_killed_from_outside_costs_no_mark(tmp_path, monkeypatch, back_end, kills, status, score):
    """The first check's call grows large, and then waits, so that its process can be told from the others."""
    monkeypatch.setenv("GRADER_SANDBOX", back_end)
    waits = (
        "if len(X) == 12 and self.max_iters > 50:\n    kept = np.ones(2**25); __import__('threading').Event().wait(1)"
    )
    killed = set()

    def kill_the_large_one():
        for each in process.children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                if each.pid not in killed and each.memory_info().rss > 2**28:
                    each.kill()
                    killed.add(each.pid)
        return len(killed) == kills

    with started(unpacked(tmp_path, {"class/al.py": in_fit(waits)})) as process:
        wait_until(kill_the_large_one)
        assert process.wait(60) == status
    assert scores(tmp_path / "out") == {"al": score}


@linux_only
def test_on_a_terminal_it_asks_before_running_code_unisolated_and_shows_a_bar(tmp_path):
    unpacked(tmp_path, {"class/al.py": KMEANS})
    ours, theirs = os.openpty()
    variables = environment(GRADER_SANDBOX="spawn", TERM="xterm")
    with subprocess.Popen(
        [*GRADER, *ARGUMENTS[:4]], cwd=tmp_path, env=variables, stdin=theirs, stderr=theirs
    ) as process:
        os.close(theirs)
        os.write(ours, b"y\n")
        shown = b""
        with contextlib.suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while chunk := terminal.read(4096):
                shown += chunk
    assert process.returncode == 0
    assert b"without isolation? [y/N]" in shown
    assert b"Grading" in shown


@pytest.mark.slow
@linux_only
def test_killing_at_random_points_and_resuming_gives_the_same_marks(tmp_path):
    unpacked(tmp_path / "class", download("folder", people(100)))
    chance, seeds = random.Random(1), set()
    for target in (0, *sorted(chance.sample(range(1, 100), 5)), 100):
        with started(tmp_path):
            wait_until(lambda target=target: filed(tmp_path) >= target)
            time.sleep(chance.random() / 10)
        seeds |= {path.read_text().split('"seed":')[1].split(",")[0] for path in tmp_path.glob("out/*/*/result.json")}
    assert run(*ARGUMENTS, cwd=tmp_path).returncode == 0
    assert scores(tmp_path / "out") == expected(people(100))
    assert len(seeds) == 1


@pytest.mark.slow
@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_messy_download_of_300_gives_an_uploadable_sheet(tmp_path, platform):
    # Quick answers, mostly: this is about who gets which mark.
    students = [person._replace(code=person.code if person.number % 7 == 0 else BROKEN) for person in people(303)]
    (tmp_path / "class").write_bytes(zipped(download(platform, students[:300]), "gbk" * (platform == "chaoxing")))
    export = gradebook(platform, students)
    write_sheet(tmp_path / "export.csv", export)
    done = run(*ARGUMENTS, "-e", "kmeans", "--gradebook", "export.csv", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    statuses = [row["status"] for row in rows_of(tmp_path / "out/grades.csv")]
    assert statuses == ["graded"] * 300 + ["missing"] * 3
    for row, person in zip(export[-303:-3], students, strict=False):
        row[row.index("")] = f"{SCORES.get(person.code, 0) / 5:g}"
    if platform == "canvas":
        export = [row[:4] + row[5:6] for row in export[:1] + export[2:-3]]
    assert (tmp_path / "out/gradebook.csv").read_bytes() == write_sheet(tmp_path / "expected.csv", export).read_bytes()


@pytest.mark.slow
@linux_only
def test_2000_submissions_leak_no_process_descriptor_or_memory(tmp_path):
    unpacked(
        tmp_path / "class",
        {f"{n}.py": (KMEANS, BROKEN, "class SimpleKMeans: pass", BROKEN)[n % 4] for n in range(2000)},
    )
    samples = []
    with started(tmp_path) as process:
        for count in (200, 1900):
            while len(list(tmp_path.glob("out/feedback/*"))) < count:
                assert process.poll() is None
                time.sleep(0.2)
            lasting = [process, *process.children(), *(s for worker in process.children() for s in worker.children())]
            memory, descriptors = sum(p.memory_info().rss for p in lasting), sum(p.num_fds() for p in lasting)
            samples.append((len(process.children(recursive=True)), descriptors, memory))
        assert process.wait(120) == 0
    growth = [late - early for early, late in zip(*samples, strict=True)]
    assert growth[0] <= 2
    assert growth[1] <= 20
    assert growth[2] < 20 << 20

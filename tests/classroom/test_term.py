"""Plays a term, step by seeded step, and after each run looks for a mark that is both wrong and unlisted."""

import contextlib
import random
import re
import subprocess

import pytest

from tests.classroom.downloads import grades, rows_of
from tests.classroom.running import contents
from tests.classroom.term import DUE_DAY, NAMES, UPLOADS, Term
from tests.support import GRADER, environment, run

PLATFORMS = ("canvas", "moodle", "moodle teams", "brightspace")
TERMS = [(0, 6), *(pytest.param(seed, 12, marks=pytest.mark.slow) for seed in (1, 2))]
GRADE = ("grade", "class", "--out", "out", "--no-isolation", "--jobs", "1")


class Teacher:
    """Each public method is something that may happen between two runs."""

    def __init__(self, term, chance):
        self.term, self._chance, self._day, self._options = term, chance, DUE_DAY, []
        self._graded = {}

    def resubmission(self):
        self._day += self._chance.random() < 0.5
        self._chance.choice(self.term.owners).uploads.append((self._chance.choice(list(UPLOADS)), self._day))

    def new_download(self):
        self.resubmission()
        self.term.download()

    def new_export(self):
        self._options = ["--gradebook", self.term.export()]

    def score(self):
        name = self._chance.choice(NAMES)
        before = self.term.scores.get(name, [0])[0]
        self.term.scores[name] = (before % 50 + self._chance.randint(1, 49), self._graded[name])
        self.term.write_overrides()

    def extension(self):
        name = self._chance.choice([name for name in NAMES if name not in self.term.scores] or [None])
        if name:
            self.term.extensions[name] = self._chance.randint(1, 3)
            self.term.write_overrides()

    def marks_in_another_column(self):
        self.term.other_column = {name: str(self._chance.randint(1, 10)) for name in NAMES}

    def move(self):
        self.term.root = self.term.root.rename(self.term.root.with_name(f"{self.term.root.name}x"))

    def run_from_elsewhere(self):
        root = self.term.root
        before = contents(root, "out/*.*")
        assert run("grade", root / "class", "--out", root / "out", "--no-isolation", cwd=root.parent).returncode == 2
        assert contents(root, "out/*.*") == before

    def kill(self):
        self.new_download()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        with subprocess.Popen([*GRADER, *GRADE], cwd=self.term.root, env=environment(), **streams) as process:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(self._chance.uniform(0.2, 0.9))
            process.kill()
        self._graded = dict.fromkeys(NAMES)  # Nobody knows which work a score would now be about.
        self._grade()

    def _grade(self):
        done = run(*GRADE, *self._options, cwd=self.term.root)
        assert done.returncode == 0, done.stderr
        self._options, self._graded = [], {name: self.term.owner_of(name).known for name in NAMES}


STEPS = [name for name in vars(Teacher) if not name.startswith("_")] + ["new_download", "new_export", "score"]


def wrong_marks(term):
    """Those that the class page lists, and those that it does not."""
    out = term.root / "out"
    page = (out / "index.html").read_text("utf-8").partition('id="notices"')[2].partition("</section>")[0].casefold()
    assert "edited by hand" not in page
    uploaded = {name: row for row in rows_of(out / "gradebook.csv") for name in NAMES if name in row.values()}
    wrong = {True: [], False: []}
    for name in NAMES:
        [score] = [row["score"] for key, row in grades(out).items() if key.casefold().startswith(name.casefold())]
        cells = [cell for heading, cell in uploaded.get(name, {}).items() if re.match("Double|Grade", heading)]
        assert "".join(cells) == score, name
        assert "Later (2)" not in uploaded.get(name, {})
        if (float(score) if score else None) != term.right_mark(name):
            wrong[f">{name.casefold()}" in page].append((name, score, term.right_mark(name)))
        elif not score and term.owner_of(name).known:
            assert f">{name.casefold()}" in page
    return wrong[True], wrong[False]


@pytest.mark.parametrize(("seed", "length"), TERMS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_no_mark_is_both_wrong_and_unlisted(tmp_path, platform, seed, length):
    chance, term = random.Random(f"{platform} {seed}"), Term(platform, tmp_path / "course")
    for owner, kind in zip(term.owners[:-1], ("right", "half", "right", "wrong", "half"), strict=False):
        owner.uploads.append((kind, DUE_DAY))
    term.download()
    teacher, story = Teacher(term, chance), []
    teacher.new_export()
    teacher._grade()
    assert wrong_marks(term) == ([], [])
    for _ in range(length):
        for step in chance.choices(STEPS, k=3):
            story.append(step)
            getattr(teacher, step)()
        teacher._grade()
        assert wrong_marks(term)[1] == [], story

"""A term on a made-up platform: what really happened, the right marks for it, and the files that a teacher gets."""

import shutil
from dataclasses import dataclass, field

from tests.classroom.downloads import unpacked, write_sheet
from tests.classroom.running import HALF, LATE_COURSE, RIGHT

DUE_DAY = 9
NAMES = ("Ada", "Ben", "Cai", "Dov", "Eli", "Fay")
# Each kind of upload, with its file and what it earns.
UPLOADS = {
    "right": ("a.py", RIGHT, 100),
    "half": ("a.py", HALF, 75),
    "wrong": ("a.py", "def double(x):\n    return 0\n", 0),
    "cut off": ("a.ipynb", '{"cells": [{"source": "def dou', None),
    "plots": ("plots.py", "print(1)\n", None),
}


@dataclass
class Owner:
    """A student, or a Moodle team. `uploads` are kinds and days; `known` are those in the teacher's download."""

    name: str
    members: list[str]
    uploads: list[tuple[str, int]] = field(default_factory=list)
    known: list[tuple[str, int]] = field(default_factory=list)


class Term:
    """`scores` has each override with the uploads that it was about, and `extensions` the days granted."""

    def __init__(self, platform, root):
        self.platform, self.root = platform, unpacked(root, LATE_COURSE)
        pairs = [Owner(f"Team {n}", list(NAMES[n::3])) for n in range(3)]
        self.owners = pairs if platform == "moodle teams" else [Owner(name, [name]) for name in NAMES]
        self.scores, self.extensions, self.exports = {}, {}, 0
        self.other_column = dict.fromkeys(NAMES, "")

    def owner_of(self, name):
        return next(owner for owner in self.owners if name in owner.members)

    def counted(self, name):
        """Brightspace keeps every upload, and the others only the last."""
        known = self.owner_of(name).known
        answers = [each for each in known if UPLOADS[each[0]][2] is not None]
        return (answers if self.platform == "brightspace" and answers else known)[-1:]

    def right_mark(self, name):
        """None for no score. For a score that was given to other work, only the teacher can say."""
        if name in self.scores:
            score, about = self.scores[name]
            return score if about == self.owner_of(name).known else "undecided"
        for kind, day in self.counted(name):
            if (earned := UPLOADS[kind][2]) is not None:
                return max(0, earned - 10 * max(0, day - DUE_DAY - self.extensions.get(name, 0)))
        return None

    def download(self):
        files = {}
        for number, owner in enumerate(self.owners, 1):
            owner.known = list(owner.uploads)
            for n, (kind, day) in list(enumerate(owner.known))[0 if self.platform == "brightspace" else -1 :]:
                start = {
                    "canvas": f"{owner.name.lower()}_{'LATE_' * (day > DUE_DAY)}{5000 + number}_{9000 + n}_",
                    "brightspace": f"{number}-77 - {owner.name} - Mar {day}, 2026 2{n:02} PM/",
                }.get(self.platform, f"{owner.name}_{number}_assignsubmission_file/")
                files[start + UPLOADS[kind][0]] = f"{UPLOADS[kind][1]}# {n}"
        shutil.rmtree(self.root / "class", ignore_errors=True)
        unpacked(self.root / "class", files)

    def export(self):
        """Under a new name each time, as a browser saves it."""
        self.exports += 1
        if self.platform == "canvas":
            rows = [["Student", "ID", "Section", "Double (1)", "Later (2)"], ["Points Possible", "", "", "100", "10"]]
            rows += ([name, 5001 + n, "A", "", self.other_column[name]] for n, name in enumerate(NAMES))
        elif self.platform == "brightspace":
            rows = [["First Name", "Double Points Grade <Numeric MaxPoints:100>", "End-of-Line Indicator"]]
            rows += ([name, "", "#"] for name in NAMES)
        else:
            group = ["Group"] * (self.platform == "moodle teams")
            rows = [["Identifier", "Full name", *group, "Grade", "Maximum Grade", "Last modified (submission)"]]
            for n, name in enumerate(NAMES, 1):
                owner = self.owner_of(name)
                time = f"{owner.uploads[-1][1]} March 2026, 2:{len(owner.uploads):02} PM" if owner.uploads else "-"
                rows.append([f"Participant {n}", name, *[owner.name] * len(group), "", "100", time])
        return write_sheet(self.root / f"export ({self.exports}).csv", rows).name

    def write_overrides(self):
        rows = [[name, self.scores.get(name, [""])[0], self.extensions.get(name, "")] for name in NAMES]
        write_sheet(
            self.root / "out/overrides.csv", [["student", "score", "extension"], *(r for r in rows if any(r[1:]))]
        )

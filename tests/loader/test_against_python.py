"""Plain Python is the oracle: what works there gets full marks here, and what it has replaced earns none."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from grader.grading.engine import Options
from grader.grading.folder_check import grade_work
from tests.courses import write_files
from tests.loader.programs import DEMOS, PACKAGINGS, PLACES, ROUGH_DEMOS, SET_UPS, Program
from tests.support import submission_of

ORACLE = Path(__file__).with_name("oracle.py")
ROUNDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 5))]


def verdicts(program, folder):
    """Without a demo that Python could not get through."""
    write_files(folder, program.files(with_demo=program.demo in DEMOS))
    for way in ["run-all"] if program.packaging == "notebook" else ["import", "script"]:
        done = subprocess.run([sys.executable, ORACLE, way, program.main], cwd=folder, capture_output=True, text=True)
        yield done.stdout.split()[-1] if done.returncode == 0 else "fails"


def score(grader, program):
    exercise = grader.course.exercise("nearest-centroid")
    return grade_work(grader, submission_of(program.files()), [exercise], Options(1, diagnose=False)).score


def drawn(set_up, seed, places, **fixed):
    chance = random.Random(f"{set_up} {seed}")
    # Set-up that shares a statement with the demo cannot be told from a demo that goes on to spoil it.
    place = chance.choice(places)
    demo = chance.choice([*DEMOS, *(ROUGH_DEMOS if place != "in main()" else ())])
    return chance, Program(set_up, place, demo, chance.choices(PACKAGINGS, (3, 1, 2))[0], **fixed)


@pytest.mark.parametrize("seed", ROUNDS)
@pytest.mark.parametrize("set_up", SET_UPS)
def test_what_works_in_python_gets_full_marks(grader, tmp_path, set_up, seed):
    _, program = drawn(set_up, seed, PLACES)
    assert "right" in verdicts(program, tmp_path), program
    assert score(grader, program) == 100, program


@pytest.mark.parametrize("seed", ROUNDS)
@pytest.mark.parametrize("set_up", SET_UPS)
def test_a_replaced_draft_earns_no_marks_of_its_own(grader, tmp_path, set_up, seed):
    chance, program = drawn(set_up, seed, PLACES[:2])
    program = program._replace(draft=chance.choice([set_up, chance.choice(list(SET_UPS))]))
    assert "wrong" in verdicts(program, tmp_path), program
    assert score(grader, program) <= 70, program

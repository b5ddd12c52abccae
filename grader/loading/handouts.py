"""An exercise's statement, starter and solution, in the course's own names."""

import re
from pathlib import Path

import msgspec

from grader.model.course import Course, Exercise
from grader.model.errors import UsageError
from grader.model.text import Language, Text


def statement(exercise: Exercise, language: Language) -> str:
    return exercise.renamed(_translated(exercise, "statement", ".md", language))


def starter(exercise: Exercise, language: Language) -> str:
    return exercise.renamed(_translated(exercise, "starter", ".py", language))


def solution(course: Course, exercise: Exercise) -> str:
    if not course.config.show_solutions:
        raise UsageError(Text("This course does not show its solutions.", "本课程不公开参考答案。"))
    return solution_code(exercise)


def solution_code(exercise: Exercise) -> str:
    return exercise.renamed((exercise.reference_folder / "solution.py").read_text(encoding="utf-8-sig"))


def starter_notebook(exercise: Exercise, language: Language) -> str:
    """The statement, the starter, and a cell that checks it."""
    checking = f'import grader\n\ngrader.check(exercise="{exercise.id}", lang="{language}")'
    code: dict[str, object] = {"cell_type": "code", "execution_count": None, "outputs": []}
    cells: list[dict[str, object]] = [
        {"cell_type": "markdown", "source": statement(exercise, language)},
        {**code, "source": starter(exercise, language).rstrip()},
        {**code, "source": checking},
    ]
    notebook = {
        "cells": [{**cell, "metadata": {}} for cell in cells],
        "metadata": {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    return msgspec.json.format(msgspec.json.encode(notebook), indent=1).decode() + "\n"


def write_starter(exercise: Exercise, language: Language, folder: Path, as_notebook: bool = False) -> Path:
    path = folder / (re.sub(r"\W", "_", exercise.id) + (".ipynb" if as_notebook else ".py"))
    text = starter_notebook(exercise, language) if as_notebook else starter(exercise, language)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        exists = Text(
            "{path} is already there, and was left as it is. Move it first if you want a new one.",
            "{path} 已经存在，没有改动它。如果想重新开始，请先把它移走。",
        )
        raise UsageError(exists.format(path=path)) from None
    return path


def _translated(exercise: Exercise, stem: str, suffix: str, language: Language) -> str:
    """`stem.zh.md` if there is one for this language, else `stem.md`."""
    for path in (exercise.public_folder / f"{stem}.{language}{suffix}", exercise.public_folder / f"{stem}{suffix}"):
        if path.is_file():
            return path.read_text(encoding="utf-8-sig", errors="replace")
    raise UsageError(Text("{path} is missing.", "找不到 {path}。").format(path=path))

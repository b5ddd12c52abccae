"""The command line. A command imports what it needs when it runs, so that `--help` and `list` stay quick."""

import gc
import io
import sys

import click

from grader import __version__
from grader.cli import check, doctor, exercises, grade
from grader.cli.common import Program


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="grader")
def cli() -> None:
    """Grade NumPy homework. Students start with `grader list`; teachers with `grader grade --help`."""


for command in (exercises.list_exercises, exercises.show, exercises.start, check.check, grade.grade, doctor.doctor):
    cli.add_command(command)


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Imports make many objects and no garbage; collecting during them, or at exit, is wasted time.
    gc.set_threshold(50_000)
    try:
        cli(prog_name="grader")
    finally:
        gc.freeze()

"""`grade`."""

import sys
from pathlib import Path
from typing import Any

import click

from grader.cli import common

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The results folder. Reuse it to regrade.")
@common.exercise_option
@click.option("--assignment", metavar="NAME", help="One of the assignments in config.yaml.")
@click.option("--gradebook", type=_FILE, help="Your gradebook's export, CSV or xlsx. A copy is filled in.")
@click.option("--column", metavar="NAME", help="The gradebook's column to fill.")
@click.option("--out-of", type=click.FloatRange(0.01, 1e6), metavar="N", help="What that column is out of.")
@click.option("--student", metavar="ID", help="Replay one student, beside what they would see at home.")
@click.option("--file", "files", type=_FILE, multiple=True, help="With --student: replace what this answers.")
@common.seed_option
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Default: the CPUs that may be used.")
@click.option("--no-isolation", is_flag=True, help="Where students' code cannot be isolated, run it without asking.")
@common.config_option
@common.lang_option
def grade(jobs: int | None, config: Path | None, **asked: Any) -> None:
    """Grade a class. SOURCE is a platform's download, zipped or not, or a folder with a file or folder per student."""
    from grader.workers.cpus import usable_cpus
    from grader.workers.pool import Pool

    with Pool(jobs or usable_cpus(), "grader.classroom.grading.desk:Desk") as pool:
        # A first run is sure to need workers, so they import NumPy while we read the course and the download.
        if not (asked["out"] / "students").exists():
            pool.start()
        from grader.classroom.request import Request
        from grader.classroom.run import grade_class
        from grader.cli.class_terminal import Terminal, show

        request = Request(**asked, language=common.typed_language())
        course = common.open_course(config, (request.source,))
        run = grade_class(request, course, common.language(), pool, Terminal())
    show(run)
    sys.exit(common.GRADER_FAULT if run.has_faults else 0)

"""Prints a Markdown table of ratios. Each pair is run side by side, on this machine, now."""

import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from benchmarks import classes, commands, peers, references, sandbox
from benchmarks.timing import Row

_PARTS = ("class", "peers", "commands", "scale", "paths", "guards", "references", "fairness")
_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
@click.option(
    "--shared", type=_FOLDER, help="A folder with baseline/, corpus/ and tutorials/, for the rows that need them."
)
@click.option(
    "--peers", "environment", type=_FOLDER, help="A virtual environment with pedal, otter-grader, ipykernel, pytest."
)
@click.option("--batches", default=10, help="For `fairness`: how many times to grade all 2,304 right files.")
def main(parts: tuple[str, ...], shared: Path | None, environment: Path | None, batches: int) -> None:
    """Measure PARTS; by default, all but `fairness`. Run it with the Python that the grader is installed in."""
    seed = secrets.randbelow(10**6)  # A new class each time, so that nothing can be tuned to one.

    def rows(part: str, work: Path) -> Iterator[Row]:
        if part == "class" and shared:
            yield from classes.beside_pytest(work, shared / "baseline", shared / "corpus" / "kmeans", seed)
        elif part == "peers" and shared and environment:
            yield from peers.beside_peers(work, shared / "baseline", environment, seed)
        elif part == "references" and shared:
            yield from references.beside_tutorials(shared / "tutorials")
        elif part in ("class", "peers", "references"):
            click.echo(f"Left out {part}: see --shared and --peers.", err=True)
        else:
            yield from {
                "commands": commands.student_commands(work, seed),
                "scale": classes.at_scale(work, seed),
                "paths": commands.other_paths(work, seed),
                "guards": sandbox.cost_of_guards(seed),
                "fairness": sandbox.false_failures(batches, seed),
            }[part]

    click.echo("| path | measured | goal | times |\n|---|---|---|---|")
    for part in parts or _PARTS[:-1]:
        with tempfile.TemporaryDirectory() as work:
            for row in rows(part, Path(work)):
                click.echo(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()

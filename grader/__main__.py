"""The `grader` program."""

import os
import sys


def main() -> None:
    # `python -m` searches the working directory first, where a student's numpy.py would run unguarded.
    if sys.path and sys.path[0] in ("", os.getcwd()):
        del sys.path[0]
    # Our arrays are small: a pool of BLAS threads only slows the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from grader.cli import run

    run()


if __name__ == "__main__":
    main()

"""Classroom 50 runs this in a student's checkout. The course and the grader come from this file's own folder."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

bundle = Path(__file__).resolve().parent
with tempfile.TemporaryDirectory() as scratch:
    python = Path(scratch, "venv", "Scripts" if os.name == "nt" else "bin", "python")
    # Without -I, Python would import a student's venv.py, pip.py or numpy.py from the checkout.
    subprocess.run([sys.executable, "-I", "-m", "venv", python.parents[1]], cwd=scratch, check=True)
    subprocess.run([python, "-I", "-m", "pip", "install", "--quiet", bundle / "@wheel@"], cwd=scratch, check=True)
    subprocess.run([python, "-I", "-m", "grader.exporting.hosted.classroom50", bundle], check=True)

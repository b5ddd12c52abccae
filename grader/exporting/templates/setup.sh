#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
set -euo pipefail
umask 022

here=$(cd "$(dirname "$0")" && pwd)
for root in "$here" "${here%/*}" /autograder; do
  if [ -f "$root/source/gradescope.json" ]; then break; fi
done
cd /

# Students' code may run as `nobody`, who can read the system's Python.
python=${GRADER_PYTHON:-/usr/bin/python3}
if ! "$python" -I -c 'import ensurepip, venv' 2>/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv libseccomp2
fi
"$python" -I -m venv "$root/venv"
"$root/venv/bin/python" -I -m pip install --no-cache-dir "$root/source/@wheel@"

chmod o+x "$root"
chmod go= "$root/source"
GRADER_SANDBOX=${GRADER_SANDBOX:-unprivileged} OPENBLAS_NUM_THREADS=1 \
  "$root/venv/bin/python" -I -m grader.exporting.hosted.gradescope try "$root"

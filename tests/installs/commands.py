"""What the tests of installs share."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
_PYTHONS = os.environ.get("PYTHONS", sys.executable).split()
OLDEST, NEWEST = _PYTHONS[0], _PYTHONS[-1]


def run(*command, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done.stdout

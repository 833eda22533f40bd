"""Running a few lines in a new Python, perhaps on an edited copy of the package."""

import os
import subprocess
import sys


def start(code, folder=None, **env):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | env
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-uc", code], cwd=folder, env=environment, text=True, **pipes)


def printed(process):
    """The rest of its lines, once it has ended well."""
    with process:
        process.stdin.close()
        lines = process.stdout.read().splitlines()
    assert process.returncode == 0
    return lines


def python(code, folder=None, **env):
    return printed(start(code, folder, **env))


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")

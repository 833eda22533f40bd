"""The released code, as a baseline to measure against in the same run."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

RELEASE = "0213599"
CHECKOUT = Path(__file__).resolve().parent.parent


@contextmanager
def released() -> Iterator[Path]:
    """A temporary folder with the release's files. A Python started there with -c or -m imports that release."""
    with tempfile.TemporaryDirectory() as scratch:
        archive, folder = Path(scratch, "release.zip"), Path(scratch, "release")
        if subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=CHECKOUT).returncode:
            raise SystemExit(f"This needs a git clone whose history reaches back to {RELEASE}.")
        shutil.unpack_archive(archive, folder)
        subprocess.run([sys.executable, folder / "tools/catalogue_hook.py"], check=True)
        yield folder

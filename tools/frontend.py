"""Build the front end, or check it.

python -m tools.frontend           writes hatred_nb/frontend/built/
python -m tools.frontend --check    runs Biome, tsc and the unit tests, and fails if built/ is not fresh
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.frontend_types import declarations

ROOT = Path(__file__).resolve().parent.parent
FRONTEND = ROOT / "hatred_nb" / "frontend"
BUILT = FRONTEND / "built"
_ENTRIES = (
    "hosts/widget.js",
    "hosts/socket.js",
    "hosts/static.js",
    "static/worker.js",
    "static/service-worker.js",
    "static/static.css",
    "page.css",
    "stock.css",
)
_OLDEST_BROWSERS = "safari15,chrome111,firefox121"  # Safari 15 runs it, and is told that it is too old


def run(program: str, *arguments: object) -> None:
    found = shutil.which(program, path=ROOT / "node_modules" / ".bin") or shutil.which(program)
    if not found:
        sys.exit(f"{program} is missing. It comes with Node 20 or later, and `npm ci`.")
    if subprocess.run([found, *map(str, arguments)], cwd=ROOT, check=False).returncode:
        sys.exit(f"{program} found faults in the front end.")


def build(folder: Path) -> None:
    options = (
        "--bundle",
        "--minify",
        "--format=esm",
        "--charset=utf8",
        "--line-limit=200",
        "--log-level=warning",
    )
    places = (f"--outdir={folder}", "--entry-names=[name]", f"--target={_OLDEST_BROWSERS}")
    run("esbuild", *(FRONTEND / entry for entry in _ENTRIES), *options, *places)


def _contents(folder: Path) -> dict[str, str]:
    return {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}


def check() -> None:
    run("biome", "check", "--error-on-warnings")
    run("tsc")
    run("node", "--test", "--test-reporter=dot", *sorted((ROOT / "tests" / "frontend").glob("*.test.js")))
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
        if _contents(Path(folder)) != _contents(BUILT):
            sys.exit(
                "hatred_nb/frontend/built is older than its sources. Run `make frontend`, and commit it."
            )


if __name__ == "__main__":
    (FRONTEND / "protocol.d.ts").write_text(declarations(), encoding="utf-8")
    if sys.argv[1:] == ["--check"]:
        check()
    else:
        shutil.rmtree(BUILT, ignore_errors=True)
        build(BUILT)

"""JupyterLite on the static site: its size, the time to a first live table, and the simulator's speed there.

python -m benchmarks.lite [FOLDER]

The host compresses, and all its connections share 10 Mbit/s, with 20 ms for each request. The visitor opens the rules notebook
and chooses Run All at once.
"""

import sys
import tempfile
import time
from pathlib import Path

from hatred_nb.static.site import export_site
from tests.browser import harness, lite
from tests.browser.file_host import hosted

TIMED = """
import time
import hatred_nb as hn

for rules in ("hatred", "easy", "classic", "skipbo"):
    hn.simulate(rules, games=1000, progress=False)
    began = time.perf_counter()
    hn.simulate(rules, games=100_000, seed=1, progress=False)
    print(f"100,000 greedy games of {rules}: {time.perf_counter() - began:.2f} s")
"""


def measure(folder: Path) -> None:
    size = sum(file.stat().st_size for file in (folder / "lite").rglob("*") if file.is_file())
    print(f"lite/ takes {size / 1e6:.0f} MB")
    with (
        harness.chromium() as browser,
        hosted(folder, compresses=True, bits_a_second=1e7, latency=0.02, max_age=600) as host,
    ):
        page = browser.new_page(**harness.DESKTOP)
        page.set_default_timeout(lite.SLOW)
        for visit in ("first", "second"):
            began, sent = time.monotonic(), host.sent
            page.goto(f"{host.url}lite/lab/index.html?path=01-rules.ipynb")
            lite.notebook(page).get_by_role("heading", name="The rules, step by step").wait_for()
            readable = time.monotonic() - began
            lite.run_all(page)
            page.locator(harness.READY).first.wait_for(state="attached")
            print(
                f"{visit} visit: readable after {readable:.1f} s, a live table after {time.monotonic() - began:.1f} s, "
                f"{(host.sent - sent) / 1e6:.1f} MB sent",
                flush=True,
            )
            page.wait_for_timeout(8000)  # for the other cells
        print("In JupyterLite:", lite.add_cell(page, TIMED).locator(".jp-OutputArea").inner_text(), sep="\n")
    print("In native code:")
    exec(TIMED)


def main() -> None:
    if sys.argv[1:]:
        return measure(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as root:
        export_site(folder := Path(root, "class", "cards"), notebooks=True)
        return measure(folder)


if __name__ == "__main__":
    main()

"""How many loads of docs/publish-example.ipynb hang under stock Voilà, without and with our kernel client.

python -m benchmarks.voila_hang [LOADS]

The two servers take turns, so that both meet the same load on the machine. The hang needs a busy one.
"""

import sys
import urllib.request
from functools import partial
from pathlib import Path

import psutil

from tests.browser.harness import STOCK_VOILA, Server, voila_site

EXAMPLE = Path(__file__).parent.parent / "docs" / "publish-example.ipynb"
SETTING = "--MappingKernelManager.kernel_manager_class=hatred_nb.widgets.voila.KernelManager"
SILENT_SECONDS = 30  # several times what a whole load takes
# No heartbeat, so that a hung page falls silent, and no new kernel in place of one that is killed.
FLAGS = ("--VoilaConfiguration.http_keep_alive_timeout=3600", "--KernelManager.autorestart=False")


def hangs(server: Server) -> bool:
    try:
        with urllib.request.urlopen(server.url, timeout=SILENT_SECONDS) as response:
            assert b"widget-view" in response.read(), server.log()
    except TimeoutError:
        return True
    finally:
        for kernel in psutil.Process(server.process.pid).children():
            kernel.kill()
    return False


def main(loads: int) -> None:
    serve = partial(
        voila_site, EXAMPLE, *FLAGS, command=STOCK_VOILA, cwd=EXAMPLE.parent
    )  # which has no voila.json
    with serve() as stock, serve(SETTING) as mended:
        without = with_setting = 0
        for count in range(1, loads + 1):
            without += hangs(stock)
            with_setting += hangs(mended)
            print(
                f"{count} loads each: {without} hung without the setting, {with_setting} with it", flush=True
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 60)

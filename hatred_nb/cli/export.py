"""``hatred export``."""

import argparse
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from hatred_nb.i18n import msg


def add_commands(commands: Any) -> None:
    export = commands.add_parser(
        "export", help="write the site as static files, for any web host", allow_abbrev=False
    )
    export.add_argument(
        "folder", type=Path, metavar="DIR", help="a new or empty folder, or an earlier export"
    )
    export.add_argument(
        "--lessons", type=Path, metavar="FILE", help="a text, .py or .ipynb file with lessons of your own"
    )
    export.add_argument(
        "--pyodide",
        type=Path,
        metavar="PATH",
        help="Pyodide's npm package, packed or not, in place of a download",
    )
    export.add_argument(
        "--notebooks", action="store_true", help="add the notebooks, in JupyterLite, at lite/"
    )
    export.add_argument("--manual", type=Path, metavar="DIR", help="add this built manual, at manual/")
    export.add_argument("--live-url", metavar="URL", help="a served site for Statistics to link to")
    export.add_argument("--show", action="store_true", help="then open the site in a browser, until Ctrl-C")
    export.set_defaults(run=_export)


def _export(arguments: argparse.Namespace) -> None:
    from hatred_nb.static.site import export_site

    folder = arguments.folder.expanduser()
    size = export_site(
        folder,
        lessons=arguments.lessons,
        pyodide=arguments.pyodide and arguments.pyodide.expanduser(),
        live_url=arguments.live_url,
        notebooks=arguments.notebooks,
        manual=arguments.manual and arguments.manual.expanduser(),
        report=partial(print, flush=True),
    )
    print(
        msg(
            "The site is in {folder} ({size} MB). Put that folder on any web host.",
            folder=str(folder),
            size=round(size / 1e6),
        )
    )
    if arguments.show:
        _show(folder)


def _show(folder: Path) -> None:
    from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, format: str, *args: object) -> None:
            pass

    handler = partial(Quiet, directory=str(folder))
    try:
        # A fixed port, since the browser stores games by address.
        server = ThreadingHTTPServer(("127.0.0.1", 8867), handler)
    except OSError:
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    with server, suppress(KeyboardInterrupt):
        url = f"http://localhost:{server.server_port}/"
        print(msg("It is shown at {url} until you press Ctrl-C.", url=url), flush=True)
        webbrowser.open(url)
        server.serve_forever()

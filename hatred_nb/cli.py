"""The ``hatred`` command."""

import argparse
import sys
from collections.abc import Sequence

from hatred_nb import __version__
from hatred_nb.analysis.commands import add_commands
from hatred_nb.i18n import HatredError


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="hatred", description="Hatred and Malice, a patience for two.")
    parser.add_argument("--version", action="version", version=f"hatred-nb {__version__}")
    commands = parser.add_subparsers(title="commands", dest="command", required=True)

    play = commands.add_parser("play", help="open the card table in a browser", allow_abbrev=False)
    play.add_argument("--port", type=_port, default=8866, help="the port to listen on (default: %(default)s)")
    play.add_argument("--no-browser", action="store_true", help="only print the address")
    play.set_defaults(run=_play)

    add_commands(commands)

    arguments = parser.parse_args(argv)
    try:
        arguments.run(arguments)
    except HatredError as error:
        print(f"hatred: {error}", file=sys.stderr)
        return 1
    return 0


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def _play(arguments: argparse.Namespace) -> None:
    from hatred_nb.server.play import serve

    serve(arguments.port, not arguments.no_browser)

"""The ``hatred`` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from hatred_nb import __version__
from hatred_nb.cli import contest, course, export, statistics
from hatred_nb.i18n import HatredError, msg


def main(argv: Sequence[str] | None = None) -> int:
    _use_utf8_output()
    parser = argparse.ArgumentParser(prog="hatred", description="Hatred and Malice, a patience for two.")
    parser.add_argument("--version", action="version", version=f"hatred-nb {__version__}")
    commands = parser.add_subparsers(title="commands", dest="command", required=True)

    play = commands.add_parser("play", help="open the card table in a browser", allow_abbrev=False)
    play.add_argument("--port", type=_port, default=8866, help="the port to listen on (default: %(default)s)")
    play.add_argument("--no-browser", action="store_true", help="only print the address")
    play.add_argument("--host", default="localhost", help="0.0.0.0 lets in everyone on your network")
    play.add_argument(
        "--base-url", default="/", metavar="PATH", help="a prefix such as /cards/, behind a proxy"
    )
    play.add_argument(
        "--max-visitors",
        type=_count,
        default=300,
        metavar="N",
        help="how many front pages may be open at a time (default: %(default)s)",
    )
    play.add_argument(
        "--lessons", type=Path, metavar="FILE", help="a text, .py or .ipynb file with lessons of your own"
    )
    play.add_argument("--class", dest="title", metavar="NAME", help="make or resume the class of this name")
    play.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help="where shared tables and classes are kept (default: your data folder)",
    )
    play.add_argument(
        "--public-url", metavar="URL", help="the address for invitations, behind a proxy or a tunnel"
    )
    play.set_defaults(run=_play)

    voila = commands.add_parser(
        "voila", help="open the same site under Voilà, which gets any further arguments", add_help=False
    )
    voila.set_defaults(run=_voila)

    lab = commands.add_parser(
        "lab", help="copy the notebooks to a folder and open JupyterLab", allow_abbrev=False
    )
    lab.add_argument(
        "folder", type=Path, nargs="?", default=Path("hatred-notebooks"), help="default: %(default)s"
    )
    lab.add_argument("--port", type=_port, help="the port to listen on (default: 8888, or the next free one)")
    lab.add_argument("--no-browser", action="store_true", help="only print the address")
    lab.set_defaults(run=_lab)
    statistics.add_commands(commands)
    contest.add_commands(commands)
    course.add_commands(commands)
    export.add_commands(commands)

    arguments, others = parser.parse_known_args(argv)
    if others and arguments.command != "voila":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    arguments.for_voila = others
    try:
        arguments.run(arguments)
    except HatredError as error:
        print(f"hatred: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(msg("Interrupted before there was a result."), file=sys.stderr)
        return 130
    return 0


def _use_utf8_output() -> None:
    """Writes UTF-8 to files and pipes, since Windows would use a code page that may lack a pupil's name."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10_000:
        raise argparse.ArgumentTypeError(f"give a number from 1 to 10000, not {text!r}")
    return int(text)


def _play(arguments: argparse.Namespace) -> None:
    from hatred_nb.server.play import serve

    serve(
        arguments.port,
        not arguments.no_browser,
        host=arguments.host,
        base_url=arguments.base_url,
        max_visitors=arguments.max_visitors,
        lessons=arguments.lessons,
        data=arguments.data,
        class_title=arguments.title,
        public_url=arguments.public_url,
    )


def _voila(arguments: argparse.Namespace) -> None:
    from hatred_nb.server.jupyter_apps import open_voila

    open_voila(arguments.for_voila)


def _lab(arguments: argparse.Namespace) -> None:
    from hatred_nb.server.jupyter_apps import open_lab

    open_lab(arguments.folder, arguments.port, not arguments.no_browser)

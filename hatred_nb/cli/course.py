"""``hatred course`` and ``hatred mark``."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from hatred_nb.cli.outcomes import add_gradebook_options
from hatred_nb.i18n import LANGUAGES, HatredError, msg, quoted, say, set_language

_NEEDS_NBGRADER = msg("To release and mark the assignments you also need nbgrader: pip install nbgrader")


def add_commands(commands: Any) -> None:
    course = commands.add_parser(
        "course", help="write the three-week unit as an nbgrader course", allow_abbrev=False
    )
    course.add_argument("folder", type=Path, metavar="DIR", help="no file that is in it is ever written over")
    course.add_argument("--lang", choices=list(LANGUAGES), default="en", help="default: %(default)s")
    course.set_defaults(run=_course)

    mark = commands.add_parser("mark", help="mark an assignment, in a course's folder", allow_abbrev=False)
    mark.add_argument("week", metavar="WEEK", help="such as week1")
    mark.add_argument(
        "download",
        type=Path,
        nargs="?",
        metavar="DOWNLOAD",
        help="a zip or a folder, as from Moodle or Canvas (default: mark again what was collected before)",
    )
    add_gradebook_options(mark)
    mark.add_argument(
        "--lang",
        choices=list(LANGUAGES),
        default="en",
        help="the language of the summary and of marks/WEEK.csv",
    )
    mark.set_defaults(run=_mark)


def _course(arguments: argparse.Namespace) -> None:
    from hatred_nb.grading.course.folder import GUIDE, write_course

    set_language(arguments.lang)
    folder = arguments.folder.expanduser().absolute()
    for name in write_course(folder, arguments.lang):
        print(msg("{name} is kept as it is. To get a fresh one, move it away and run this again.", name=name))
    print(msg("The course is in {folder}. Begin with {guide}.", folder=str(folder), guide=GUIDE))
    if not find_spec("nbgrader"):
        print(_NEEDS_NBGRADER)


def _mark(arguments: argparse.Namespace) -> None:
    set_language(arguments.lang)
    if not find_spec("nbgrader"):
        raise HatredError(_NEEDS_NBGRADER)
    try:
        from hatred_nb.grading.course.marking import Assignment

        download = arguments.download and arguments.download.expanduser().absolute()
        for line in Assignment(arguments.week).mark(download, arguments.worksheet, arguments.title):
            print(say(line), flush=True)
    except OSError as error:
        raise HatredError(msg("Marking failed. {cause}", cause=quoted(error, 300))) from error
    except KeyboardInterrupt:
        print(say(msg("Interrupted before there was a result.")), file=sys.stderr)
        raise SystemExit(130) from None

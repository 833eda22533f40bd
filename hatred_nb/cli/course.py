"""``hatred course``."""

import argparse
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from hatred_nb.i18n import LANGUAGES, msg, set_language


def add_commands(commands: Any) -> None:
    course = commands.add_parser(
        "course", help="write the three-week unit as an nbgrader course", allow_abbrev=False
    )
    course.add_argument("folder", type=Path, metavar="DIR", help="no file that is in it is ever written over")
    course.add_argument("--lang", choices=list(LANGUAGES), default="en", help="default: %(default)s")
    course.set_defaults(run=_course)


def _course(arguments: argparse.Namespace) -> None:
    from hatred_nb.course.folder import GUIDE, write_course

    set_language(arguments.lang)
    folder = arguments.folder.expanduser().absolute()
    for name in write_course(folder, arguments.lang):
        print(msg("{name} is kept as it is. To get a fresh one, move it away and run this again.", name=name))
    print(msg("The course is in {folder}. Begin with {guide}.", folder=str(folder), guide=GUIDE))
    if not find_spec("nbgrader"):
        print(msg("To release and mark the assignments you also need nbgrader: pip install nbgrader"))

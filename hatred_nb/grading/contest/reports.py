"""Writes the contest's HTML reports. A report replaces an earlier report's files, and nothing else."""

import os
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import jinja2

from hatred_nb.engine.game import Game
from hatred_nb.engine.picture import view_svg
from hatred_nb.grading.contest.entrants import Entrant, FileNote
from hatred_nb.i18n import HatredError, Phrase, msg, quoted, say
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.stats.results import notes_on
from hatred_nb.stats.standings import Tournament
from hatred_nb.usercode.folders import REPORT_MARK, is_system_file

_ENTRANTS = "entrants"
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


def render(template: str, lang: str, **values: Any) -> str:
    return _templates(lang).get_template(template).render(values)


@cache
def _templates(lang: str) -> jinja2.Environment:
    def picture(game: Game) -> str:
        return (
            "data:image/svg+xml;base64,"
            + b64encode(view_svg(game.view(game.to_move), lang).encode()).decode()
        )

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: say(value, lang) if isinstance(value, Phrase) else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(lang=lang, msg=msg, Numeral=Numeral, notes_on=notes_on, legal_moves=legal_moves)
    templates.filters.update(picture=picture, shell_word=_shell_word)
    return templates


def legal_moves(game: Game) -> Phrase:
    return msg("Legal moves: {moves}", moves=quoted(", ".join(map(str, game.legal_moves)), 300))


def _shell_word(name: str) -> str:
    """Returns the name, quoted if needed and with unsafe characters replaced by ``?``, for pasting into any shell."""
    return name if re.fullmatch(r"\w[\w.-]*", name) else '"' + re.sub(r'["$`\\!%]', "?", name) + '"'


def check_folder(folder: Path) -> None:
    """Raises if the report could not be written there. It is called before the contest is played."""
    try:
        nearest = next(each for each in (folder.absolute(), *folder.absolute().parents) if each.exists())
        is_usable = nearest.is_dir() and os.access(nearest, os.W_OK)
        if is_usable and folder.exists() and not (folder / REPORT_MARK).exists():
            is_usable = all(is_system_file(each.name) for each in folder.iterdir())
    except (OSError, ValueError):
        is_usable = False
    if not is_usable:
        raise HatredError(
            msg(
                "The report cannot go in “{path}”. Name a new or empty folder that you may write to, or an earlier report's.",
                path=quoted(folder, 200),
            )
        )


def write_report(
    folder: Path, standings: Tournament, entrants: Sequence[Entrant], files: Sequence[FileNote], lang: str
) -> Path:
    check_folder(folder)
    stems = dict(zip([each.name for each in entrants], _file_stems(entrants), strict=True))
    order = {name: row for row, name in enumerate(standings.ranking, 1)}
    rows = {
        name: [order[each] for each in (name, *close)] for name, close in standings.too_close.items() if close
    }
    values = {
        "standings": standings,
        "places": standings._places(),
        "level": {name: f"{min(some)}–{max(some)}" for name, some in rows.items()},
        "links": {name: f"{_ENTRANTS}/{stem}.html" for name, stem in stems.items()},
        "entrants": entrants,
        "files": files,
    }
    texts = {name: render(name, lang, **values) for name in ("index.html", "details.html")}
    for entrant in entrants:
        saved = f"{stems[entrant.name]}.hatred"
        texts[f"{_ENTRANTS}/{stems[entrant.name]}.html"] = render(
            "entrant.html", lang, entrant=entrant, saved=saved, **values
        )
        if entrant.fault and entrant.fault.game:
            texts[f"{_ENTRANTS}/{saved}"] = entrant.fault.game.to_text()
    try:
        _replace_files(folder, texts)
    except OSError as error:
        raise HatredError(msg("Writing the report failed. {cause}", cause=quoted(error, 300))) from error
    return folder / "index.html"


def _replace_files(folder: Path, texts: dict[str, str]) -> None:
    """Writes a report's files in place of the earlier report's, which the REPORT_MARK file lists."""
    mark = folder / REPORT_MARK
    (folder / _ENTRANTS).mkdir(parents=True, exist_ok=True)
    earlier = mark.read_text("utf-8", errors="replace").splitlines() if mark.exists() else []
    found = {
        path.relative_to(folder).as_posix() for path in (*folder.iterdir(), *(folder / _ENTRANTS).iterdir())
    }
    ours = found.intersection(earlier)
    if any(name.endswith(".html") for name in ours - texts.keys()):
        _set_aside(folder, ours)
    for name in ours:
        (folder / name).unlink(missing_ok=True)
    mark.write_text("\n".join(texts), "utf-8")
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")


def _set_aside(folder: Path, names: set[str]) -> None:
    """Moves an earlier report away if it has other entrants, as when a late hand-in is marked alone."""
    aside = next(path for number in count(1) if not (path := folder / f"earlier-{number}").exists())
    (aside / _ENTRANTS).mkdir(parents=True)
    for name in (*names, REPORT_MARK):
        (folder / name).replace(aside / name)


def _file_stems(entrants: Sequence[Entrant]) -> list[str]:
    """Returns a file stem for each entrant. Every system allows them, and they differ even if case is ignored."""
    stems: dict[str, str] = {}
    for entrant in entrants:
        stem = base = re.sub(r"\W+", "-", entrant.name).strip("-")[:50] or "bot"
        number = 1
        while stem.casefold() in stems or _WINDOWS_DEVICES.fullmatch(stem):
            number += 1
            stem = f"{base}-{number}"
        stems[stem.casefold()] = stem
    return list(stems.values())

"""A report on disk. It replaces an earlier report's files, and never anything else."""

import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from hatred_nb.contest.inventory import Item
from hatred_nb.contest.reports.dossier import Dossier
from hatred_nb.contest.reports.pages import Pages
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.stats.standings import Tournament
from hatred_nb.usercode.folders import REPORT_MARK, is_litter

_ENTRANTS = "entrants"
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


def check_folder(folder: Path) -> None:
    """So that a contest is not held for a report that cannot be written."""
    try:
        nearest = next(each for each in (folder.absolute(), *folder.absolute().parents) if each.exists())
        is_usable = nearest.is_dir() and os.access(nearest, os.W_OK)
        if is_usable and folder.exists() and not (folder / REPORT_MARK).exists():
            is_usable = all(is_litter(each.name) for each in folder.iterdir())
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
    folder: Path, standings: Tournament, dossiers: Sequence[Dossier], items: Sequence[Item], lang: str
) -> Path:
    check_folder(folder)
    stems = dict(zip([each.name for each in dossiers], _file_stems(dossiers), strict=True))
    pages = Pages(standings, {name: f"{_ENTRANTS}/{stem}.html" for name, stem in stems.items()}, lang)
    texts = {"index.html": pages.standings(dossiers), "details.html": pages.details(dossiers, items)}
    for dossier in dossiers:
        stem = stems[dossier.name]
        texts[f"{_ENTRANTS}/{stem}.html"] = pages.entrant(dossier, f"{stem}.hatred")
        if dossier.fault and dossier.fault.game:
            texts[f"{_ENTRANTS}/{stem}.hatred"] = dossier.fault.game.to_text()
    try:
        _replace_files(folder, texts)
    except OSError as error:
        raise HatredError(msg("Writing the report failed. {cause}", cause=quoted(error, 300))) from error
    return folder / "index.html"


def _replace_files(folder: Path, texts: dict[str, str]) -> None:
    """The mark lists the report's files."""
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
    """A report on other entrants is no new version of this one, as when a late hand-in is marked alone."""
    aside = next(path for number in count(1) if not (path := folder / f"earlier-{number}").exists())
    (aside / _ENTRANTS).mkdir(parents=True)
    for name in (*names, REPORT_MARK):
        (folder / name).replace(aside / name)


def _file_stems(dossiers: Sequence[Dossier]) -> list[str]:
    """Names that every system allows, and that differ even where case is ignored."""
    stems: dict[str, str] = {}
    for dossier in dossiers:
        stem = base = re.sub(r"\W+", "-", dossier.name).strip("-")[:50] or "bot"
        number = 1
        while stem.casefold() in stems or _WINDOWS_DEVICES.fullmatch(stem):
            number += 1
            stem = f"{base}-{number}"
        stems[stem.casefold()] = stem
    return list(stems.values())

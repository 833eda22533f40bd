"""Writes a site into a folder. Other files there are left alone, and a failure leaves the last site intact."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from hatred_nb.i18n import HatredError, msg
from hatred_nb.static.worker import LITE, MANUAL

FILE_LIST = ".hatred-export.json"  # the file that lists what the export wrote
ASSETS = "files"  # the folder of files named by their hash, so that a new one never replaces an old one
NO_JEKYLL = ".nojekyll"  # without this file, GitHub Pages would process the folder with Jekyll
# A folder counts as empty if it has only these and hidden files, such as .git.
_STILL_EMPTY = {"CNAME", "Thumbs.db", "desktop.ini"}
_DRAFT = ".unfinished"


def exported_files(folder: Path) -> set[str]:
    """Returns the files that an earlier export wrote there. Raises unless the folder is new, empty or an export."""
    try:
        names = {path.name for path in folder.iterdir()} - _STILL_EMPTY
        if FILE_LIST not in names and all(name.startswith(".") for name in names):
            return set()
        listed = json.loads((folder / FILE_LIST).read_bytes())["files"]
        return {name for name in listed if _is_plain(name)}
    except FileNotFoundError:
        if not folder.exists():
            return set()
    except NotADirectoryError:
        raise HatredError(msg("{path} is a file. Name a new or empty folder.", path=str(folder))) from None
    except OSError as error:
        raise _unwritable(folder, error) from error
    except (ValueError, KeyError, TypeError):
        pass
    raise HatredError(
        msg(
            "{path} was not made by this command, and is left alone. Name a new or empty folder.",
            path=str(folder),
        )
    )


def _is_plain(name: object) -> bool:
    """Returns whether an export could have written this path."""
    *folders, last = name.split("/") if isinstance(name, str) else [""]
    are_plain = all(part not in ("", ".", "..") and not set(part) & set("\\:") for part in (*folders, last))
    return are_plain and (folders in ([], [ASSETS]) or folders[0] in (LITE, MANUAL))


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes the site's files under temporary names and then renames them, the page and its service worker last."""
    owned = exported_files(folder)
    if NO_JEKYLL not in owned and (folder / NO_JEKYLL).exists():  # the user's own .nojekyll does the same job
        files = {name: content for name, content in files.items() if name != NO_JEKYLL}
    for name in sorted(files.keys() - owned):
        if (folder / name).exists():
            raise HatredError(
                msg("{path} is not ours, and the site needs its name. Move it away.", path=str(folder / name))
            )
    drafts = {
        name: folder / (name + _DRAFT) for name in sorted(files, key=("index.html", "sw.js").__contains__)
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _write_file_list(folder, owned | files.keys() | {name + _DRAFT for name in files})
        for name, draft in drafts.items():
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files[name])
        for name, draft in drafts.items():
            draft.replace(folder / name)
        for name in owned - files.keys():
            (folder / name).unlink(missing_ok=True)
            with suppress(OSError):  # it stops at the first folder that is not empty
                os.removedirs((folder / name).parent)
        _write_file_list(folder, set(files))
    except OSError as error:
        raise _unwritable(folder, error) from error
    finally:
        for draft in (*drafts.values(), folder / (FILE_LIST + _DRAFT)):
            with suppress(OSError):
                draft.unlink()


def _write_file_list(folder: Path, names: set[str]) -> None:
    draft = folder / (FILE_LIST + _DRAFT)
    draft.write_text(json.dumps({"files": sorted(names)}, indent=1), encoding="utf-8")
    draft.replace(folder / FILE_LIST)


def _unwritable(folder: Path, error: OSError) -> HatredError:
    return HatredError(
        msg(
            "The site cannot be written to {path}: {cause}",
            path=str(folder),
            cause=error.strerror or str(error),
        )
    )

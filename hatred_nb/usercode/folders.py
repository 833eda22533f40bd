"""Lists the files of a folder or a zip, opening nested zips and skipping system files.

A zip's members are written under numbers, so no name in it can lead outside the scratch folder.
"""

import os
import re
import stat
import struct
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from shutil import copyfile, copyfileobj
from typing import NamedTuple

from hatred_nb.i18n import HatredError, Phrase, msg, quoted
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.usercode.loading import is_code

MB = 1_000_000
MAX_FILES = 10_000
MAX_UNPACKED = 500 * MB
MAX_FILE_BYTES = 100 * MB
REPORT_MARK = ".hatred-report"

LITTER = msg("It is hidden, or was left by the system, an editor or Jupyter.")
OUTSIDE = msg("Its name leads outside the zip file.")

_LITTER = re.compile(
    r"\.(?!\.?$).*|__MACOSX|__pycache__|site-packages|node_modules|Thumbs\.db|desktop\.ini|.*\.pyc|.*~|~\$.*",
    re.IGNORECASE | re.DOTALL,
)
_CODE_PAGES = ("cp866", "cp1251", "cp850", "cp1252")
_RUSSIAN = re.compile("[А-ЯЁ]+|(?:[А-ЯЁ]?[а-яё])+")
_LATIN = re.compile("(?=.*[A-Za-z])(?:[A-ZÀ-ÖØ-Þ]+|(?:[A-ZÀ-ÖØ-Þ]?[a-zß-öø-ÿ])+)")
_DEEPEST_ZIP = 3
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, struct.error)


class File(NamedTuple):
    """A listed file. It has a ``path`` on disk, or else a ``refusal`` that says why it cannot be used."""

    name: PurePosixPath  # relative to the top folder; a nested zip counts as a folder
    path: Path | None
    refusal: Phrase | None = None


def files_of(path: Path, scratch: Path) -> list[File]:
    lister = _Lister(scratch)
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, this never raises)
        return lister.folder(path)
    if not os.path.isfile(path):  # noqa: PTH113
        raise _not_readable(path)
    try:
        return lister.zip(path, PurePosixPath(), MAX_UNPACKED, MAX_FILES)
    except zipfile.BadZipFile:
        raise _not_readable(path) from None
    except HatredError:
        raise
    except _DAMAGE as error:
        raise HatredError(
            msg("Cannot read {file}. {cause}", file=quoted(path, 200), cause=quoted(error, 200))
        ) from error


def files_beside(path: Path) -> dict[PurePosixPath, Path]:
    """Returns the file and those near it. Its folder may be a whole desktop, so their number and size are limited."""
    found = {PurePosixPath(name_on_disk(path.name)): path}
    folders, room = [path.parent], MAX_FILE_BYTES
    for folder in folders:
        with suppress(OSError):
            entries = [each for each in folder.iterdir() if not is_system_file(each.name)]
            if folder / "pyvenv.cfg" in entries:
                continue
            folders += [each for each in entries if each.is_dir()][: MAX_FILES // 100 - len(folders)]
            for size, each in sorted((each.stat().st_size, each) for each in entries if each.is_file()):
                if size <= room and len(found) < MAX_FILES // 10:
                    room -= size
                    found[PurePosixPath(name_on_disk(each.relative_to(path.parent).as_posix()))] = each
    return found


def copy_files(files: Mapping[PurePosixPath, Path], folder: Path) -> None:
    """Copies files into a folder. It skips names that the system refuses, or that lead outside, as C:x does on
    Windows.
    """
    for name, path in files.items():
        if (target := folder / name).is_relative_to(folder) and ".." not in target.relative_to(folder).parts:
            with suppress(OSError):
                target.parent.mkdir(parents=True, exist_ok=True)
                copyfile(path, target)


def _not_readable(path: Path) -> HatredError:
    return HatredError(
        msg("“{path}” is not a folder or a zip file that can be read.", path=quoted(path, 200))
    )


def is_system_file(name: str) -> bool:
    return bool(_LITTER.fullmatch(name))


def name_on_disk(name: str) -> str:
    """Returns a file name as normal Unicode. macOS stores й as two characters, and an old zip leaves names in a
    code page.
    """
    if re.search("[\udc80-\udcff]", name):
        name = _file_name(os.fsencode(name))
    return unicodedata.normalize("NFC", name)


def _file_name(raw: bytes) -> str:
    """Decodes a file name of unknown encoding, as UTF-8 or else in the likeliest Windows code page."""
    with suppress(UnicodeError):
        return raw.decode()
    return max((raw.decode(page, errors="replace") for page in _CODE_PAGES), key=_word_score)


def _word_score(text: str) -> int:
    """Returns the total length of the words that look Russian, or Latin with at least one unaccented letter."""
    words = re.findall(r"[^\x00-@\[-`{-\x7f]+", text)
    return sum(len(word) for word in words if _RUSSIAN.fullmatch(word) or _LATIN.fullmatch(word))


class _Lister:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._files = self._unpacked = self._depth = 0

    def folder(self, top: Path) -> list[File]:
        try:
            return list(self._walk(top, PurePosixPath(), {top.resolve()}))
        except OSError:
            raise _not_readable(top) from None

    def _walk(self, folder: Path, inside: PurePosixPath, above: set[Path]) -> Iterator[File]:
        for path in sorted(folder.iterdir(), key=lambda path: path.name):
            name = inside / name_on_disk(path.name)
            self._files += 1
            if self._files > MAX_FILES:
                raise HatredError(_too_many(MAX_FILES))
            try:
                if is_system_file(path.name) or (path / "pyvenv.cfg").exists():
                    yield File(name, None, LITTER)
                elif (path / REPORT_MARK).exists():
                    yield File(name, None, msg("It is the report of an earlier contest."))
                elif path.is_dir() and path.resolve() not in above:
                    yield from self._walk(path, name, above | {path.resolve()})
                elif not path.is_file():
                    yield File(name, None, _not_a_file())
                elif path.stat().st_size > MAX_FILE_BYTES:
                    yield File(name, None, _too_large())
                else:
                    yield from self._expand_zip(File(name, path))
            except OSError as error:
                yield File(name, None, _unreadable(error))

    def _expand_zip(self, file: File) -> list[File]:
        """Returns the files in a nested zip, or the file itself if it is not a zip with code in it.

        A damaged zip is returned with a refusal, so that the other students' files are still read.
        """
        if file.name.suffix.lower() != ".zip" or not file.path or self._depth >= _DEEPEST_ZIP:
            return [file]
        most_bytes = min(MAX_FILE_BYTES, MAX_UNPACKED - self._unpacked)
        try:
            with zipfile.ZipFile(file.path) as archive:
                if not any(is_code(name) or name.lower().endswith(".zip") for name in archive.namelist()):
                    return [file]
            return self.zip(file.path, file.name, most_bytes, min(MAX_FILES // 10, MAX_FILES - self._files))
        except HatredError as error:
            return [File(file.name, None, error)]
        except _DAMAGE as error:
            return [File(file.name, None, _unreadable(error))]

    def zip(self, path: Path, inside: PurePosixPath, most_bytes: int, most_files: int) -> list[File]:
        with zipfile.ZipFile(path) as archive:
            wanted, refused = _sorted_out(archive, inside)
            # Zipfile never unpacks more than the declared size.
            size = sum(member.file_size for member in wanted.values())
            if len(wanted) + len(refused) > most_files:
                raise HatredError(_too_many(most_files))
            if size > most_bytes:
                raise HatredError(msg("The zip file unpacks to more than {most} MB.", most=most_bytes // MB))
            self._unpacked += size
            self._files += len(wanted)
            self._depth += 1
            try:
                unpacked = [self._unpack(archive, member, name) for name, member in wanted.items()]
                files = [each for file in unpacked for each in self._expand_zip(file)]
            finally:
                self._depth -= 1
        return sorted([*files, *refused], key=lambda file: file.name.parts)

    def _unpack(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: PurePosixPath) -> File:
        try:
            with (
                archive.open(member) as packed,
                tempfile.NamedTemporaryFile(dir=self._scratch, delete=False) as copy,
            ):
                copyfileobj(packed, copy)
        except _DAMAGE as error:
            return File(name, None, _unreadable(error))
        return File(name, Path(copy.name))


def _sorted_out(
    archive: zipfile.ZipFile, inside: PurePosixPath
) -> tuple[dict[PurePosixPath, zipfile.ZipInfo], list[File]]:
    wanted: dict[PurePosixPath, zipfile.ZipInfo] = {}
    refused: dict[PurePosixPath, Phrase] = {}
    names = [(_member_name(member), member) for member in archive.infolist()]
    environments = {PurePosixPath(text).parent for text, _ in names if text.endswith("/pyvenv.cfg")}
    for text, member in names:
        name = PurePosixPath(text)
        if text.endswith("/") or not name.parts:
            continue
        litter = [each for each in (name, *name.parents) if is_system_file(each.name) or each in environments]
        if name.is_absolute() or ".." in name.parts or re.match("[A-Za-z]:/", text):
            refused[inside / text.replace("/", "\\")] = OUTSIDE
        elif litter:
            refused[inside / litter[-1]] = LITTER
        elif reason := _refusal(member):
            refused[inside / name] = reason
        else:
            wanted[inside / name] = member
    return wanted, [File(name, None, reason) for name, reason in refused.items()]


def _refusal(member: zipfile.ZipInfo) -> Phrase | None:
    if member.flag_bits & 1:
        return msg("It is locked with a password.")
    if stat.S_ISLNK(member.external_attr >> 16):
        return _not_a_file()
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # The other methods can fill the memory from a few bytes, whatever size the zip declares.
        return msg("It is packed by an unusual method. Unpack the zip file yourself.")
    return _too_large() if member.file_size > MAX_FILE_BYTES else None


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename if member.flag_bits & 0x800 else _file_name(member.orig_filename.encode("cp437"))
    extra = member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack("<HH", extra[:4])
        if kind == 0x7075:  # this extra field has the name in UTF-8, after a version and a checksum
            name = extra[9 : 4 + size].decode(errors="replace") or name
        extra = extra[4 + size :]
    return unicodedata.normalize("NFC", name.replace("\\", "/").replace("\0", ""))


def _too_many(most: int) -> Phrase:
    return msg("The folder or zip file holds more than {most} files.", most=Numeral(most))


def _too_large() -> Phrase:
    return msg("It is larger than {most} MB.", most=MAX_FILE_BYTES // MB)


def _not_a_file() -> Phrase:
    return msg("It is a link or a device, and not a file.")


def _unreadable(error: BaseException) -> Phrase:
    return msg("It cannot be read. {cause}", cause=quoted(getattr(error, "strerror", None) or error, 200))

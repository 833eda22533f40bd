"""What a bot has to itself even in a shared process: its folder, its helpers and its ``random`` module."""

import builtins
import io
import os
import random
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from hatred_nb.usercode.modules import put_on_path

_open = builtins.open
_LARGEST_TEXT = 20_000_000


class Address(NamedTuple):
    """Where a bot's files have been copied to."""

    root: Path
    entry: Path
    original: Path | None  # the folder that the entry was copied from
    is_flat: bool  # then other entrants' files lie beside it, and must hide no installed package


class Chance(random.Random):
    """Behind ``random.choice`` and the like. Until the bot seeds it, it follows from the game, as ``rng`` does."""

    pending: random.Random | None = None  # the rng of this move
    _is_seeded = False

    def __init__(self) -> None:
        super().seed(0)

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._is_seeded = a is not None
        super().seed(a, version)

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._is_seeded = True
        super().setstate(state)

    def _catch_up(self) -> None:
        if self.pending and not self._is_seeded:
            super().seed(repr(self.pending.getstate()))
        self.pending = None

    def random(self) -> float:
        if self.pending:
            self._catch_up()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        if self.pending:
            self._catch_up()
        return super().getrandbits(k)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        self._catch_up()  # or it might answer with a number that it kept from the last move
        return super().gauss(mu, sigma)


class Home:
    def __init__(self, address: Address | None, folder: str, path: list[str]) -> None:
        self.address, self.chance = address, Chance()
        self._folder, self._path = str(address.entry.parent) if address else folder, path.copy()
        self._modules = {"random": _random_module(self.chance), "__main__": _MAIN}
        self._known: set[str] = set()
        self._count = 0
        self.enter()
        self._known = set(sys.modules)
        if address and address.is_flat:
            sys.path.append(self._folder)
        elif address:
            for above in address.entry.parents:  # its author may have run it from any of them
                if above.is_relative_to(address.root):
                    put_on_path(above)

    def enter(self) -> None:
        sys.modules.update(self._modules)
        sys.path = self._path
        os.chdir(self._folder)
        self._count = len(sys.modules)

    def leave(self) -> None:
        self._folder, self._path = os.getcwd(), sys.path  # noqa: PTH109 (this runs at every turn)
        if len(sys.modules) != self._count:
            self._claim_new_modules()
        for name in self._modules:
            self._modules[name] = sys.modules.pop(name)

    def _claim_new_modules(self) -> None:
        for name in sys.modules.keys() - self._known:
            self._known.add(name)
            inside = getattr(module := sys.modules[name], "__dict__", {})
            places = [inside.get("__file__")] if inside.get("__file__") else inside.get("__path__", ())
            if self.address and any(
                Path(str(place)).absolute().is_relative_to(self.address.root) for place in places
            ):
                self._modules[name] = module


_MAIN = sys.modules["__main__"]


def _random_module(chance: Chance) -> ModuleType:
    module, shared = ModuleType("random"), vars(random)["_inst"]
    for name, value in vars(random).items():
        vars(module)[name] = getattr(chance, name) if getattr(value, "__self__", None) is shared else value
    return module


class Opener:
    """Python's ``open``, as it would have worked on the author's machine. It notes what is written elsewhere."""

    def __init__(self, ledger: Path, work: Path, start: str) -> None:
        self._ledger, self._work, self._start = ledger, work, start
        self._noted: set[Path] = set()
        self.address: Address | None = None

    def install(self) -> None:
        vars(builtins)["open"] = vars(io)["open"] = self.open

    def open(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        *more: Any,
        **options: Any,
    ) -> Any:
        if isinstance(file, str | os.PathLike) and isinstance(mode, str):
            if set(mode) & set("wax+"):
                self._note(Path(os.fsdecode(file)).absolute())
            elif self.address:
                file = self._found(file, self.address)
                if (
                    "b" not in mode
                    and encoding in (None, "utf-8")
                    and errors is None
                    and _is_windows_text(file, self.address)
                ):
                    encoding = "cp1251"
        return _open(file, mode, buffering, encoding, errors, *more, **options)

    def _note(self, path: Path) -> None:
        if path not in self._noted and not Path(os.path.normpath(path)).is_relative_to(self._work):
            self._noted.add(path)
            with _open(self._ledger, "ab") as ledger:
                ledger.write(os.fsencode(path) + b"\0")

    def _found(self, file: Any, address: Address) -> Any:
        """A missing file is sought where the contest was started, by the original, and by its last name alone."""
        text = os.fsdecode(file)
        with suppress(OSError, ValueError):
            if not Path(text).exists():
                places = [Path(self._start, text)]
                if address.original:
                    places.append(address.original / os.path.relpath(text, address.entry.parent))
                name = text.replace("\\", "/").rpartition("/")[2].casefold()
                for top, _, names in os.walk(address.root):
                    places += [Path(top, each) for each in sorted(names) if each.casefold() == name]
                return next((place for place in places if place.is_file()), file)
        return file


def _is_windows_text(file: Any, address: Address) -> bool:
    with suppress(OSError, ValueError):
        path = Path(os.fsdecode(file)).absolute()
        if path.is_relative_to(address.root) and 0 < path.stat().st_size < _LARGEST_TEXT:
            with _open(path, "rb") as data:
                try:
                    data.read().decode()
                except UnicodeError:
                    return True
    return False

"""What differs when the package runs in JupyterLite's kernel, which has no numba and no processes."""

import importlib
import io
import os
import site
import sys
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder
from itertools import combinations
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn
from urllib.parse import urljoin
from zipfile import ZipFile

from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import HatredError, msg, say
from hatred_nb.static.wasm_kernels import use_webassembly

if TYPE_CHECKING:
    from hatred_nb.stats.standings import Tournament

# The libraries that only some of our functions import. A first table need not wait for them.
_LOADED_WHEN_NEEDED = {"numpy", "joblib", "tqdm", "pandas", "matplotlib", "gymnasium", "pettingzoo"}


def prepare() -> None:
    use_webassembly()
    sys.meta_path.append(_Installer())
    # Gymnasium imports this module for one annotation, and Pyodide's fails on import.
    sys.modules["multiprocessing.synchronize"] = ModuleType("multiprocessing.synchronize")


class _Installer:
    """An import hook that installs a library from Pyodide's lock when our code first imports it.

    The kernel loads only what a cell itself imports, and its loader must be awaited, which ``to_frame`` cannot do.
    """

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in _LOADED_WHEN_NEEDED:
            return None
        _install(name)
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)


def _install(package: str) -> None:
    import pyodide_js

    entry = getattr(pyodide_js.lockfile.packages, package.replace("_", "-"))
    if hasattr(pyodide_js.loadedPackages, entry.name):
        return
    for needed in entry.depends:
        _install(needed)
    wheel = _fetched(urljoin(pyodide_js.lockfileBaseUrl, entry.file_name))
    if sha256(wheel).hexdigest() != entry.sha256:
        text = msg(
            "{package} could not be downloaded. Check the connection, and run the cell again.",
            package=package,
        )
        raise ImportError(say(text))
    with ZipFile(io.BytesIO(wheel)) as archive:
        archive.extractall(site.getsitepackages()[0])
    setattr(pyodide_js.loadedPackages, entry.name, "default channel")


def _fetched(url: str) -> bytes:
    """Returns the response's body, or nothing after a failure. The kernel is a web worker, which may wait for it."""
    from js import XMLHttpRequest
    from pyodide.ffi import JsException

    request = XMLHttpRequest.new()
    request.open("GET", url, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except JsException:
        return b""
    return bytes(request.response.to_bytes())


_NEEDS_PROCESSES = msg(
    "Bots from files, and limits on a bot, need separate processes, which a browser does not have. "
    "Here use hn.check_bot, or a tournament of a list of functions. For the rest, install the package."
)


def tournament(
    rules: Any = "hatred",
    bots: Any = None,
    *,
    deals: float = 100,
    seed: int | None = None,
    jobs: int | None = None,
    progress: bool = True,
    against: Any = None,
    **limits: object,
) -> "Tournament":
    """Play a match between every pair of bots on the same ``deals``, or between each bot and ``against``.

    In a browser all the bots play in the kernel, so there are no files and no limits, and a bot's error stops the run.
    """
    from hatred_nb.stats.plan import NO_BOTS, checked_seed, named_bots, numbered_if_repeated, rules_and_bots
    from hatred_nb.stats.simulation import match
    from hatred_nb.stats.standings import Tournament

    if limits or any(map(_is_path, (rules, bots, against))):
        raise HatredError(_NEEDS_PROCESSES)
    rules, bots = rules_and_bots("tournament", rules, NO_BOTS if bots is None else bots)
    entered = [*named_bots(bots), *named_bots([] if against is None else [against])]
    named = list(
        zip(numbered_if_repeated(name for name, _ in entered), (bot for _, bot in entered), strict=True)
    )
    if len(named) < 2:
        raise HatredError(msg("A tournament needs at least two bots."))
    ranked = named if against is None else named[:-1]
    pairs = combinations(named, 2) if against is None else ((each, named[-1]) for each in ranked)
    seed = checked_seed(seed)
    matches = [
        match(rules, dict(pair), deals=deals, seed=seed, jobs=jobs, progress=progress) for pair in pairs
    ]
    opponent = None if against is None else named[-1][0]
    return Tournament(
        rules, seed, matches[0].deals, [name for name, _ in ranked], matches, {}, False, opponent
    )


def _is_path(value: object) -> bool:
    return isinstance(value, os.PathLike) or (isinstance(value, str) and os.path.exists(value))  # noqa: PTH110


def check_entry(file: object, rules: Rules | str = "hatred", **options: object) -> NoReturn:
    """This needs an installed Python, since it loads the file in a process of its own. Use ``hn.check_bot``."""
    raise HatredError(_NEEDS_PROCESSES)

"""``hatred export``: builds the whole site as a folder of static files."""

import json
from collections.abc import Callable
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from hatred_nb.i18n import LANGUAGES, HatredError, Message, msg, quoted, say
from hatred_nb.screens.statistics import EXPERIMENTS, StoredPlots, play
from hatred_nb.static import downloads, own_lessons, worker
from hatred_nb.static.archives import Files, package_files, unzipped, with_bytecode, zipped
from hatred_nb.static.folder import exported_files, write_site
from hatred_nb.static.lite import lite_files
from hatred_nb.static.page import site_files
from hatred_nb.static.smoke_test import LessonsFailed, has_node, run_smoke_test
from hatred_nb.static.worker import CONTENT, LITE, MANUAL, plots_file_name


def plot_files() -> Files:
    """Draws the plots for the Statistics section, with the code that draws the live page's."""
    from hatred_nb.stats.plot.overview import answer, pictures

    files = {}
    for experiment in EXPERIMENTS:
        results = play(experiment, is_shared=True, on_compile=lambda: None)
        for lang in LANGUAGES:
            exhibit = StoredPlots(len(results), say(answer(results), lang), pictures(results, lang))
            files[f"{CONTENT}/{plots_file_name(experiment, lang)}"] = json.dumps(
                exhibit, ensure_ascii=False
            ).encode()
    return files


_NO_NODE = msg("Node.js is not installed. Get version 20 or later from https://nodejs.org.")


def export_site(
    folder: Path,
    *,
    lessons: Path | None = None,
    pyodide: Path | None = None,
    live_url: str | None = None,
    notebooks: bool = False,
    manual: Path | None = None,
    report: Callable[[Message], None] = lambda news: None,
) -> int:
    """Writes the site, and returns its size in bytes. Nothing is written until everything is built."""
    exported_files(folder)
    _check_url(live_url)
    manual_files = _manual_files(manual) if manual else {}
    if lessons and not has_node():
        raise HatredError(
            msg("Your lessons are tried in Node.js before they are published. {advice}", advice=_NO_NODE)
        )
    code, kernels = package_files()
    code |= own_lessons.lesson_files(lessons) if lessons else {}
    report(msg("Fetching Pyodide and numpy, if they are not here yet…"))
    runtime, numpy = downloads.pyodide_folder(pyodide), downloads.numpy_wheel()
    settings = worker.SiteSettings(live_url, [LITE] * notebooks + [MANUAL] * bool(manual))
    code[f"{worker.CONTENT}/{worker.SETTINGS}"] = json.dumps(settings).encode()
    bytecode: Files = {}
    if has_node():
        report(msg("Starting the site once, to check it…"))
        try:
            bytecode = run_smoke_test(runtime, code)
        except LessonsFailed as error:
            raise own_lessons.cannot_run(lessons or folder, str(error)) from None
    else:
        report(msg("The site will start some seconds more slowly than it could. {advice}", advice=_NO_NODE))
    report(msg("Playing the games for Statistics…"))
    code |= plot_files()
    game = {
        "loader": (".js", (runtime / "pyodide.mjs").read_bytes()),
        "runtime": (".js", (runtime / "pyodide.asm.mjs").read_bytes()),
        "interpreter": (".wasm", (runtime / "pyodide.asm.wasm").read_bytes()),
        "library": (".zip", zipped(with_bytecode(unzipped(runtime / "python_stdlib.zip"), bytecode))),
        "code": (".zip", zipped(with_bytecode(code, bytecode))),
    }
    search = {"numpy": (".zip", numpy.read_bytes()), "kernels": (".zip", zipped(kernels))}
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files = site_files(game, search, lock, settings) | {"licences.txt": _licences(bool(lessons))}
    files |= manual_files
    if notebooks:
        report(msg("Building JupyterLite, and fetching it if it is not here yet…"))
        files |= lite_files(runtime)
    write_site(folder, files)
    return sum(map(len, files.values()))


def _manual_files(built: Path) -> Files:
    if not (built / "index.html").is_file():
        raise HatredError(
            msg(
                "{path} has no index.html. Give --manual the folder that “make docs” writes.", path=str(built)
            )
        )
    names = (file.relative_to(built) for file in built.rglob("*") if file.is_file())
    return {
        f"{MANUAL}/{name.as_posix()}": (built / name).read_bytes()
        for name in names
        if not any(part.startswith(".") for part in name.parts)
    }


def _check_url(url: str | None) -> None:
    try:
        is_good = url is None or (urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname)
    except ValueError:
        is_good = False
    if not is_good:
        raise HatredError(
            msg(
                "--live-url needs a whole address, such as https://example.org/cards/, not “{url}”.",
                url=quoted(url),
            )
        )


def _licences(has_lessons: bool) -> bytes:
    texts = {"hatred-nb": _licence_of("hatred-nb"), **downloads.licences()}
    if has_lessons:
        texts["cloudpickle"] = _licence_of("cloudpickle")
    return "\n\n".join(f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{text}" for name, text in texts.items()).encode(
        "utf-8-sig"
    )


def _licence_of(package: str) -> str:
    files = distribution(package).files or []
    return "\n".join(file.read_text() for file in files if file.name == "LICENSE")

"""The worker host: it runs under Pyodide in a visitor's browser. frontend/static/worker.js is its other half."""

import importlib
import json
import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast

from hatred_nb.i18n import msg
from hatred_nb.jobs import InThisThread, Task, failure
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.screens.connection import Connection
from hatred_nb.screens.context import Context, Settings
from hatred_nb.screens.site.address import rules_text
from hatred_nb.screens.site.screen import SiteScreen
from hatred_nb.screens.site.start import Link
from hatred_nb.screens.statistics import Experiment, StoredPlots, StoredStatistics

# The folder that an export adds beside the package, and the files in it.
CONTENT, SETTINGS, LESSONS = "hatred_site", "settings.json", "lessons.pickle"
_FOLDER = Path(__file__).parent.parent.parent / CONTENT
_STEP_SECONDS = 0.1  # how long a job runs before requests are handled again
_TROUBLES = {
    "download": msg(
        "The stronger bots and the coach could not be downloaded. Connect to the internet, and try again."
    ),
    "damaged": msg("The stronger bots and the coach arrived damaged. Try again in a minute."),
    "missing": msg("This site has been renewed. Reload the page, and you will be back in your game."),
    "fault": msg(
        "This browser could not start the stronger bots and the coach. Reload, or try a newer browser."
    ),
}
LITE, MANUAL = "lite", "manual"  # the folders beside the game
_LINKS = {
    LITE: (
        msg("Open the notebooks"),
        msg("Run simulations, write a bot and invent a rule, in Python. There is nothing to install."),
    ),
    MANUAL: (msg("Read the manual"), msg("How to play, teach, study the game and publish your own site.")),
}


class SiteSettings(NamedTuple):
    live_url: str | None
    folders: list[str]  # those of ``_LINKS`` that the site has


def plots_file_name(experiment: Experiment, lang: str) -> str:
    return f"{rules_text(experiment.rules)}-{experiment.starter}-{lang}.json"


def own_lessons() -> Sequence[Lesson]:
    file = _FOLDER / LESSONS
    return cast(list[Lesson], pickle.loads(file.read_bytes())) if file.exists() else ()


def _read_plots(experiment: Experiment, lang: str) -> StoredPlots:
    return StoredPlots(*json.loads((_FOLDER / plots_file_name(experiment, lang)).read_bytes()))


def site_screen(context: Context, settings: SiteSettings) -> SiteScreen:
    statistics = StoredStatistics(_read_plots, settings.live_url)
    links = [
        Link(label=label, detail=detail, url=f"{name}/")
        for name, (label, detail) in _LINKS.items()
        if name in settings.folders
    ]
    return SiteScreen(context, own_lessons, stored_statistics=statistics, links=links)


class LazySearchRunner:
    """A ``Runner`` that holds back the jobs that need the search until its files have been fetched."""

    has_pending_work = False  # the web worker calls ``work`` itself, so the page need not ask for it

    def __init__(self, fetch: Callable[[], None]) -> None:
        self._fetch, self._runner = fetch, InThisThread(_STEP_SECONDS)
        self._waiting: list[Task[Any]] = []
        self._has_search = False

    @property
    def has_work(self) -> bool:
        return self._runner.has_pending_work

    def start(self, task: Task[Any]) -> None:
        if self._has_search or task.job.queue in ("lesson", "local"):
            self._runner.start(task)
        else:
            self._waiting.append(task)
            if len(self._waiting) == 1:
                self._fetch()

    def arrived(self, trouble: str | None) -> None:
        problem = _TROUBLES[trouble] if trouble else None
        if not problem:
            try:
                _load_search()
            except Exception as error:
                failure(error)
                problem = _TROUBLES["fault"]
        self._has_search = not problem
        waiting, self._waiting = self._waiting, []
        for task in waiting:
            if problem:
                task.failed(problem)
            elif task.is_running:
                self._runner.start(task)

    def work(self) -> None:
        self._runner.work()


def _load_search() -> None:
    importlib.invalidate_caches()
    from hatred_nb.static.wasm_kernels import use_webassembly

    use_webassembly()


class WorkerHost:
    """Hosts the site's screen in a web worker.

    ``tell`` sends text to the page. ``fetch_search`` starts a download and returns; ``search_arrived`` is called
    when the download ends.
    """

    def __init__(self, tell: Callable[[str], None], fetch_search: Callable[[], None]) -> None:
        self._runner = LazySearchRunner(fetch_search)
        self._connection = Connection(
            lambda state: tell(f'{{"state":{state}}}'), tell, Settings(), self._runner
        )
        settings = SiteSettings(*json.loads((_FOLDER / SETTINGS).read_bytes()))
        self._connection.open(site_screen(self._connection.context, settings))

    def receive(self, request: str) -> None:
        self._connection.receive(json.loads(request))

    def search_arrived(self, trouble: str | None = None) -> None:
        self._runner.arrived(trouble)

    def work(self) -> bool:
        """Runs one step of a long job, and returns whether any work is left."""
        self._runner.work()
        return self._runner.has_work

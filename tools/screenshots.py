"""Renews the pictures in docs/, from a real server, JupyterLab and Chromium.

python -m tools.screenshots [NAME ...]
"""

import base64
import io
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import nbformat
from matplotlib.axes import Axes
from PIL import Image
from playwright.sync_api import Browser, Page

import hatred_nb as hn
from hatred_nb.cli import main as hatred
from hatred_nb.engine.game import tags
from tests.browser import harness

DOCS = Path(__file__).resolve().parent.parent / "docs"
NOTEBOOKS = DOCS.parent / "notebooks"
_WINDOW = {"viewport": {"width": 1280, "height": 760}, "locale": "en-GB", "reduced_motion": "reduce"}


def _played(rules: str, deal: int) -> hn.Game:
    """Returns a finished game against the greedy bot, in which the person always made the first legal move."""
    game = hn.Game(rules, deal=deal, bot_seed=1)
    tags(game).seats = ("human", "greedy")
    while not game.over:
        game.play(game.legal_moves[0])
    return game


def _show_game(page: Page, url: str, game: hn.Game) -> None:
    page.goto(f"{url}?page=games&pace=0")
    harness.button(page, "Open a game").click()
    page.get_by_role("textbox").fill(game.to_text())
    harness.button(page, "Open the game").click()
    harness.settle(page.locator(".hn-table"))


def front_page(page: Page, url: str) -> None:
    page.goto(url)
    page.locator(".hn-ladder li").first.wait_for()


def table(page: Page, url: str) -> None:
    game = _played("hatred", 3)
    positions = (game.at(move=move) for move in range(len(game.moves) * 3 // 4))
    own_turns = (
        each
        for each in positions
        if each.to_move == 0 and each.legal_moves[0].kind == "play" and all(each.view(0).pile_sizes)
    )
    _show_game(
        page,
        url,
        max(own_turns, key=lambda each: (len(set(each.view(0).centre_ranks) - {0}), -len(each.view(0).hand))),
    )


def ending(page: Page, url: str) -> None:
    _show_game(page, url, _played("quick", 7))
    page.locator(".hn-coach-line p:not(.hn-pending)").wait_for()
    page.locator(".hn-waits").first.wait_for(state="detached")


def review(page: Page, url: str) -> None:
    _show_game(page, url, _played("quick", 9))
    harness.button(page.get_by_role("dialog"), "Review").click()
    page.locator(".hn-mistake-row").first.click()
    page.locator(".hn-attempt button").first.wait_for()


def my_games(page: Page, url: str) -> None:
    for game in (
        _played("quick", 7),
        _played("classic", 3),
        _played("hatred", 7).at(turn=30),
        _played("quick", 9),
    ):
        _show_game(page, url, game)
    page.goto(f"{url}?page=games")
    page.set_viewport_size({"width": 1280, "height": 630})
    page.locator("[data-game]").nth(3).wait_for()


def lesson(page: Page, url: str) -> None:
    page.goto(f"{url}?lesson=runs&pace=0")
    harness.settle(page.locator(".hn-table"))


@contextmanager
def notebook(page: Page, _: str) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, harness.jupyter(folder) as server:
        shutil.copy(NOTEBOOKS / "03-play.ipynb", folder)
        page.set_viewport_size({"width": 1400, "height": 1060})
        page.goto(f"{server.url}lab/tree/03-play.ipynb")
        harness.button(page, "No").click()  # to Jupyter's news
        page.locator(".jp-Notebook .jp-Cell").first.click()
        page.keyboard.press("ControlOrMeta+b")  # hides the list of files
        page.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]').wait_for(state="attached")
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
        for _cell in range(2):
            page.keyboard.press("Shift+Enter")
        harness.settle(page.locator(".hn-table"))
        page.get_by_role("heading", name="Play in a notebook").first.scroll_into_view_if_needed()
        yield


def contest(page: Page, _: str) -> None:
    """A contest of made-up entrants, each of whom makes the greedy move with some chance, and else any move."""
    source = "def bot(view, rng):\n    return view.legal_moves[0] if rng.random() < {} else rng.choice(view.legal_moves)\n"
    with tempfile.TemporaryDirectory() as folder:
        (entrants := Path(folder, "class")).mkdir()
        for number in range(8):
            (entrants / f"Team {number + 1}.py").write_text(source.format(1 - number * 3 % 8 / 10))
        assert (
            hatred(["tournament", str(entrants), "--deals=50", "--seed=1", f"--report={folder}/report"]) == 0
        )
        page.set_viewport_size({"width": 1000, "height": 370})
        page.goto(Path(folder, "report", "index.html").as_uri())


def _drawn(axes: Axes) -> bytes:
    axes.get_figure(root=True).savefig(picture := io.BytesIO(), dpi=150)
    return picture.getvalue()


def plot() -> bytes:
    runs = {name: hn.simulate(name, games=100_000, seed=1) for name in ("quick", "classic", "hatred")}
    return _drawn(hn.plot.game_length(runs))


def cross_table() -> bytes:
    levels = ["random", "greedy", "casual", "steady"]
    return _drawn(hn.plot.cross_table(hn.tournament("quick", levels, deals=200, seed=1, progress=False)))


def learning() -> bytes:
    """Returns the learning curve that the notebook has stored."""
    cells = nbformat.read(NOTEBOOKS / "11-teach-a-bot.ipynb", 4).cells
    outputs = (output.get("data", {}) for cell in cells for output in cell.get("outputs", ()))
    return base64.b64decode(next(data["image/png"] for data in outputs if "image/png" in data))


# Each function brings a new visitor's page to the state that is pictured under its name. One that starts a
# server of its own is a context manager.
PAGES: dict[str, Callable[[Page, str], AbstractContextManager[None] | None]] = {
    "front-page": front_page,
    "table": table,
    "ending": ending,
    "review": review,
    "my-games": my_games,
    "lesson": lesson,
    "notebook": notebook,
    "contest": contest,
}
PLOTS: dict[str, Callable[[], bytes]] = {"plot": plot, "cross-table": cross_table, "learning": learning}


def _screenshot(browser: Browser, url: str, name: str) -> bytes:
    with browser.new_context(**_WINDOW) as context:
        page = context.new_page()
        page.set_default_timeout(120_000)  # the coach may have to compile
        with PAGES[name](page, url) or nullcontext():
            page.mouse.move(0, 0)
            page.evaluate("scrollTo(0, 0)")
            return page.screenshot()


def main() -> None:
    with harness.site() as server, harness.chromium() as browser:
        for name in sys.argv[1:] or [*PAGES, *PLOTS]:
            data = PLOTS[name]() if name in PLOTS else _screenshot(browser, server.url, name)
            Image.open(io.BytesIO(data)).convert("RGB").save(DOCS / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()

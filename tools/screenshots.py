"""Renews the pictures of the site in docs/, from a real server and Chromium.

python -m tools.screenshots [NAME ...]
"""

import io
import sys
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

import hatred_nb as hn
from hatred_nb.engine.game import tags
from tests.browser import harness

DOCS = Path(__file__).resolve().parent.parent / "docs"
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
    game = _played("hatred", 7)
    positions = (game.at(move=move) for move in range(len(game.moves) * 3 // 4))
    own_turns = (each for each in positions if each.to_move == 0 and each.legal_moves[0].kind == "play")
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


# Each function brings a new visitor's page to the state that is pictured under its name.
PICTURES: dict[str, Callable[[Page, str], None]] = {
    "front-page": front_page,
    "table": table,
    "ending": ending,
    "review": review,
}


def save_picture(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2).save(DOCS / f"{name}.png", optimize=True)


def main() -> None:
    with harness.site() as server, harness.chromium() as browser:
        for name in sys.argv[1:] or PICTURES:
            with browser.new_context(**_WINDOW) as context:
                page = context.new_page()
                page.set_default_timeout(120_000)  # the coach may have to compile
                PICTURES[name](page, server.url)
                save_picture(page, name)


if __name__ == "__main__":
    main()

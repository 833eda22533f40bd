"""The site on a phone, by keyboard and with a screen reader."""

import pytest
from playwright.sync_api import expect

import hatred_nb as hn
from tests.browser import harness
from tests.browser.accessibility import FELT_BOTTOM, check_screen
from tests.browser.harness import DESKTOP, PHONE, settle, step
from tests.helpers import greedy_game


@pytest.mark.parametrize(
    ("device", "scheme", "locale"),
    [(PHONE, "dark", "ru-RU"), (DESKTOP, "light", "en-GB")],
    ids=["phone", "desktop"],
)
def test_every_screen_passes_axe_has_large_targets_and_does_not_scroll_sideways(
    site, new_page, device, scheme, locale
):
    page = new_page(f"{site.url}?pace=0", device=device, color_scheme=scheme, locale=locale)
    screens = [
        (".hn-lobby .hn-spread", ".hn-ladder li"),
        (".hn-options > :last-child", ".hn-custom-game"),
        (".hn-sheet .hn-primary", ".hn-side"),
        (".hn-more", ".hn-menu[open]"),
        ("[data-action=rules]", ".hn-reading"),
        ("[data-page=games]", "[data-game]"),
        ("[data-page=learn]", ".hn-tile"),
        ("[data-lesson=table]", ".hn-pointed"),
        (
            "[data-page=rules]" if device is PHONE else "[data-page=statistics]",
            ".hn-rules, .hn-plots :is(svg, img)",
        ),
    ]
    for control, sign in screens:
        page.locator(control).click()
        page.locator(sign).first.wait_for(timeout=90_000)  # the simulator may have to compile
        check_screen(page)
    assert page.locator("html").get_attribute("lang") == locale[:2]
    red = page.evaluate("Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])")
    assert (red < 60) == (scheme == "dark")


@pytest.mark.parametrize(
    ("rules", "device"),
    [("hatred", PHONE), ("skipbo", PHONE), ("classic", DESKTOP)],
    ids=["hatred", "skipbo", "classic"],
)
def test_the_most_crowded_position_of_a_game_fits_the_screen(new_table, rules, device):
    def crowding(game):
        view = game.view(0)
        tallest = max((len(side) for sides in view.side_piles for side in sides), default=0)
        return game.to_move == 0, tallest, len({card.rank for card in view.hand})

    whole, table = greedy_game(rules, deal=7), new_table(device=device)
    harness.sit_at(table, max((whole.at(move=move) for move in range(len(whole.moves))), key=crowding))
    harness.button(table.page, "Русский").click()  # whose words are longer
    expect(table.locator(".hn-title")).to_have_text("Ваш ход")
    for _ in range(2):
        assert table.evaluate(FELT_BOTTOM) <= device["viewport"]["height"]
        step(table, tap=device is PHONE)
    check_screen(table.page)


def test_a_game_is_finished_by_keyboard_with_moves_announced_and_no_motion(new_table):
    table = new_table("deal=5&pace=0.1", reduced_motion="reduce")
    page, rules = table.page, hn.Rules.preset("easy", jokers=4)
    harness.sit_at(
        table,
        hn.position(rules, hand="2S X", pile="5H", stock="", centre="Q Q Q 3", other_hands="K K K K K K"),
    )
    harness.tab_to(page, "[data-playable]")
    while harness.status(table) != "over":
        assert page.evaluate(
            "document.activeElement.matches(':is([data-playable], [data-target]):focus-visible')"
        )
        page.keyboard.press("Enter")
        settle(table)
        assert page.evaluate("document.getAnimations().length") == 0
    expect(table.get_by_role("log")).to_contain_text("on centre pile")
    assert page.evaluate("Boolean(document.activeElement.closest('[role=dialog]'))")
    harness.sit_at(table, hn.position(hand="QH QS 3D", centre="J"))
    expect(table.get_by_role("button", name="queen of hearts ×2")).to_have_attribute(
        "aria-description", "can be played now"
    )

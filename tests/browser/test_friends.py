"""Two friends, each with a browser, through a reload, a network cut and a killed server."""

import re

from playwright.sync_api import expect

import hatred_nb as hn
from tests.browser import harness
from tests.browser.accessibility import check_screen
from tests.browser.harness import CUT_OFF, DESKTOP, PHONE, button, download, join, play
from tests.browser.relay import relay

MARKUP = "<img src=x>Боря"


def position(table):
    return table.locator(".hn-felt [data-zone][aria-label]").evaluate_all(
        "all => all.map(each => each.ariaLabel)"
    )


def at_rest(tables):
    """Waits until both pages are connected and no card is selected. Returns the mover's table first."""
    for table in tables:
        expect(table.page.locator(".hn-banner")).to_be_empty(timeout=40_000)
        expect(table.locator(".hn-presence.hn-here")).to_have_count(1)
        table.press("Escape")
    for _ in range(500):
        if "your-move" in [harness.status(table) for table in tables]:
            return sorted(tables, key=lambda table: harness.status(table) != "your-move")
        tables[0].page.wait_for_timeout(20)
    raise AssertionError("Nobody is to move")


def test_a_whole_game_through_a_reload_a_network_cut_and_a_killed_server(tmp_path, new_page):
    with harness.site("--data", tmp_path) as server, relay(server) as network:
        ann = new_page(
            f"{server.url}?opponent=friend&{harness.SHORT_GAME}&pace=0", device=DESKTOP, excuse=CUT_OFF
        )
        link = ann.locator("[data-invite]").get_attribute("data-invite")
        expect(ann.locator(".hn-warning")).to_contain_text("--host 0.0.0.0")
        bob = new_page(link.replace(server.url, network.url), device=PHONE, excuse=CUT_OFF)
        join(bob, MARKUP)
        tables = [page.locator(".hn-table") for page in (ann, bob)]
        expect(ann.locator(".hn-far .hn-name")).to_have_text(MARKUP)
        play(tables, 3)

        mover, other = at_rest(tables)
        assert ("Your turn" in mover.page.title(), "Your turn" in other.page.title()) == (True, False)
        before = position(tables[1])
        bob.reload()
        at_rest(tables)
        assert position(tables[1]) == before

        network.drop()
        # The page's heartbeat must notice, before the server gives the connection up.
        expect(bob.locator(".hn-banner")).to_contain_text("come back by itself", timeout=20_000)
        network.mend()
        at_rest(tables)
        play(tables, 3)

        at_rest(tables)
        before = list(map(position, tables))
        server.kill()
        expect(ann.locator(".hn-banner")).not_to_be_empty()
        with harness.site("--data", tmp_path, port=server.port) as restarted:
            at_rest(tables)
            assert list(map(position, tables)) == before
            play(tables)
            games = [hn.Game.from_text(download(table.page.locator(".hn-side"))) for table in tables]
            assert (games[0], games[0].over, ann.locator("img").count()) == (games[1], True, 0)
            check_screen(bob)
            button(tables[1].get_by_role("dialog"), "Review").click()
            button(tables[0].get_by_role("dialog"), "Rematch").click()
            button(bob.locator(".hn-proposal"), "Accept the rematch").click()
            expect(tables[0].locator(".hn-assisted")).to_contain_text("Score:")
            assert "Traceback" not in server.log() + restarted.log()
            for page in (ann, bob):
                page.goto("about:blank")


def test_from_the_start_page_by_keyboard_to_a_table_and_back_to_the_list(site, new_page):
    ann = new_page(f"{site.url}?rules=quick&pace=0&lang=ru", device=PHONE)
    ann.get_by_role("button", name="Играть с другом").press("Enter")
    ann.locator("input[data-name]").fill("Аня")
    check_screen(ann)
    ann.keyboard.press("Enter")
    bob = new_page(ann.locator("[data-invite]").get_attribute("data-invite"))
    check_screen(ann)
    join(bob, "Bob")
    tables = [page.locator(".hn-table") for page in (ann, bob)]
    play(tables, 4)
    at_rest(tables)
    check_screen(ann)

    harness.from_menu(bob, "Move to another device")
    tablet = new_page(bob.locator(".hn-dialog .hn-copy").input_value())
    expect(tablet.locator(".hn-far .hn-name")).to_have_text("Аня")
    expect(tablet).not_to_have_url(re.compile("key="))
    assert position(tablet.locator(".hn-table")) == position(tables[1])

    tablet.get_by_role("link", name="Hatred and Malice").click()
    expect(tablet.locator(".hn-open-table")).to_contain_text(
        re.compile("(Your|Аня’s) turn.*Аня"), timeout=40_000
    )
    tablet.locator(".hn-open-table").click()
    expect(tablet.locator(".hn-far .hn-name")).to_have_text("Аня")

"""Stray taps, second tabs, a bad network, and small or old screens."""

import pytest
from playwright.sync_api import expect

import hatred_nb as hn
from tests.browser import harness
from tests.browser.accessibility import CUT_TEXT
from tests.browser.harness import (
    CUT_OFF,
    PHONE,
    button,
    download,
    from_menu,
    game_at,
    settle,
    sit_at,
    step,
    zone,
)
from tests.browser.relay import relay


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


def test_the_bare_felt_under_a_short_side_pile_is_no_target(new_table):
    table = new_table(device=phone(390, 720))
    sit_at(table, hn.position("skipbo", hand="9 9 7", pile="5 5", sides="8 8 8 8"))
    tall, short = (zone(table, f"side:0:{side}").bounding_box() for side in (1, 3))
    spot = short["x"] + short["width"] / 2, tall["y"] + tall["height"] - 4
    zone(table, "hand:0:9").tap()
    table.page.touchscreen.tap(*spot)
    card, mouse = zone(table, "hand:0:9").bounding_box(), table.page.mouse
    mouse.move(card["x"] + 20, card["y"] + 5)
    mouse.down()
    mouse.move(*spot, steps=4)
    mouse.up()
    assert game_at(table).moves == ()


def test_tapping_on_after_a_turn_does_not_open_the_next_hand(new_table):
    table = new_table("rules=hatred,players=3,jokers=6&deal=11&opponent=human&pace=0", device=PHONE)
    step(table, tap=True)
    while not table.locator(".hn-curtain").count():
        step(table, tap=True)
    lift, curtain = (
        part.bounding_box() for part in (button(table, "Show my hand"), table.locator(".hn-curtain"))
    )
    assert lift["y"] + lift["height"] < curtain["y"]
    expect(table.locator(".hn-near .hn-pile .hn-card")).to_be_in_viewport()
    for share in (0.1, 0.5, 0.9):
        table.page.touchscreen.tap(curtain["x"] + share * curtain["width"], curtain["y"] + 30)
    assert (harness.status(table), table.locator(".hn-group").count()) == ("your-move", 0)


@pytest.mark.parametrize("way", ["double click", "Enter"])
def test_the_typed_deal_number_is_dealt(site, new_page, way):
    page = new_page(f"{site.url}?pace=0")
    button(page, "More options").click()
    page.get_by_label("Deal number").press_sequentially("1234")
    if way == "Enter":
        page.keyboard.press("Enter")
    else:
        button(page, "Play").dblclick(delay=60)
    settle(table := page.locator(".hn-table"))
    assert game_at(table).deal == 1234


def test_a_game_is_pasted_on_the_start_page_and_at_the_table_and_a_refused_one_stays_in_its_box(
    site, new_page
):
    page, text = new_page(f"{site.url}?pace=0"), hn.Game("quick", deal=7).to_text()
    button(page, "Paste a game").click()
    page.get_by_role("textbox").fill(text[:50])
    button(page, "Open the game").click()
    expect(page.locator(".hn-paste-problem")).to_contain_text("incomplete")
    expect(page.get_by_role("textbox")).to_have_value(text[:50])
    page.get_by_role("textbox").fill(f"Look at this!\n{text}")
    button(page, "Open the game").click()
    settle(table := page.locator(".hn-table"))
    from_menu(table, "Paste a game")
    table.get_by_role("textbox").fill(hn.Game(deal=8).to_text())
    button(table, "Open the game").click()
    expect(table.get_by_role("dialog")).to_have_count(0)
    assert "deal: 8" in download(table)


def test_a_step_solved_in_another_tab_appears_on_the_map_and_the_name_is_kept(site, new_page, new_table):
    page = new_page(f"{site.url}?page=learn")
    page.get_by_label("Your name").fill("Ann")
    step(new_table("lesson=aces&pace=0", context=page.context))
    expect(page.locator("[data-lesson=aces]")).to_contain_text("1 of 2")
    page.reload()
    expect(page.get_by_label("Your name")).to_have_value("Ann")
    with page.expect_download() as started:
        page.get_by_label("Your name").press("Enter")
    assert started.value.suggested_filename == "lessons.html"


def test_a_move_on_a_dead_network_is_not_made_and_the_table_comes_back(site, new_page):
    with relay(site) as network:
        page = new_page(f"{network.url}?deal=7&pace=0", excuse=CUT_OFF)
        settle(table := page.locator(".hn-table"))
        network.drop(requests=False)  # the server makes the move, and its answer is lost
        zone(table, "pile:0").click()
        expect(page.locator(".hn-banner")).to_contain_text("your game is kept", timeout=60_000)
        network.mend()
        settle(table)
        expect(page.locator(".hn-banner")).to_be_empty()
        page.reload()
        settle(table)
        assert game_at(table).turns == 1  # the browser stores the game, and never learned of the move
        page.goto("about:blank")


@pytest.mark.parametrize("rules", ["hatred", "skipbo"])
def test_on_a_phone_on_its_side_the_centre_and_the_hand_are_in_sight_together(new_table, rules):
    table = new_table(f"rules={rules}&deal=7&pace=0&lang=ru", device=phone(667, 340))
    for _ in range(3):
        step(table, tap=True)
    table.page.evaluate("scrollTo(0, 0)")
    for part in (".hn-centre", ".hn-near .hn-groups"):
        expect(table.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [320, 1280])
def test_no_russian_is_cut_off(site, new_page, width):
    page = new_page(f"{site.url}?pace=0&lang=ru", device=phone(width, 720))
    page.locator(".hn-unfold").click()
    for preset, players in (("easy", "4"), ("skipbo", "2"), ("classic", "3")):
        page.locator("[data-field=preset]").select_option(preset)
        page.locator("[data-field=players]").select_option(players)
        page.locator("[data-field='seat 1']").select_option("random")
        expect(page.locator("[data-field^=seat]")).to_have_count(int(players))
        assert page.evaluate(CUT_TEXT) == []
        page.locator("[data-action=start]").click()
        settle(page.locator(".hn-table"))
        assert page.evaluate(CUT_TEXT) == []
        page.locator("[data-action=form]").click()
        page.locator(".hn-unfold").click()


def test_without_container_units_the_cards_have_a_size_and_the_browser_is_called_too_old(new_table):
    table = new_table(device=PHONE)
    table.page.evaluate("""async () => {
        CSS.supports = () => false;
        const [link, style] = [document.querySelector("link[rel=stylesheet]"), document.createElement("style")];
        const rules = await (await fetch(link.href)).text();
        style.textContent = rules.replaceAll("cqw", "nosuchunit").replaceAll("@container", "@nosuchrule");
        link.replaceWith(style);
    }""")
    step(table, tap=True)
    expect(table.locator(".hn-too-old")).to_contain_text("iOS 16.2")
    assert (
        min(card.bounding_box()["width"] for card in table.locator(".hn-felt .hn-card:visible").all()) >= 30
    )


def test_statistics_keeps_its_settings_through_a_reload_and_gives_a_csv(site, new_page):
    page = new_page(f"{site.url}?page=statistics&rules=classic&games=1000")
    page.get_by_label("Who starts").select_option("The highest top card")
    expect(page.locator(".hn-answer:not(.hn-stale)")).to_contain_text("top card", timeout=90_000)
    answer = page.locator(".hn-answer").inner_text()
    page.reload()
    expect(page.locator(".hn-answer")).to_have_text(answer, timeout=60_000)
    with page.expect_download() as started:
        button(page, "Download CSV").click()
    assert len(started.value.path().read_text(encoding="utf-8-sig").splitlines()) == 1001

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


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, start, end):
    devtools = page.context.new_cdp_session(page)
    for index in range(7):
        x, y = (a + (b - a) * index / 6 for a, b in zip(start, end, strict=True))
        devtools.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]},
        )
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_on_a_short_phone_no_second_tap_and_no_swipe_discards(new_table):
    table = new_table(device=phone(375, 553))
    page = table.page
    sit_at(table, hn.position("classic", hand="AH 9S 7S", pile="5 5", sides="AS"))
    for card in ("hand:0:9", "hand:0:1"):  # one that can only be discarded, and one that fits
        swipe(page, middle(zone(table, card)), middle(zone(table, "side:0:2")))
        page.keyboard.press("Escape")
    zone(table, "hand:0:9").tap()
    zone(table, "side:0:1").tap()  # its ace fits, so the table asks
    spot = middle(button(table.get_by_role("dialog"), "End turn"))
    button(table, "Cancel").tap()
    # The question opens again, as if by a tap just where its button will be.
    table.evaluate(
        """(table, [clientX, clientY]) => {
            table.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true, clientX, clientY, pointerType: "touch"}));
            for (const zone of ["hand:0:9", "side:0:1"]) table.querySelector(`[data-zone="${zone}"]`).click();
            document.elementFromPoint(clientX, clientY).click();
        }""",
        spot,
    )
    button(table, "Cancel").tap()
    assert game_at(table).moves == ()


def test_taps_that_hurry_the_last_turn_press_nothing_in_the_ending(new_table):
    table = new_table("deal=7&pace=0.3", device=phone(390, 720))
    sit_at(table, hn.position(hand="9S", pile="8C ...", other_hands="AH 2H 3H", other_piles="-", stock="-"))
    # A finger that taps every 50 ms, on the main button as soon as there is one.
    table.evaluate("""(table) => new Promise((done) => {
        table.querySelector('[data-zone="pile:0"]').click();
        let tapsLeft = 20;
        const timer = setInterval(() => {
            const main = table.querySelector(".hn-ending .hn-primary");
            const box = (main ?? table.querySelector(".hn-status")).getBoundingClientRect();
            const target = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
            target.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true, pointerType: "touch"}));
            target.click();
            if ((main || tapsLeft < 20) && !--tapsLeft) done(clearInterval(timer));
        }, 50);
    })""")
    expect(ending := table.get_by_role("dialog")).to_contain_text("Greedy bot wins")
    button(ending, "Look at the table").tap()
    button(table, "Result").tap()
    button(ending, "Play again").tap()
    expect(table).to_have_attribute("data-status", "your-move")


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


def test_three_players_in_the_classic_style_fit_the_narrowest_phone_in_russian(site, new_page):
    page = new_page(f"{site.url}?page=custom&rules=classic,players=3&pace=0&lang=ru", device=phone(320, 568))
    page.locator(".hn-unfold").click()
    assert page.evaluate(CUT_TEXT) == []
    page.locator("[data-action=start]").dblclick(delay=60)
    settle(table := page.locator(".hn-table"))
    felt = table.locator(".hn-felt").bounding_box()
    boxes = [
        part.bounding_box()
        for part in table.locator(".hn-felt :is(.hn-place, .hn-plate, button):visible").all()
    ]
    assert felt["y"] + felt["height"] <= 568
    assert all(felt["x"] <= box["x"] <= felt["x"] + felt["width"] - box["width"] for box in boxes)
    first, second = (seat.bounding_box() for seat in table.locator(".hn-far .hn-seat").all())
    piles = table.locator(".hn-far .hn-cascades").first.bounding_box()
    assert (first["y"], piles["x"] + piles["width"] <= second["x"]) == (second["y"], True)
    assert (page.evaluate(CUT_TEXT), page.evaluate("document.documentElement.scrollWidth")) == ([], 320)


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

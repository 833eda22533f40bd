"""A teacher and three pupils, from joining to the spreadsheet."""

import csv
import re

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.accessibility import check_screen
from tests.browser.harness import PHONE, button, join, play, step


def test_a_class_from_joining_to_the_csv(new_page):
    with harness.site("--class", "7Б") as server:
        links = dict(re.findall(r"^(Pupils|Teacher): (\S+)", server.log(), re.MULTILINE))
        teacher = new_page(links["Teacher"])
        with teacher.context.expect_page() as opened:
            teacher.get_by_role("link", name="Open the projector’s page").click()
        projector = opened.value
        assert projector.locator("[data-invite]").get_attribute("data-invite") == links["Pupils"]
        secret = links["Teacher"].partition("key=")[2]
        assert secret not in teacher.url + projector.url + projector.content()

        pupils = [new_page(links["Pupils"] + "?pace=0", device=PHONE) for _ in range(3)]
        for page, name in zip(pupils, ("Аня", "Аня", "=<b>Cy"), strict=True):
            join(page, name)
            page.locator(".hn-start").wait_for()
        expect(projector.locator(".hn-people li")).to_have_text(["Аня", "Аня (2)", "=<b>Cy"])
        check_screen(projector)

        teacher.get_by_label("Lesson", exact=True).select_option("Aces")
        button(teacher, "Send everyone to the lesson").click()
        tables = [page.locator(".hn-learn") for page in pupils]
        step(tables[0], tap=True)
        button(tables[1], "Hint").tap()
        step(tables[1], tap=True)
        rows = teacher.locator("[data-pupil]")
        expect(rows.nth(0).locator(".hn-alone")).to_have_count(1)
        expect(rows.nth(1).locator(".hn-helped")).to_have_count(1)
        expect(rows.nth(2)).to_contain_text("Aces · Step 1 of 2")
        check_screen(pupils[2])
        teacher.reload()
        button(rows.nth(2), "=<b>Cy").press("Enter")
        expect(teacher.locator(".hn-pupil-panel img")).to_be_visible()
        assert (
            teacher.locator(".hn-pupil-panel img").evaluate(
                "(img) => img.decode().then(() => img.naturalWidth)"
            )
            > 0
        )
        check_screen(teacher)
        teacher.keyboard.press("Escape")

        button(teacher, "Pair the class").click()
        tables = [page.locator(".hn-table:not(.hn-learn)") for page in pupils]
        play(tables, 3)
        paired = next(table for table in tables if table.locator(".hn-presence").count())
        button(paired, "Resign").tap()
        button(paired.get_by_role("dialog"), "Resign").tap()
        expect(teacher.locator(".hn-results tbody tr").first.locator("td").first).to_have_text("1")
        check_screen(teacher)
        teacher.set_viewport_size(PHONE["viewport"])
        check_screen(teacher)

        with teacher.expect_download() as started:
            button(teacher, "Download CSV").click()
        sheet = list(csv.DictReader(started.value.path().read_text(encoding="utf-8-sig").splitlines()))
        assert [(row["Pupil"], row["Aces, step 1"]) for row in sheet] == [
            ("Аня", "alone"),
            ("Аня (2)", "with help"),
            ("'=<b>Cy", ""),
        ]
        assert sorted(row["Paired games"] for row in sheet) == ["0", "1", "1"]
        for page in (teacher, projector, *pupils):
            page.goto("about:blank")
        assert "Traceback" not in server.log()

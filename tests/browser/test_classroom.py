"""A teacher with three classes, from a Canvas list to the marks that go back there."""

import csv
import re

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.accessibility import check_screen
from tests.browser.harness import CUT_OFF, PHONE, button, join, step
from tests.online.test_classes import CANVAS


def from_class_menu(teacher, name):
    button(teacher, "The class").click()
    button(teacher.locator(".hn-menu[open]"), name).click()


def test_three_classes_homework_from_another_device_after_a_restart_and_its_marks_for_canvas(
    new_page, tmp_path
):
    with harness.site("--class", "7Б", "--data", tmp_path) as server:
        links = dict(re.findall(r"^(Pupils|Teacher): (\S+)", server.log(), re.MULTILINE))
        teacher = new_page(links["Teacher"], excuse=CUT_OFF, timezone_id="Asia/Tokyo")
        form, rows = teacher.locator(".hn-class-dialog[open]"), teacher.locator("[data-pupil]")
        for title in ("9C", "8A"):
            button(teacher, "New class").click()
            form.get_by_label("The class’s name").fill(title)
            teacher.keyboard.press("Enter")
            expect(teacher.locator(".hn-class-tabs [aria-current]")).to_have_text(title)
        link = teacher.locator("[data-invite]").get_attribute("data-invite")
        with teacher.context.expect_page() as opened:
            teacher.get_by_role("link", name="Open the projector’s page").click()
        projector = opened.value
        assert projector.locator("[data-invite]").get_attribute("data-invite") == link != links["Pupils"]
        assert links["Teacher"].partition("key=")[2] not in teacher.url + projector.url + projector.content()

        # In class, Anna joins by herself, and is told her code.
        school = new_page(link + "?pace=0", device=PHONE)
        join(school, "Anna Smith")
        code = school.locator(".hn-code code").inner_text()
        button(school, "I have written it down").tap()
        expect(projector.locator(".hn-projected li")).to_have_text(["Anna Smith"])
        button(teacher, "New assignment").click()
        form.get_by_label("One deal for all").check()
        button(form, "Do this now").dblclick()
        harness.settle(school.locator(".hn-table"))
        step(school.locator(".hn-table"), tap=True)
        expect(projector.locator("h2")).to_have_text("One deal for all")
        check_screen(projector)

        from_class_menu(teacher, "Add a list of pupils")
        with teacher.expect_file_chooser() as chooser:
            button(form, "Upload a file").click()
        chooser.value.set_files({"name": "grades.csv", "mimeType": "text/csv", "buffer": CANVAS.encode()})
        button(teacher.locator(".hn-modal"), "Close").click()
        button(teacher, "New assignment").click()
        form.get_by_text("The rules in ten minutes").click()
        form.get_by_label("Aces", exact=True).check()
        form.get_by_label("Title").fill("Week 1")
        form.get_by_label("Due by the end of").fill("2090-03-04")
        check_screen(teacher)
        button(form, "Set it").click()
        expect(teacher.locator(".hn-report-title")).to_contain_text(
            re.compile(r"Week 1Due: Mar 4, 11:59\sPM")
        )
        for page in (school, projector):
            page.close()
        server.kill()

    # A switch that the server never heard of does not stay on.
    button(teacher, "The class").click()
    teacher.get_by_label("Hide the names").click()
    expect(teacher.get_by_label("Hide the names")).not_to_be_checked()
    teacher.keyboard.press("Escape")

    with harness.site("--data", tmp_path, port=server.port) as server:
        assert f"Teacher: {links['Teacher']}" in server.log()
        home = new_page(link + "?pace=0", device=PHONE)
        home.get_by_label("Your personal code").fill(code)
        home.keyboard.press("Enter")
        homework, lesson = home.locator("[data-assignment]", has_text="Week 1"), home.locator(".hn-learn")
        button(homework, "Start").tap()
        button(lesson, "Hint").tap()
        expect(rows.first.locator(".hn-square").first).to_have_text("?")
        rows.first.get_by_role("button").press("Enter")
        assert form.locator("img[src]").evaluate("(img) => img.decode().then(() => img.naturalWidth)") > 0
        teacher.keyboard.press("Escape")
        for onward in ("Next", "Finish"):
            while not button(lesson, onward).count():
                step(lesson, tap=True)
            button(lesson, onward).tap()
        expect(homework.locator(".hn-points")).to_have_text("1.5 of 2")
        check_screen(home)
        home.go_back()
        harness.settle(lesson)
        button(home, "Anna Smith").tap()
        expect(home.get_by_role("dialog").first).to_contain_text(code)
        other_tab = new_page(link, context=home.context)
        button(other_tab, "Anna Smith").tap()
        button(other_tab, "Sign out on this device").tap()
        other_tab.get_by_label("Your personal code").wait_for()
        other_tab.close()
        expect(home.get_by_label("Your personal code")).to_be_visible()
        expect(home.get_by_text(code)).to_be_hidden()

        teacher.get_by_role("button", name="All marks").click()
        button(teacher, "Download for Canvas").wait_for()
        teacher.reload()
        with teacher.expect_download() as started:
            button(teacher, "Download for Canvas").click()
        assert list(csv.reader(started.value.path().read_text(encoding="utf-8-sig").splitlines())) == [
            ["Student", "ID", "Section", "One deal for all", "Week 1"],
            ["Points Possible", "", "", "3", "2"],
            ["Anna Smith", "40101", "", "", "1.5"],
            ["Иванов, Борис", "40102", "", "", ""],
        ]
        expect(teacher.locator(".hn-class-tabs button")).to_have_text(["7Б", "8A", "9C", "New class"])
        check_screen(teacher)
        for page in (teacher, home):
            page.goto("about:blank")
        assert "Traceback" not in server.log()


def test_a_lesson_is_written_published_and_solved_and_its_question_answered(new_page, tmp_path):
    with harness.site("--class", "7B", "--data", tmp_path) as server:
        teacher = new_page(re.search(r"^Teacher: (\S+)", server.log(), re.MULTILINE)[1])
        teacher.get_by_role("link", name="Lessons").click()
        button(teacher, "New lesson").click()
        teacher.get_by_label("The lesson’s title").fill("An ace <b>")
        button(teacher, "Add a step to play").click()
        teacher.get_by_label("The task").press_sequentially("Play the ace.")
        button(teacher, "Next: Cards").click()
        teacher.get_by_label("The pupil’s hand").press_sequentially("9 A J")
        expect(teacher.locator(".hn-near .hn-group")).to_have_count(3)
        button(teacher, "Next: Solution and goal").click()
        step(teacher.locator(".hn-table"))
        teacher.get_by_label("Play an ace").check()
        check_screen(teacher)
        button(teacher, "Add a question").click()
        teacher.get_by_label("The question").fill("How many aces are there?")
        teacher.get_by_label("The right answer").fill("8")
        button(teacher, "Publish").click()
        expect(button(teacher, "Publish")).to_be_disabled()
        teacher.reload()
        expect(teacher.get_by_label("The task")).to_have_value("Play the ace.")
        teacher.go_back()
        expect(teacher.locator(".hn-lesson-row")).to_contain_text("2 steps · Published")

        visitor = new_page(f"{server.url}?lesson=an-ace-b&pace=0", device=PHONE)
        expect(visitor.locator(".hn-heading h2")).to_have_text("An ace <b>")
        harness.click_next(visitor.locator(".hn-learn"), tap=True)
        button(visitor, "Next").tap()
        for answer, verdict in (("four", "Type a number"), ("8", "That is right")):
            visitor.locator(".hn-question input").fill(answer)
            visitor.keyboard.press("Enter")
            expect(visitor.locator(".hn-question .hn-verdict")).to_contain_text(verdict)
        check_screen(visitor)
        for page in (teacher, visitor):
            page.goto("about:blank")

"""Checks a page with axe, and for small targets, cut text and sideways scrolling."""

from axe_playwright_python.sync_playwright import Axe

SMALL_TARGETS = """() => [...document.querySelectorAll("main :is(button, select, a, input, label:has(input))")]
    .filter((node) => node.getClientRects().length && !node.matches("label input"))
    .filter((node) => !(node.closest(".hn-pupil") && matchMedia("(pointer: fine)").matches)) // 25 px, to fit a class
    .filter((node) => Math.min(node.getBoundingClientRect().width, node.getBoundingClientRect().height) < 43.5)
    .map((node) => node.outerHTML.slice(0, 120))"""
CUT_TEXT = """() => [
    ...[...document.querySelectorAll(".hn-left, .hn-name, .hn-button, .hn-field > label")]
        .filter((node) => node.scrollWidth > node.clientWidth),
    ...[...document.querySelectorAll(".hn-field select")].filter((node) => node.clientWidth).filter((node) => {
        const pen = Object.assign(document.createElement("canvas").getContext("2d"), {font: getComputedStyle(node).font});
        return pen.measureText(node.selectedOptions[0].text).width > node.clientWidth - 36;
    }).map((node) => node.selectedOptions[0]),
    ...[...document.querySelectorAll(".hn-plots text")]
        .filter((node) => node.getBoundingClientRect().right > node.closest("svg").getBoundingClientRect().right - 6),
].map((node) => node.textContent)"""
FELT_BOTTOM = "(table) => scrollY + table.querySelector('.hn-felt').getBoundingClientRect().bottom"


def check_screen(page):
    while page.evaluate("document.getAnimations().some((a) => a.effect.getTiming().iterations <= 1)"):
        page.wait_for_timeout(30)
    violations = Axe().run(page).response["violations"]
    faults = [(found["id"], found["nodes"][0]["html"]) for found in violations]
    faults += page.evaluate(SMALL_TARGETS) + page.evaluate(CUT_TEXT)
    assert not faults, faults
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

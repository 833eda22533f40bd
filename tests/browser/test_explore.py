from playwright.sync_api import expect

from tests.browser import harness

CELLS = [
    "import time\nimport hatred_nb as hn\nhn.Explore()",
    "def slow(view, rng):\n    time.sleep(0.001)\n    return view.legal_moves[0]\n\n"
    "hn.simulate('quick', slow, games=100_000)",
]


def test_a_long_run_can_be_interrupted_and_the_explorer_follows_its_controls(jupyter, notebooks, new_page):
    harness.write_notebook(notebooks / "explore.ipynb", *CELLS)
    page = new_page(
        jupyter.url + "lab/workspaces/explore/tree/explore.ipynb", viewport={"width": 1400, "height": 1600}
    )
    page.set_default_timeout(90_000)  # the simulator may have to be compiled
    harness.run_all(page)
    page.locator(".jp-OutputArea progress").wait_for()
    expect(page.locator(".hn-explore").get_by_role("img")).to_have_count(3, timeout=40_000)
    page.set_default_timeout(40_000)
    with page.expect_response("**/interrupt*"):
        page.locator('[data-command="notebook:interrupt-kernel"]').click()
    page.get_by_text("Partial: interrupted").wait_for()
    expect(page.locator(".jp-OutputArea progress")).to_have_count(0)

    explore = page.locator(".hn-explore")
    explore.get_by_label("Its opponents").select_option("Random bot")
    explore.get_by_role("img", name="Greedy bot: 7").wait_for()
    harness.button(explore, "More options").click()
    explore.get_by_label("Pile size").select_option("100")
    expect(explore.get_by_role("alert")).to_contain_text("Too few cards")

    explore.evaluate("form => form.style.width = '352px'")  # what a phone's page leaves
    assert explore.evaluate("form => form.scrollWidth <= form.clientWidth")
    heights = explore.locator("select, button").evaluate_all("all => all.map(each => each.offsetHeight)")
    assert min(heights) >= 44

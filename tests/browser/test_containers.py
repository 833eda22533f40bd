"""The public widgets in ipywidgets' containers, in JupyterLab and Voilà."""

from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import harness

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
WIDGETS = [
    "hn.Table('quick', deal=7, pace=0)",
    "hn.Replay(hn.Game('quick', deal=7))",
    "hn.learn('taking')",
    "hn.Cards('AS 7H X 2C')",
    "hn.RulesForm()",
    "hn.Explore()",
]
# The layouts with named areas write the name into the widget, so each needs a widget of its own.
CONTAINERS = {
    "Box": "w.Box([label, widget])",
    "HBox": "w.HBox([label, widget])",
    "VBox": "w.VBox([label, widget])",
    "VBox-in-HBox": "w.HBox([label, w.VBox([widget])])",
    "GridBox": "w.GridBox([label, widget], layout={'grid_template_columns': 'auto 1fr'})",
    "GridspecLayout": "grid(make())",
    "AppLayout": "w.AppLayout(left_sidebar=label, center=make())",
    "TwoByTwoLayout": "w.TwoByTwoLayout(top_left=label, top_right=make())",
    "Tab": "w.Tab([widget, label])",
    "Accordion": "w.Accordion([widget], selected_index=0)",
    "Stack": "w.Stack([widget, label], selected_index=0)",
    "Output": "output(widget)",
    "Output-in-HBox": "w.HBox([label, output(widget)])",
    "interactive": "w.interactive(lambda number=1, widget=w.fixed(widget): display(widget))",
}
SQUEEZING = ["HBox", "Output-in-HBox"]  # these leave their children the least room
# The containers for each widget. Voilà has JupyterLab's style sheets, so it gets only a sample.
LAYOUTS = {
    "JupyterLab": dict.fromkeys(WIDGETS, SQUEEZING) | {WIDGETS[0]: list(CONTAINERS)},
    "Voilà": {code: ["HBox"] for code in WIDGETS} | {WIDGETS[3]: SQUEEZING},
}
# One cell, since JupyterLab draws only the cells that are in sight.
CELL = """
import ipywidgets as w
from IPython.display import display
import hatred_nb as hn

def grid(widget):
    box = w.GridspecLayout(1, 2)
    box[0, 1] = widget
    return box

def output(widget):
    with (box := w.Output()):
        display(widget)
    return box

w.interact(lambda deal=7: hn.Table('quick', deal=deal, pace=0).add_class(f'deal-{deal}'))
game = hn.Game('quick', deal=7)
display(w.HBox([hn.Table(game, seat=seat, pace=0) for seat in (0, 1)]).add_class('seats'))
label = w.Label('A label')
"""
OURS = ":is(.hn-table, .hn-row, .hn-form)"
# The widgets that are squeezed, or that stick out of their container.
MISFITS = """(widgets) => widgets.flatMap((widget) => {
    const container = widget.closest("[class*=' in-']");
    const [inner, outer] = [widget, container].map((each) => each.getBoundingClientRect());
    const fits = inner.width >= 280 && inner.height >= 90 && inner.right <= outer.right + 1 && inner.bottom <= outer.bottom + 1;
    return fits ? [] : [`${widget.className} ${container.className.match(/ in-\\S+/)}: ${inner.width} by ${inner.height}`];
})"""


def code_for(layout):
    return CELL + "".join(
        f"make = lambda: {code}\nwidget = make()\n"
        + "".join(f"display({CONTAINERS[name]}.add_class('in-{name}'))\n" for name in names)
        for code, names in layout.items()
    )


@pytest.fixture(params=LAYOUTS)
def opened(request, notebooks, new_page):
    """The page with the cell's outputs, its server, and the number of widgets in containers."""
    path = harness.write_notebook(notebooks / "all.ipynb", code_for(layout := LAYOUTS[request.param]))
    with ExitStack() as stack:
        if request.param == "Voilà":
            server = stack.enter_context(harness.voila_site(path, command=harness.STOCK_VOILA, cwd=ROOT))
            page = new_page("about:blank", excuse=harness.STOCK_VOILA_FAULTS)
            page.goto(server.url, wait_until="commit")  # it loads only once the cell has run
        else:
            server = request.getfixturevalue("jupyter")
            harness.run_all(page := new_page(f"{server.url}lab/workspaces/containers/tree/all.ipynb"))
        yield page, server, sum(map(len, layout.values()))
        page.goto("about:blank")


def test_widgets_show_and_work_in_containers_until_the_kernel_restarts(opened):
    page, server, count = opened
    widgets = page.locator(f"[class*=' in-'] {OURS}")
    expect(widgets).to_have_count(count, timeout=180_000)
    assert widgets.evaluate_all(MISFITS) == []
    assert (
        max(page.locator(".hn-scrub:visible").evaluate_all("bars => bars.map(bar => bar.offsetHeight)")) < 160
    )
    expect(page.locator(".hn-still:visible")).to_have_count(0)

    page.locator(".in-Output-in-HBox .hn-row button").first.click()
    expect(page.locator(".hn-row [aria-pressed=true]")).to_have_count(2)  # in both containers

    page.locator(".widget-interact .noUi-base").first.click(position={"x": 100, "y": 2})  # the slider's track
    harness.step(page.locator("[class*=deal-]:not(.deal-7) .hn-table"))
    expect(page.locator(".deal-7")).to_have_count(0)

    left, right = page.locator(".seats .hn-table").all()
    left.scroll_into_view_if_needed()
    boxes = left.bounding_box(), right.bounding_box()
    assert boxes[0]["y"] == boxes[1]["y"] and abs(boxes[0]["width"] - boxes[1]["width"]) < 1
    while harness.status(right) == "your-move":
        assert harness.click_next(right)
        expect(page.locator(".seats [data-status=your-move]")).to_have_count(1)
    expect(left).to_have_attribute("data-status", "your-move")

    if "all.ipynb" in page.url:
        page.get_by_role("menuitem", name="Kernel", exact=True).click()
        page.locator('.lm-Menu [data-command="kernelmenu:restart"]').click()
        page.locator(".jp-Dialog .jp-mod-accept").click()
        advice = "run all cells"
    else:
        (kernel := server.kernel_of(page)).suspend()  # as silent as one that has been culled
        harness.click_next(left)
        expect(left).to_contain_text("If it has stopped, reload the page.")
        kernel.kill()
        advice = "reload the page"
    expect(page.locator(".seats .hn-stopped")).to_contain_text([advice] * 2)

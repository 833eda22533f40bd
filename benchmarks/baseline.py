"""The baseline for the page's times: a widget with one button, served the same way as the site."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat

from tests.browser import harness

ONE_BUTTON = '''
import anywidget, traitlets

class Button(anywidget.AnyWidget):
    _esm = """export default { render({model, el}) {
        el.innerHTML = '<div class="hn-table" data-status="your-move"><button data-playable>0</button></div>';
        document.getElementById("hn-loading").remove();
        const [table, button] = [el.firstChild, el.querySelector("button")];
        button.onclick = () => { table.dataset.status = "waiting"; model.send({}); };
        model.on("change:count", () => {
            button.textContent = model.get("count");
            table.dataset.status = model.get("count") < 100 ? "your-move" : "over";
        });
    }}"""
    count = traitlets.Int().tag(sync=True)

button = Button()
button.on_msg(lambda *_: button.set_trait("count", button.count + 1))
button
'''


@contextmanager
def one_button() -> Iterator[harness.Server]:
    with tempfile.TemporaryDirectory() as folder:
        notebook, port = Path(folder, "button.ipynb"), harness.free_port()
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(ONE_BUTTON)]), notebook)
        serve = f"from hatred_nb.server.play import serve; serve({port}, False, notebook={str(notebook)!r})"
        with harness.running([sys.executable, "-c", serve], port, "voila/static/voila.js") as server:
            yield server

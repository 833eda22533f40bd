"""Firefox and WebKit as Debian builds them, which Playwright cannot drive. Three WebDriver commands are enough."""

import json
import re
import shutil
import subprocess
import tempfile
import time
import urllib.request
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

import websocket

from tests.browser import harness

_FIREFOX_SETTINGS = {
    # It reaches no other host.
    "network.proxy.type": 0,
    "network.dns.forceResolve": "127.0.0.1",
    # It spends no time on spare processes, or on optimising all of Pyodide in the background.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "javascript.options.wasm_optimizingjit": False,
}
_FIND = """async (selectors, text) => {
    for (const deadline = performance.now() + 80000; performance.now() < deadline; ) {
        for (const selector of selectors) for (const node of document.querySelectorAll(selector)) {
            if (!node.textContent.includes(text) || node.closest("[data-status=waiting]")) continue;
            node.scrollIntoView({block: "nearest"});
            const box = node.getBoundingClientRect();
            const point = [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
            if (node.contains(document.elementFromPoint(...point))) return {selector, point};
        }
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
    throw new Error(`No ${selectors} ${text} in: ${document.body.innerText}`);
}"""

_READ = """async (selector, name) => {
    for (let tries = 0; tries < 1500 && !document.querySelector(selector); tries++)
        await new Promise((resolve) => setTimeout(resolve, 50));
    return document.querySelector(selector)[name] ?? document.querySelector(selector).getAttribute(name);
}"""


class Tab:
    """``driver`` can ``open`` an address, ``run`` a script that gives a promise of JSON, and ``act``."""

    def __init__(self, driver):
        self.open, self._driver = driver.open, driver

    def value(self, function, *arguments):
        call = f"Promise.resolve(({function})(...{json.dumps(arguments)}))"
        return json.loads(self._driver.run(f"{call}.then((value) => JSON.stringify(value ?? null))"))

    def find(self, *selectors, text=""):
        """Waits until one of them is in sight and at rest, and says which, and where."""
        return self.value(_FIND, selectors, text)

    def text_of(self, selector, attribute="textContent"):
        """Waits until there is such an element."""
        return self.value(_READ, selector, attribute)

    def click(self, *selectors, text=""):
        self.click_at(*self.find(*selectors, text=text)["point"])

    def click_at(self, x, y):
        steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.value(
            "() => void (window.clicked = new Promise((seen) => addEventListener('click', () => seen(), true)))"
        )
        self._driver.act([{"type": "pointer", "id": "mouse", "actions": steps}])
        self.value("() => window.clicked")  # WebKit's driver answers before the page has had the click


class _Bidi:
    """A tab with storage of its own."""

    def __init__(self, ask):
        user = ask("browser.createUserContext")["userContext"]
        self._ask, self._tab = ask, ask("browsingContext.create", type="window", userContext=user)["context"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def run(self, script):
        done = self._ask(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True
        )
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return done["result"]["value"]

    def act(self, actions):
        self._ask("input.performActions", context=self._tab, actions=actions)


@contextmanager
def _process(*command, ready):
    """Gives what ``ready`` finds in its output."""
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + 90
            while not (found := ready(said := Path(log.name).read_text(errors="replace"))):
                assert process.poll() is None and time.monotonic() < deadline, said
                time.sleep(0.1)
            yield found
        finally:
            harness.stop(process)


@contextmanager
def firefox():
    """Gives a function that opens a tab."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is not on the PATH"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        settings = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in _FIREFOX_SETTINGS.items())
        Path(profile, "user.js").write_text("\n".join(settings))
        command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        with (
            _process(*command, ready=re.compile(r"ws://\S+:\d+\n").search) as found,
            closing(
                websocket.create_connection(f"{found[0].strip()}/session", 120, suppress_origin=True)
            ) as line,
        ):
            numbers = count()

            def ask(method, **params):
                line.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
                answer = json.loads(line.recv())
                assert answer["type"] == "success", answer
                return answer["result"]

            ask("session.new", capabilities={})
            yield lambda: Tab(_Bidi(ask))


class _Classic:
    def __init__(self, url):
        self._url = f"{url}/session"
        wishes = {"alwaysMatch": {"timeouts": {"script": 100_000}}}
        self._url += "/" + self._ask("", capabilities=wishes)["sessionId"]
        self._ask("/window/rect", width=1280, height=900)

    def _ask(self, path, **body):
        with urllib.request.urlopen(self._url + path, json.dumps(body).encode(), 120) as answer:
            return json.load(answer)["value"]

    def open(self, url):
        self._ask("/url", url=url)

    def run(self, script):
        value, fault = self._ask(
            "/execute/sync",
            script=f"return {script}.then((v) => [v, null], (e) => [null, `${{e}}`])",
            args=[],
        )
        assert not fault, fault
        return value

    def act(self, actions):
        self._ask("/actions", actions=actions)


@contextmanager
def webkit():
    """The same, for Debian's webkit2gtk-driver and xvfb. A driver has one session, so each tab has a driver."""
    with ExitStack() as drivers:

        def new_tab():
            port = harness.free_port()
            command = ["xvfb-run", "-a", "-s", "-screen 0 1400x1000x24", "WebKitWebDriver", f"--port={port}"]
            return Tab(
                _Classic(drivers.enter_context(harness.running(command, port, "status")).url.rstrip("/"))
            )

        yield new_tab

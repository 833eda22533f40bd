"""Builds the static site's page, service worker and manifest."""

import json
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from html import escape
from pathlib import Path, PurePosixPath

from hatred_nb.draw.faces import all_definitions
from hatred_nb.frontend import built
from hatred_nb.i18n import LANGUAGES, Message, msg, say
from hatred_nb.jobs import InThisThread
from hatred_nb.screens.connection import Connection
from hatred_nb.screens.context import Settings
from hatred_nb.server.frame import DESCRIPTION, THEME_COLOUR, TITLE, framed, icon
from hatred_nb.static.archives import Files
from hatred_nb.static.folder import ASSETS, NO_JEKYLL
from hatred_nb.static.worker import SiteSettings, site_screen

Part = Mapping[str, tuple[str, bytes]]  # maps each name that the web worker uses to a file suffix and content
_ICON_SIZES = (192, 512)
_FETCHING = {"game": msg("Loading the game…"), "search": msg("Loading the bots and the coach…")}
_TROUBLES = {
    "file": msg(
        "A browser will not run this page from a file. Put its folder on a web host, or run "
        "“python -m http.server” in that folder and open http://localhost:8000."
    ),
    "old": msg(
        "This browser is too old for the game, or has WebAssembly switched off. "
        "Update it, or open this page in a recent Chrome, Firefox or Safari."
    ),
    "download": msg("The game could not be downloaded. Check the connection, and reload the page."),
    "damaged": msg(
        "The game could not be downloaded: a file is missing or damaged. "
        "The site may be in the middle of an update, so reload the page in a minute."
    ),
    "fault": msg("The game has stopped. Close other tabs to free some memory, and reload the page."),
}
_NO_SCRIPTS = msg("The game needs JavaScript. Allow it for this page, and reload.")
# The script that shows why the site cannot start. It is old JavaScript, so that an old browser can run it.
_GUARD = """
function hnGiveUp(cause) {
  var box = document.getElementById("hn-trouble");
  if (!box.hidden) return;
  box.hidden = box.querySelector("[data-cause=" + cause + "]").hidden = false;
  box.querySelector("button").hidden = cause === "file" || cause === "old";
  document.querySelector("main").inert = true;
}
if (location.protocol === "file:") hnGiveUp("file");
else if (!(window.WebAssembly && window.Worker && Object.hasOwn)) hnGiveUp("old");
"""
# The script that adds a missing final slash to the address, before any relative path is resolved. Some hosts serve
# the page at /cards without redirecting to /cards/, and others redirect back, so it changes the address in place.
_ADD_SLASH = r"""
if (!/(\/|\/index|\.html?)$/i.test(location.pathname))
  history.replaceState(history.state, "", location.pathname + "/" + location.search + location.hash);
"""


def site_files(game: Part, search: Part, lock: object, settings: SiteSettings) -> Files:
    """Returns all the site's files by path. ``lock`` is the content of Pyodide's lock file.

    The page holds its own scripts and styles, so every other file that it needs can be checked before it is used.
    """
    files: Files = {}

    def add(name: str, content: bytes) -> str:
        plain = PurePosixPath(name)
        path = f"{ASSETS}/{plain.stem}-{sha256(content).hexdigest()[:12]}{plain.suffix}"
        files[path] = content
        return path

    def listed(part: Part) -> dict[str, dict[str, object]]:
        return {
            name: {
                "path": add(name + suffix, content),
                "size": len(content),
                "sha256": b64encode(sha256(content).digest()).decode(),
            }
            for name, (suffix, content) in part.items()
        }

    icons = {
        size: add(f"icon{size}.png", Path(__file__).with_name(f"icon-{size}.png").read_bytes())
        for size in _ICON_SIZES
    }
    assets = {"game": listed(game), "search": listed(search)}
    first = {
        lang: {"faces": all_definitions(lang), "state": _start_page(lang, settings)} for lang in LANGUAGES
    }
    site = {"worker": built("worker.js"), "files": {"lock": lock, **assets}, "first": first}
    version = sha256((_head(icons[192]) + _body(site)).encode()).hexdigest()[:12]
    page = framed(_head(icons[192]), _body(site | {"version": version}))
    kept = {"page": page, **assets}
    return files | {
        "index.html": page.encode(),
        "sw.js": f"self.HN_SITE = {json.dumps(kept, ensure_ascii=False)};\n{built('service-worker.js')}".encode(),
        "manifest.json": json.dumps(_manifest(icons, version), ensure_ascii=False, indent=1).encode(),
        NO_JEKYLL: b"",
    }


def _start_page(lang: str, settings: SiteSettings) -> object:
    """Returns the first state that a new visitor is sent."""
    states: list[str] = []
    connection = Connection(states.append, lambda _: None, Settings(), InThisThread())
    connection.open(site_screen(connection.context, settings))
    connection.receive({"do": "hello", "query": "", "languages": [lang]})
    return json.loads(states[-1])


def _in_each_language(words: Message, tag: str) -> str:
    return "".join(f'<{tag} lang="{lang}">{escape(say(words, lang))}</{tag}>' for lang in LANGUAGES)


def _head(picture: str) -> str:
    description = escape(" ".join(say(DESCRIPTION, lang) for lang in LANGUAGES))
    return f"""<script>{_ADD_SLASH}</script>
<meta name="description" content="{description}">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="{picture}">
<style>{built("page.css")}{built("static.css")}</style>"""


def _body(site: object) -> str:
    fetching = "".join(
        f'<span class="hn-{part}">{_in_each_language(words, "span")}</span>'
        for part, words in _FETCHING.items()
    )
    troubles = "".join(
        f'<div data-cause="{cause}" hidden>{_in_each_language(words, "p")}</div>'
        for cause, words in _TROUBLES.items()
    )
    reload = " · ".join(say(msg("Reload"), lang) for lang in LANGUAGES)
    data = json.dumps(site, ensure_ascii=False, separators=(",", ":")).replace("</", "<\\/")
    return f"""<label id="hn-fetching" class="hn-game">{fetching}<progress value="0"></progress></label>
<div id="hn-trouble" role="alert" hidden>{icon()}{troubles}<button onclick="location.reload()">{reload}</button></div>
<noscript><div id="hn-trouble">{icon()}{_in_each_language(_NO_SCRIPTS, "p")}</div></noscript>
<script>{_GUARD}</script>
<script type="application/json" id="hn-site">{data}</script>
<script type="module">{built("static.js")}</script>"""


def _manifest(icons: Mapping[int, str], version: str) -> object:
    return {
        "name": TITLE,
        "short_name": "Hatred & Malice",
        "version": version,  # browsers ignore it; the page compares it with its own
        "start_url": ".",
        "display": "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": THEME_COLOUR,
        "icons": [
            {"src": path, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
            for size, path in icons.items()
        ],
    }

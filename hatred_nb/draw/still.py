"""Still pictures for notebooks in which nothing is running: untrusted, reopened or exported.

Jupyter shows neither a widget nor an SVG output in a notebook that it does not trust. It does show HTML
with an image in it, so every picture is offered in that form too.
"""

import re
from html import escape
from typing import Any
from urllib.parse import quote

from hatred_nb.i18n import msg, say

# Not "hn-fallback": notebooks saved with 0.1.0 hold a style that hides every row around that class.
FALLBACK_CLASS = "hn-still"

# JupyterLab adds this CSS class to a widget's output when it cannot restore the widget. nbconvert always adds it,
# and draws the widget only if its scripts load. In other hosts nothing matches, so the fallback stays hidden.
_FAILED = ".jupyter-widgets"
# Any other widget's output. Until the widget is drawn it says "Loading widget...", and after a reload
# JupyterLite leaves it so.
_LOADING_OR_LIVE = f".jp-NotebookPanel .lm-Panel:not(:empty,{_FAILED})"
# A row's parts are selected as direct children, since an Output widget puts rows within a row.
_WIDGET_OUTPUT = f".jp-OutputArea-output:is({_FAILED},{_LOADING_OR_LIVE})"
_ROW = ".jp-OutputArea-child"
_WITH_FALLBACK = f"{_ROW}:has(> * > .{FALLBACK_CLASS})"
_ABOVE_A_WIDGET = f"{_ROW}:has(+ {_ROW} > {_WIDGET_OUTPUT})"
_ABOVE_A_LIVE_ONE = f"{_ROW}:has(+ {_ROW} > {_WIDGET_OUTPUT} > :not(script))"
_FALLBACK_STYLE = (
    f"{_ABOVE_A_WIDGET} > * > .{FALLBACK_CLASS}{{display:block!important}}"
    f"{_WITH_FALLBACK}:is(:not({_ABOVE_A_WIDGET}),{_ABOVE_A_LIVE_ONE}){{display:none}}"
    # A widget that is really loading has a second before the picture takes the place of those words.
    f"{_WITH_FALLBACK}:has(+ {_ROW} > :is({_LOADING_OR_LIVE})){{animation:hn-still-hidden 0s 1s backwards}}"
    f"{_WITH_FALLBACK} + {_ROW}:has(> :is({_LOADING_OR_LIVE})):not(:has(> {_WIDGET_OUTPUT} > *))"
    "{animation:hn-still-hidden 0s 1s forwards}"
    "@keyframes hn-still-hidden{from,to{position:absolute;visibility:hidden}}"
)


def picture_html(svg: str) -> str:
    """The picture as an image element, with its title for those who cannot see it."""
    title = re.search(r'(?<=<title>)[^<]*|(?<=aria-label=")[^"]*', svg)
    alt = title[0].replace('"', "&quot;") if title else ""
    source = quote(svg, safe=' "/:;=,()')  # shorter than base64, and the SVG stays legible
    return f'<img alt="{alt}" style="max-width:100%" src=\'data:image/svg+xml,{source}\'>'


def still_html(svg: str, lang: str) -> str:
    """What stands for a widget: its picture, if it has one, and a line on how to bring it back."""
    if svg:
        picture, advice = (
            picture_html(svg),
            msg("This is a still picture. Run all cells to bring it to life."),
        )
    else:
        picture, advice = "", msg("Run all cells to see the controls.")
    return f"{picture}<p><em>{escape(say(advice, lang))}</em></p>"


def still_bundle(data: dict[str, Any], svg: str, lang: str) -> dict[str, Any]:
    """A widget's own bundle, with what to show where widgets are not allowed. ``svg`` may be empty."""
    return data | {"text/html": still_html(svg, lang)} | ({"image/svg+xml": svg} if svg else {})


def fallback_bundle(svg: str, lang: str) -> dict[str, Any]:
    """An output to put just above a widget's. It stays hidden unless that widget is dead.

    A trusted or exported notebook chooses the widget from a bundle even when it cannot show it, and never
    looks at the rest. So a picture for that case has to be an output of its own.
    """
    html = (
        f'<style>{_FALLBACK_STYLE}</style><div class="{FALLBACK_CLASS}" hidden>{still_html(svg, lang)}</div>'
    )
    return {"text/html": html, "text/plain": ""}

"""The HTML around the site. Its templates extend the frame of Voilà's template, so every host looks alike."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from hatred_nb.i18n import LANGUAGES, msg, say

TITLE = "Hatred and Malice · Ненависть и злоба"
DESCRIPTION = msg("Learn and play a patience for two, in your browser.")
THEME_COLOUR = "#145537"
_VOILA_TEMPLATE = Path(__file__).parent / "jupyter" / "voila" / "templates" / "hatred"
_templates = Environment(
    loader=FileSystemLoader([Path(__file__).with_name("templates"), _VOILA_TEMPLATE]), autoescape=True
)
_templates.filters["in_each_language"] = lambda words: [(lang, say(words, lang)) for lang in LANGUAGES]


def render(template: str, **values: object) -> str:
    return _templates.get_template(template).render(values)


def icon() -> str:
    return render("icon.svg").strip()


def framed(head: str, body: str) -> str:
    """Returns a whole page that says it is loading, with this HTML added to it."""
    return render("frame.html.j2", head=Markup(head), body=Markup(body))

"""What stands around a page that Voilà does not write. It has the icon and the styles of the one that Voilà does."""

from pathlib import Path
from urllib.parse import quote

TITLE = "Hatred and Malice · Ненависть и злоба"
THEME_COLOUR = "#145537"
_TEMPLATE = Path(__file__).parent / "jupyter" / "voila" / "templates" / "hatred"


def icon() -> str:
    return (_TEMPLATE / "icon.svg").read_text(encoding="utf-8").strip()


def framed(head: str, body: str = "") -> str:
    """A whole page that says it is loading, with this HTML added to it."""
    return f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="theme-color" content="{THEME_COLOUR}">
<title>{TITLE}</title>
<link rel="icon" href="data:image/svg+xml,{quote(icon())}">
<style>{(_TEMPLATE / "page.css").read_text(encoding="utf-8")}</style>
{head}
<div id="hn-loading" role="status">{icon()}<p>Shuffling the cards…<br><span lang="ru">Тасуем карты…</span></p>
<p class="hn-late">This is taking long. Try reloading the page.<br>
<span lang="ru">Что-то долго. Попробуйте обновить страницу.</span></p></div>
<main></main>
{body}
</html>"""

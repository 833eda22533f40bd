"""HTML in which whatever is not marked as HTML stays text."""

from html import escape
from importlib import resources

from hatred_nb.i18n import Phrase, say


class Html(str):
    """Text that needs no more escaping."""


Content = Phrase | str | None


class Writer:
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def __call__(self, name: str, /, *contents: Content, **attributes: str) -> Html:
        """An element. ``name`` may end in a class, as in "p.note". Contents that are None are left out."""
        name, _, kind = name.partition(".")
        attributes |= {"class": kind} if kind else {}
        opening = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
        return Html(f"<{name}{opening}>" + ("" if name == "img" else f"{self.join(*contents)}</{name}>"))

    def join(self, *contents: Content) -> Html:
        return Html(
            "".join(
                each if isinstance(each, Html) else escape(say(each, self.lang)) for each in contents if each
            )
        )

    def page(self, kind: str, title: Phrase | str, *contents: Content) -> str:
        """A whole page, which needs no other file and runs no script."""
        style = resources.files(__package__).joinpath("report.css").read_text("utf-8")
        return (
            f'<!doctype html>\n<html lang="{self.lang}"><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
            f"{self('title', title)}<style>{style}</style></head>{self(f'body.{kind}', *contents)}</html>\n"
        )

"""Pages of a sentence or two, which need no kernel."""

from html import escape

from tornado.web import RequestHandler

from hatred_nb.i18n import LANGUAGES, Message, msg, say
from hatred_nb.i18n.language import language_code


def plain_page(handler: RequestHandler, status: int, words: Message, link: str | None = None) -> None:
    """The words in every language, the visitor's first."""
    wanted = language_code(handler.request.headers.get("Accept-Language", "")[:2])
    languages = sorted(LANGUAGES, key=lambda lang: lang != wanted)
    body = "".join(f'<p lang="{lang}">{escape(say(words, lang))}</p>' for lang in languages)
    title = "Hatred and Malice · Ненависть и злоба"
    if link is not None:
        body += f'<p><a href="{escape(link)}">{title}</a></p>'
    handler.set_status(status)
    handler.finish(
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,"><title>{title}</title>'
        '<main style="max-width:30em;margin:25vh auto;padding:0 1em;font:18px/1.5 system-ui,sans-serif;text-align:center">'
        f"{body}</main></html>"
    )


class PlainErrors:
    """Jupyter's error pages need templates and routes that are not served here."""

    write_error = RequestHandler.write_error


class NothingHere(RequestHandler):
    def initialize(self, base_url: str) -> None:
        self.base_url = base_url

    def prepare(self) -> None:
        if self.request.path + "/" == self.base_url:
            self.redirect(self.base_url + (f"?{self.request.query}" if self.request.query else ""))
        else:
            plain_page(self, 404, msg("There is nothing at this address."), self.base_url)

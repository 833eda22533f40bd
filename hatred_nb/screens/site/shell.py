"""What stands around every section of a web page: the header, the banner, the tab's title and the address."""

from collections.abc import Sequence
from typing import Literal

from hatred_nb.i18n import LANGUAGES, msg
from hatred_nb.i18n.language import language_code
from hatred_nb.screens.context import Context
from hatred_nb.screens.routes import Route, on
from hatred_nb.screens.settings import SLOWEST_PACE, SetLanguage
from hatred_nb.screens.site.state import Section, SiteLabels, SiteState

LABELS = SiteLabels(
    title=msg("Hatred and Malice"),
    busy=msg("The server is busy, and this is taking long. Your game is kept in this browser."),
    silent=msg("The server is not answering. Wait a little, or reload: your game is kept in this browser."),
    lost=msg("The connection to the game has ended. Reload to go on: your game is kept in this browser."),
    unkept=msg(
        "The connection to the game is lost, and this browser could not keep it. Reloading starts afresh."
    ),
    reload=msg("Reload"),
    copy=msg("Copy"),
    copied=msg("Copied"),
    cancel=msg("Cancel"),
    close=msg("Close"),
)
# For the front page of ``hatred play``.
FRONT_PAGE_LABELS: SiteLabels = {
    **LABELS,
    "silent": msg("No connection. This page will come back by itself, and your game is kept."),
    "reload": None,
}
# For a page whose game the server keeps.
SERVER_LABELS: SiteLabels = {
    **LABELS,
    "busy": msg("The server is busy, and this is taking long."),
    "silent": msg("No connection. This page will come back by itself, and the server has kept everything."),
    "reload": None,
}
# For a page whose Python runs in the browser.
STATIC_LABELS: SiteLabels = {
    **LABELS,
    "busy": msg("This is taking long. Wait a little, or reload: your game is kept in this browser."),
}


def shell(
    context: Context, section: Section | None, labels: SiteLabels = LABELS, keeps: Sequence[str] = ("",)
) -> SiteState:
    """With no section, the page says hello."""
    other: Literal["en", "ru"] = "ru" if context.settings.lang == "en" else "en"
    return SiteState(
        kind="site",
        labels=labels,
        keeps=list(keeps),
        home=None,
        pages=[],
        page=None,
        buttons=[],
        other={"request": SetLanguage(other), "code": other, "name": LANGUAGES[other]},
        path=None,
        address={},
        call=None,
        section=section,
        restore=[],
    )


def language_route(context: Context) -> Route:
    def choose(request: SetLanguage) -> None:
        context.memory.put("setting", "lang", request.value)
        context.settings.change(lang=request.value)

    return on(SetLanguage, choose)


def settle(
    context: Context, languages: Sequence[str], lang: str | None = None, pace: float | None = None
) -> None:
    """What a link asks for comes before what is kept, and that before the browser's own languages."""
    kept = context.memory.of("setting")
    codes = (language_code(str(tag)) for tag in (lang, kept.get("lang"), *languages[:20]))
    wanted = kept.get("pace") if pace is None else pace
    context.settings.change(
        lang=next((code for code in codes if code in LANGUAGES), None),
        pace=wanted if isinstance(wanted, int | float) and 0 <= wanted <= SLOWEST_PACE else None,
        tutor=kept.get("tutor") is True,
    )

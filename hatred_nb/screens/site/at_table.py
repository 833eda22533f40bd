"""What the web page adds to a table: the way to the start page, a link to the deal, and the record."""

from collections.abc import Callable, Iterator

from hatred_nb.i18n import msg, one_after_another
from hatred_nb.screens.elements import Button
from hatred_nb.screens.protocol import Request
from hatred_nb.screens.routes import Answer, Route, on
from hatred_nb.screens.site.address import deal_link
from hatred_nb.screens.site.record import Record, rival_in
from hatred_nb.screens.table.ending import end_screen_of
from hatred_nb.screens.table.files import UPLOAD_BUTTON
from hatred_nb.screens.table.games import NOT_BY_NUMBER
from hatred_nb.screens.table.requests import NewGame, OfferPaste
from hatred_nb.screens.table.state import TableState
from hatred_nb.session import Session


class OpenStartPage(Request, do="form"): ...


class ShareDeal(Request, do="share"): ...


_SHARE = Button(request=ShareDeal(), label=msg("Share this deal"))


class AtTheSite:
    def __init__(self, session: Session, record: Record, open_start_page: Callable[[], None]) -> None:
        self._session, self._record, self._open_start_page = session, record, open_start_page

    def routes(self) -> Iterator[Route]:
        yield on(OpenStartPage, lambda _: self._open_start_page())
        yield on(ShareDeal, self._share)

    def _share(self, _: ShareDeal) -> Answer:
        if self._session.game.deal is None:
            return Answer(NOT_BY_NUMBER)
        return Answer(
            dialog={
                "title": msg("Share this deal"),
                "text": msg("This link deals the same cards under the same rules."),
                "link": deal_link(self._session.game),
                "onlyHere": msg("This address works only on this computer."),
            }
        )

    def draw(self, state: TableState) -> None:
        side = state["side"]
        # The start page offers the way back, so nothing is given up.
        to_start = Button(request=OpenStartPage(), label=msg("New game"))
        side["main"] = [to_start if button["request"] == NewGame() else button for button in side["main"]]
        for button in side["rest"]:
            if button["request"] in (UPLOAD_BUTTON["request"], OfferPaste()):
                button["confirm"] = None
        side["rest"].append(_SHARE)
        if ending := end_screen_of(state):
            ending["buttons"].append(_SHARE)
            if (rival := rival_in(self._session.game)) and (line := self._record.line(rival)):
                ending["text"] = one_after_another([ending["text"], line])

"""From a finished game to its review or its replay, and from there to a game that goes another way."""

from collections.abc import Iterator

from hatred_nb.engine.game import tags
from hatred_nb.i18n import msg
from hatred_nb.screens.elements import Button
from hatred_nb.screens.replay.playback import ALL, Playback
from hatred_nb.screens.replay.screen import ReplayScreen
from hatred_nb.screens.routes import Route, on
from hatred_nb.screens.table import requests as ask
from hatred_nb.screens.table.ending import end_screen_of
from hatred_nb.screens.table.games import Begin
from hatred_nb.screens.table.screen import TableScreen
from hatred_nb.screens.table.state import TableState

_REVIEW = Button(request=ask.OpenReview(), label=msg("Review"))
_LEAVE = Button(request=ask.LeaveReplay(), label=msg("Back to the table"))
_PLAY_ON = Button(request=ask.PlayOn(), label=msg("Play on from here"))
_BACK = Button(request=ask.BackToReviewed(), label=msg("Back to the reviewed game"))


class LookingBack:
    def __init__(self, table: TableScreen, begin: Begin) -> None:
        self._table, self._session, self._begin = table, table.session, begin

    def routes(self) -> Iterator[Route]:
        if self._session.is_over:
            yield on(ask.OpenReview, lambda _: self._review())
            yield on(ask.OpenAllCards, self._open_all_cards)
        if self._table.replay:
            yield on(ask.LeaveReplay, lambda _: self._table.look_at_table())
            yield on(ask.PlayOn, self._play_on)
        if self._session.reviewed:
            yield on(ask.BackToReviewed, self._go_back)

    def _playback(self) -> Playback:
        return Playback(self._table.context, self._session.game, self._table.board.cast)

    def _review(self) -> None:
        game, playback = self._session.game, self._playback()
        seats = sorted(
            self._table.board.seats or range(game.rules.players),
            key=lambda seat: seat == self._session.winner,
        )
        playback.go(0, seats[0])
        may_play_on = self._table.viewer.may_ask(ask.PlayOn, self._session)
        self._table.look_back(
            ReplayScreen(
                playback,
                [_LEAVE],
                reviewing=seats,
                onward=[_PLAY_ON] * may_play_on,
                opened_by=[ask.OpenReview()],
            )
        )

    def _open_all_cards(self, _: ask.OpenAllCards) -> None:
        playback = self._playback()
        playback.go(0, ALL)
        self._table.look_back(ReplayScreen(playback, [_REVIEW, _LEAVE], opened_by=[ask.OpenAllCards()]))

    def _play_on(self, _: ask.PlayOn) -> None:
        if self._table.replay:
            game = self._table.replay.playback.position()
            tags(game).assisted, tags(game).resigned = True, None
            self._begin(game, self._session.players, self._session.reviewed or self._session.game.copy())

    def _go_back(self, _: ask.BackToReviewed) -> None:
        if self._session.reviewed:
            self._begin(self._session.reviewed, self._session.players)
            self._review()

    def draw(self, state: TableState) -> None:
        main = state["side"]["main"]
        if ending := end_screen_of(state):
            ending["buttons"] += [_REVIEW, {"request": ask.OpenAllCards(), "label": msg("Open all cards")}]
            main[0] = {**_REVIEW, "meanwhile": main[0]}  # it would give the result away
        if self._session.reviewed:
            state["side"]["rest"].append(_BACK)
            if ending:
                ending["buttons"].append(_BACK)

"""Taking a move back, saving the game, and changing it for another."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from hatred_nb.engine.deal import Start, deal_cards
from hatred_nb.engine.game import Game, game_from, start_of, tags
from hatred_nb.i18n import msg
from hatred_nb.screens.elements import Button
from hatred_nb.screens.routes import Answer, Route, on
from hatred_nb.screens.table import requests as ask
from hatred_nb.screens.table.ending import end_screen_of
from hatred_nb.screens.table.files import PASTE_BOX, PASTE_TITLE, UPLOAD_BUTTON, open_sent_game
from hatred_nb.screens.table.screen import TableScreen
from hatred_nb.screens.table.state import TableState
from hatred_nb.session import Player, against, saved_players

NOT_BY_NUMBER = msg("This game was not dealt by number. Download it to keep its cards.")


class Begin(Protocol):
    """Puts another game on the table: the session's own way, or that of whoever keeps the visitor's games."""

    def __call__(self, game: Game, players: Sequence[Player], reviewed: Game | None = None) -> None: ...


class Games:
    def __init__(self, table: TableScreen, begin: Begin, is_widget: bool) -> None:
        self._table, self._session, self._begin = table, table.session, begin
        self._is_widget = is_widget  # and so has no form for a new game

    def routes(self) -> Iterator[Route]:
        game = self._session.game
        if self._session.can_undo:
            yield on(ask.Undo, lambda _: game.undo(), at=self._table.board.revision)
        yield on(ask.NewGame, lambda _: self._restart(deal_cards(game.rules, None, None, None, None)))
        yield on(ask.SameDeal, lambda _: self._restart(start_of(game)))
        yield on(ask.ShowDeal, self._show_deal)
        yield on(
            ask.SaveGame,
            lambda _: Answer(download={"name": "game.hatred", "type": "text/plain", "text": game.to_text()}),
        )
        yield on(ask.Upload, lambda request: open_sent_game(self._table.context, request, self._open))
        yield on(ask.Paste, lambda request: open_sent_game(self._table.context, request, self._open))
        yield on(ask.OfferPaste, lambda _: Answer(dialog={"title": PASTE_TITLE, "paste": PASTE_BOX}))

    def _restart(self, start: Start) -> None:
        game = game_from(start)
        tags(game).names = tags(self._session.game).names
        self._begin(game, self._session.players)

    def _open(self, game: Game) -> Answer:
        session = self._session
        same_size = game.rules.players == session.game.rules.players
        players = saved_players(game, session.seats) or (
            session.players if same_size else against("greedy", game)
        )
        if same_size and self._table.board.seats != session.humans:
            players = session.players  # others sit at this table, on screens of their own
        self._begin(game, players)
        return Answer(msg("The saved game is open."))

    def _show_deal(self, _: ask.ShowDeal) -> Answer:
        if (deal := self._session.game.deal) is None:
            return Answer(NOT_BY_NUMBER)
        how = (
            msg("In Python, give hn.Table or hn.Game the argument deal={deal}.", deal=str(deal))
            if self._is_widget
            else msg("Enter it under “More options” in a new game.")
        )
        text = msg(
            "The same number, with the same rules and dealer, always deals the same cards. {how}", how=how
        )
        return Answer(dialog={"title": msg("Deal number"), "text": text, "copy": str(deal)})

    def draw(self, state: TableState) -> None:
        can_undo = self._session.can_undo
        question = msg("Give up this game? To keep it, download it first.")
        confirm = question if can_undo and not self._session.is_over else None
        new = Button(request=ask.NewGame(), label=msg("New game"), confirm=confirm)
        again = Button(request=ask.SameDeal(), label=msg("Same deal again"), confirm=confirm)
        state["side"]["main"] += [
            {"request": ask.Undo(), "label": msg("Undo"), "disabled": not can_undo},
            new,
        ]
        state["side"]["rest"] += [
            again,
            {"request": ask.ShowDeal(), "label": msg("Deal number")},
            {"request": ask.SaveGame(), "label": msg("Download game")},
            {**UPLOAD_BUTTON, "confirm": confirm},
            {"request": ask.OfferPaste(), "label": PASTE_TITLE, "confirm": confirm},
        ]
        if ending := end_screen_of(state):
            ending["buttons"] = [{**new, "primary": True}, *ending["buttons"], again]

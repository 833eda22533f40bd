"""The card table: a board with everything that a whole game needs around it."""

from collections.abc import Mapping, Sequence
from functools import partial

from hatred_nb.engine.deal import Start, deal_cards
from hatred_nb.engine.files import MAX_BYTES, TOO_LARGE
from hatred_nb.engine.game import Game, game_from
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import LANGUAGES, N_, HatredError, Phrase, language_or_default, msg, plural, say
from hatred_nb.session import HUMAN, Player, Session, saved_players, seated
from hatred_nb.widgets.board import Board
from hatred_nb.widgets.component import Action, Json, choose_language
from hatred_nb.widgets.felt import checked_pace
from hatred_nb.widgets.narration import narrate
from hatred_nb.widgets.rules_page import rules_page

_PACES = {0.0: N_("No pauses"), 0.5: N_("Fast"), 1.0: N_("Normal"), 2.0: N_("Slow")}


class Table(Board):
    """A table to play at.

    ``game`` is a Game, or the rules or preset to deal one from. You sit in seat 0 against
    ``opponent``, unless ``seats`` lists each player: "human", a bot's name, or a function
    ``(view, rng)``. ``pace`` scales the pauses, and ``auto_forced`` lets forced moves play themselves.
    """

    def __init__(
        self,
        game: Game | Rules | str = "hatred",
        *,
        opponent: Player | None = None,
        seats: Sequence[Player] | None = None,
        deal: int | None = None,
        pace: float = 1,
        auto_forced: bool | None = None,
        lang: str | None = None,
    ) -> None:
        lang, pace = language_or_default(lang), checked_pace(pace)
        if opponent is not None and seats is not None:
            raise HatredError(msg("Give an opponent or seats, not both."))
        if not isinstance(game, Game):
            game = Game(game, deal=deal)
        elif deal is not None:
            raise HatredError(msg("That game has already been dealt, so leave out deal=."))
        session = _session_for(game, seats if opponent is None else against(opponent, game))
        if auto_forced is not None:
            session.auto_forced = bool(auto_forced)
        super().__init__(lang, pace)
        self._sit_at(session)

    @property
    def auto_forced(self) -> bool:
        return self._session.auto_forced

    @auto_forced.setter
    def auto_forced(self, on: bool) -> None:
        self._session.set_auto_forced(bool(on))

    def _begin(self, game: Game, players: Sequence[Player]) -> None:
        session = Session(game, players)
        session.auto_forced = self.auto_forced
        self._sit_at(session)

    def _actions(self) -> Mapping[str, Action]:
        return {
            **super()._actions(),
            "undo": self._on_undo,
            "new": self._on_new,
            "again": lambda _: self._restart(self.game._start),
            "lift": self._on_lift,
            "retry": lambda _: self._session.advance(),
            "replace": self._on_replace,
            "download": lambda _: {"download": {"name": "game.hatred", "text": self.game.to_text()}},
            "upload": self._on_upload,
            "deal": self._on_deal,
            "rules": lambda _: {"dialog": rules_page(self.lang, self.game.rules.style)},
            "auto": lambda request: self._session.set_auto_forced(request.get("value") is True),
            "pace": lambda request: self.set_trait("pace", request.get("value")),
            "lang": partial(choose_language, self),
        }

    def _on_undo(self, request: Json) -> None:
        if self._is_current(request) and self._session.can_undo:
            self.game.undo()

    def _on_new(self, _: Json) -> None:
        self._restart(deal_cards(self.game.rules, None, None, None, None))

    def _restart(self, start: Start) -> None:
        self._begin(game_from(start), self._session.players)

    def _on_lift(self, request: Json) -> None:
        if self._is_current(request) and self.game.to_move in self._session.humans:
            self._viewer = self.game.to_move
            self._revision += 1
            self._redraw()

    def _on_replace(self, _: Json) -> None:
        if self._session.trouble and self.game.to_move is not None:
            players = self._session.players
            players[self.game.to_move] = "greedy"
            self._session.reseat(players)

    def _on_upload(self, request: Json) -> Json:
        game = Game.from_text(request["data"])
        same_size = game.rules.players == self.game.rules.players
        usual = self._session.players if same_size else against("greedy", game)
        self._begin(game, saved_players(game, self._session.seats) or usual)
        return {"notice": self._say(msg("The saved game is open."))}

    def _on_deal(self, _: Json) -> Json:
        if self.game.deal is None:
            return {
                "notice": self._say(msg("This game was not dealt by number. Download it to keep its cards."))
            }
        text = msg(
            "The same number, with the same rules and dealer, always deals the same cards. "
            "Enter it under “More options” in a new game."
        )
        return {
            "dialog": {
                "title": self._say(msg("Deal number")),
                "text": self._say(text),
                "copy": str(self.game.deal),
            }
        }

    def _prompt(self) -> Phrase | str:
        if self._session.trouble:
            return msg("The bot cannot move.")
        if self._is_curtained:
            return msg("Show your hand when the others have looked away.")
        return super()._prompt()

    def _surroundings(self) -> Json:
        return {"dialog": self._dialog(), "side": self._side()}

    def _dialog(self) -> Json | None:
        if self._session.trouble:
            buttons = [
                self._button("retry", msg("Try again"), primary=True),
                self._button("replace", msg("Let the greedy bot take over")),
            ]
            text = msg("{error} The game is kept as it was.", error=self._session.trouble)
            return {
                "title": self._say(msg("The bot cannot move.")),
                "text": self._say(text),
                "buttons": buttons,
            }
        if self.game.over:
            return self._end_screen()
        if self._is_curtained:
            title = msg("{name}’s turn", name=self._cast.names[self._near])
            buttons = [self._button("lift", msg("Show my hand"), primary=True, playable=True)]
            return {
                "title": self._say(title),
                "buttons": buttons,
                "curtain": True,
            }
        return None

    def _end_screen(self) -> Json:
        view = self.game.view(None)
        left = view.cards_left
        rows = [
            [
                self._say(self._cast.names[seat]),
                self._say(plural("{n} card left", "{n} cards left", left[seat])),
            ]
            for seat in sorted(range(len(left)), key=left.__getitem__)
        ]
        text = self._say(plural("The game lasted {n} turn.", "The game lasted {n} turns.", view.turns))
        if all(left):  # the last event is the result, and the one before it says why
            text = f"{narrate(view.history[-2], self._cast, view.rules, self.lang)} {text}"
        if self.game.assisted:
            text += " " + self._say(_ASSISTED)
        return {
            "title": self._say(self._prompt()).rstrip("."),
            "text": text,
            "rows": rows,
            "cheer": view.winner in self._session.humans,
            "buttons": [
                self._button("new", msg("New game"), primary=True),
                self._button("again", msg("Same deal again")),
            ],
            "dismiss": self._say(msg("Look at the table")),
        }

    def _side(self) -> Json:
        """The log and the controls beside the felt."""
        can_undo = self._session.can_undo
        question = msg("Give up this game? To keep it, download it first.")
        confirm = self._say(question) if can_undo and not self.game.over else None
        paces = {pace: self._say(msg(label)) for pace, label in _PACES.items()}
        return {
            "logTitle": self._say(msg("Moves")),
            "more": self._say(msg("More")),
            "assisted": self._say(_ASSISTED) if self.game.assisted else None,
            "main": [
                self._button("undo", msg("Undo"), disabled=not can_undo),
                self._button("new", msg("New game"), confirm=confirm),
            ],
            "rest": [
                self._button("again", msg("Same deal again"), confirm=confirm),
                self._button("deal", msg("Deal number")),
                self._button("rules", msg("Rules")),
                self._button("download", msg("Download game")),
                upload_button(self.lang) | {"confirm": confirm},
            ],
            "settings": [
                self._button("auto", msg("Play forced moves for me"), value=self.auto_forced),
                self._button(
                    "pace",
                    msg("Pace"),
                    value=self.pace,
                    options=sorted(({self.pace: f"×{self.pace:g}"} | paces).items()),
                ),
                self._button("lang", msg("Language"), value=self.lang, options=list(LANGUAGES.items())),
            ],
        }


_ASSISTED = msg("Assisted game: a move was taken back after it had shown a new card.")


def upload_button(lang: str) -> Json:
    return {
        "do": "upload",
        "label": say(msg("Upload game"), lang),
        "maxBytes": MAX_BYTES,
        "tooLarge": say(TOO_LARGE, lang),
    }


def against(opponent: Player, game: Game) -> list[Player]:
    return [HUMAN, *[opponent] * (game.rules.players - 1)]


def _session_for(game: Game, players: Sequence[Player] | None) -> Session:
    """A game has one session, which further tables share."""
    session = Session.of(game)
    if session is None:
        usual = saved_players(game) or against("greedy", game)
        return Session(game, usual if players is None else players)
    if players is not None and seated(players, game.rules.players) != session.seats:
        session.reseat(players)
    return session

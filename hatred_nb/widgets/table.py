"""The card table: a board with everything that a whole game needs around it."""

from collections.abc import Mapping, Sequence
from functools import partial

from hatred_nb.engine.deal import Start, deal_cards
from hatred_nb.engine.game import Game, game_from, start_of, tags
from hatred_nb.engine.records.files import MAX_BYTES, TOO_LARGE
from hatred_nb.engine.rules import Rules, parent_preset
from hatred_nb.i18n import LANGUAGES, N_, HatredError, Phrase, language_or_default, msg, say
from hatred_nb.screens.rules_page import rules_page
from hatred_nb.screens.table.ending import ASSISTED, end_screen
from hatred_nb.session import HUMAN, Player, Session, saved_players, seated
from hatred_nb.widgets.coached import CoachedBoard
from hatred_nb.widgets.component import Action, Json, choose_language
from hatred_nb.widgets.felt import checked_pace
from hatred_nb.widgets.playback import ALL, Playback

_PACES = {0.0: N_("No pauses"), 0.5: N_("Fast"), 1.0: N_("Normal"), 2.0: N_("Slow")}
_WAY_BACK = {"leave": msg("Back to the table")}


class Table(CoachedBoard):
    """A table to play at.

    ``game`` is a Game, or the rules or preset to deal one from. You sit in seat 0 against
    ``opponent``, unless ``seats`` lists each player: "human", a bot's name, or a function
    ``(view, rng)``. ``pace`` scales the pauses, and ``auto_forced`` lets forced moves play themselves.
    With ``tutor``, a clear mistake made on the table can be taken back before it has any effect.
    """

    _playback: Playback | None = None  # while the finished game is being looked back on

    def __init__(
        self,
        game: Game | Rules | str = "hatred",
        *,
        opponent: Player | None = None,
        seats: Sequence[Player] | None = None,
        deal: int | None = None,
        pace: float = 1,
        auto_forced: bool | None = None,
        tutor: bool = False,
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
        self.tutor = bool(tutor)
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

    def _show_afresh(self, cut: bool, opening: bool) -> None:
        self._playback = None
        super()._show_afresh(cut, opening)

    def _publish(self, cut: bool = False) -> None:
        if self._playback:
            self._playback.show()
        else:
            super()._publish(cut)

    def _actions(self) -> Mapping[str, Action]:
        return {
            **super()._actions(),
            **(self._playback.actions() if self._playback else {}),
            "review": self._on_review,
            "open": self._on_open,
            "leave": lambda _: self._game_rewound(),
            "play-on": self._on_play_on,
            "undo": self._on_undo,
            "new": self._on_new,
            "again": lambda _: self._restart(start_of(self.game)),
            "lift": self._on_lift,
            "retry": lambda _: self._session.advance(),
            "replace": self._on_replace,
            "download": lambda _: {"download": {"name": "game.hatred", "text": self.game.to_text()}},
            "upload": self._on_upload,
            "deal": self._on_deal,
            "rules": lambda _: {"dialog": rules_page(self.lang, parent_preset(self.game.rules))},
            "auto": lambda request: self._session.set_auto_forced(request.get("value") is True),
            "pace": lambda request: self.set_trait("pace", request.get("value")),
            "lang": partial(choose_language, self),
        }

    def _on_review(self, _: Json) -> None:
        from hatred_nb.widgets.study import Study  # the coach loads numeric libraries

        if self.game.over:
            seats = sorted(
                self._session.humans or range(self.game.rules.players),
                key=lambda seat: seat == self.game.winner,
            )
            self._playback = Study(self, self.game, self._cast, seats, _WAY_BACK, msg("Play on from here"))
            self._playback.go(0, seats[0])

    def _on_open(self, _: Json) -> None:
        if self.game.over:
            self._playback = Playback(self, self.game, self._cast, {"review": msg("Review"), **_WAY_BACK})
            self._playback.go(0, ALL)

    def _on_play_on(self, _: Json) -> None:
        if self._playback:
            game = self._playback.position()
            tags(game).assisted = True
            self._begin(game, self._session.players)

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
        return super()._surroundings() | {"dialog": self._dialog(), "side": self._side()}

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
        return self._tutor_dialog()

    def _end_screen(self) -> Json:
        return end_screen(self.game, self._cast, self._session.humans, self._prompt(), self.lang)

    def _side(self) -> Json:
        """The log and the controls beside the felt."""
        can_undo = self._session.can_undo
        question = msg("Give up this game? To keep it, download it first.")
        confirm = self._say(question) if can_undo and not self.game.over else None
        paces = {pace: self._say(msg(label)) for pace, label in _PACES.items()}
        return {
            "logTitle": self._say(msg("Moves")),
            "more": self._say(msg("More")),
            "assisted": self._say(ASSISTED) if self.game.assisted else None,
            "main": [
                self._button("review", msg("Review"), meanwhile=self._hint_button())
                if self.game.over
                else self._hint_button(),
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
                self._button("tutor", msg("Tutor: warn me of mistakes"), value=self.tutor),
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

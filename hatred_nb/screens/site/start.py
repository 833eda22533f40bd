"""The start page: the form for a new game, games to continue, and the way to play a friend."""

import os
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, Protocol, TypedDict
from urllib.parse import urlencode

from hatred_nb.engine.cards import read_cards
from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.naming import face
from hatred_nb.engine.rules import Rules, parent_preset
from hatred_nb.i18n import N_, Message, each_of, msg, one_after_another
from hatred_nb.lessons.courses import RULES_COURSES
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms import (
    Form,
    field_route,
    rules_title,
)
from hatred_nb.screens.learn.state import OpenLesson
from hatred_nb.screens.protocol import Answer, Button, PasteBox, Request, Route, Text, Value, on
from hatred_nb.screens.site.address import GAME_PARAMETERS, Address
from hatred_nb.screens.site.new_game_form import NewGameForm
from hatred_nb.screens.site.visitor import Visitor, reading_job
from hatred_nb.screens.table.controls import PASTE_BOX, PASTE_TITLE, UPLOAD_BUTTON, open_uploaded_game
from hatred_nb.screens.table.frames import names_in_saved_game
from hatred_nb.screens.table.state import Paste, Upload
from hatred_nb.session import HUMAN, Player

NO_SERVER = msg(
    "Playing by link needs the command “hatred play”, whose server holds the cards. "
    "Here you can play at one device: choose “Person” for both players."
)
ON_BINDER = msg(
    "On Binder a link to this server would hold its token, which lets anyone run code here. "
    "To play a friend, start “hatred play” on a computer of your own."
)


def is_on_binder() -> bool:
    return "BINDER_LAUNCH_HOST" in os.environ


class PlayFriend(Request, do="friend"): ...


class Friends(NamedTuple):
    """Where to play a friend: ``base`` is the path of the server of shared tables, or else ``refusal`` says why
    none is.
    """

    base: str | None = None
    refusal: Message = NO_SERVER


NO_FRIENDS = Friends()


class OpenTable(TypedDict):
    """One of the visitor's shared tables, as the server lists them."""

    id: str
    path: str
    label: Text
    detail: Text
    isYourTurn: bool


MAX_OFFERED = 3
_FAN = read_cards("AS 2H 3C QD KS")
_WORDS = {
    "hatred": (
        N_("Hatred and Malice"),
        N_(
            "Build runs from ace to king in the centre, whatever the suit. Be the first to get rid of your pile and your hand."
        ),
        N_("New here? Learn the game in ten minutes"),
    ),
    "classic": (
        N_("Classic Spite and Malice"),
        N_(
            "Build runs from ace to queen in the centre. Side piles hold what must wait. Be the first to empty your pile."
        ),
        N_("Learn the classic game"),
    ),
    "skipbo": (
        N_("The Skip-Bo rules"),
        N_(
            "Build runs from 1 to 12 in the centre. Side piles hold what must wait. Be the first to empty your pile."
        ),
        N_("Learn the classic game"),
    ),
}


class StartGame(Request, do="start"): ...


class Resume(Request, do="resume"):
    name: str | None  # None for the game at the table


class StartState(TypedDict):
    kind: Literal["start"]
    fan: list[str]
    title: Text
    goal: Text
    invitation: Button | None
    games: list[Button]
    tables: str | None  # where the page asks for the visitor's shared tables
    record: list[Text]
    upload: Button
    pasteTitle: Text
    paste: PasteBox
    formTitle: Text
    form: Form
    restore: list[Request]


class OpenGame(Protocol):
    """Shows the table, with this game on it, or with None the one that is there."""

    def __call__(self, game: Game | None, players: Sequence[Player] | None = None) -> None: ...


class StartScreen:
    def __init__(self, context: Context, visitor: Visitor, open_game: OpenGame, friends: Friends) -> None:
        self._friends = friends
        self._context, self._visitor, self._open_game = context, visitor, open_game
        self.new_game = NewGameForm(Address())

    def fill(self, address: Address) -> None:
        """Fills the form from the link, or else from the game that a reload has resumed."""
        if address.page == "statistics":  # the rules in such a link are the experiment's, not a game's
            address = Address(problems=address.problems)
        self.new_game = NewGameForm(address)
        if (session := self._visitor.session) and not address.written.keys() & set(GAME_PARAMETERS):
            self.new_game.take_after(session.game)

    def routes(self) -> Iterator[Route]:
        yield field_route(self.new_game.form, self._change)
        yield on(StartGame, self._start)
        yield on(PlayFriend, self._play_friend)
        yield on(Resume, self._resume)
        yield on(Upload, lambda request: open_uploaded_game(self._context, request, self._open_game))
        yield on(Paste, lambda request: open_uploaded_game(self._context, request, self._open_game))

    def _change(self, name: str, value: Value) -> None:
        self.new_game.change(name, value)
        self.redraw()

    def _start(self, _: StartGame) -> None:
        if game := self.new_game.submit():
            self._open_game(game, self.new_game.players)
        else:
            self.redraw()

    def _play_friend(self, _: PlayFriend) -> Answer:
        if self._friends.base is None:
            return Answer(self._friends.refusal, refused=True)
        parameters = self.new_game.submit_as_link()
        if parameters is None:
            self.redraw()
            return Answer(refused=True)
        settings = self._context.settings
        parameters["lang"] = settings.lang
        if settings.pace != self._context.storage.of("setting").get(
            "pace", 1
        ):  # pass on a pace that came from this page's link
            parameters["pace"] = f"{settings.pace:g}"
        return Answer(goto=f"{self._friends.base}table/new?{urlencode(parameters)}")

    def _resume(self, request: Resume) -> Answer | None:
        if request.name is None and self._visitor.session:
            self._open_game(None)
            return None
        kept = self._visitor.other_games().get(request.name or "")
        if kept is None:
            self.redraw()
            return Answer(msg("That game has gone on in another tab."), refused=True)

        def open_or_download(games: Sequence[Game | RecordError]) -> Answer | None:
            if isinstance(games[0], Game):
                self._open_game(games[0])
                return None
            words = msg("This game cannot be opened, so it is downloaded instead. {cause}", cause=games[0])
            return Answer(words, download={"name": "game.hatred", "type": "text/plain", "text": kept.text})

        return self._context.wait_for(reading_job([kept.text], self._context.max_moves), open_or_download)

    def redraw(self) -> None:
        """Shows the page. Its title and sample cards depend on the rules in the form."""
        rules, session = self.new_game.rules.rules, self._visitor.session
        title, goal, invitation = _WORDS[parent_preset(rules)]
        games = [_continue(None, session.game, session.game.turns)] if session and not session.is_over else []
        games += [
            _continue(name, outline.start, outline.turn)
            for name, (_, outline) in self._visitor.other_games().items()
        ]
        record: list[Text] = [*self._visitor.record.lines()]
        is_new = not (games or record or self._context.storage.of("step"))
        first_lesson = Button(
            request=OpenLesson(RULES_COURSES[rules.style].lessons[0].name), label=msg(invitation)
        )
        form = self.new_game.form()
        form["buttons"] = [
            {"request": StartGame(), "label": msg("Play"), "primary": True},
            {"request": PlayFriend(), "label": msg("Play a friend")},
        ]
        self._context.show(
            StartState(
                kind="start",
                fan=[face(card, rules) for card in _FAN],
                title=msg(title),
                goal=msg(goal),
                invitation=first_lesson if is_new or rules.style != Rules().style else None,
                games=games[:MAX_OFFERED],
                tables=None if self._friends.base is None else f"{self._friends.base}tables",
                record=record,
                upload=UPLOAD_BUTTON,
                pasteTitle=PASTE_TITLE,
                paste=PASTE_BOX,
                formTitle=msg("New game"),
                form=form,
                restore=[*self.new_game.changes(), *[StartGame()] * self.new_game.is_refused],
            )
        )


def _continue(name: str | None, game: Game, turn: int) -> Button:
    names = names_in_saved_game(game).names
    others = [names[seat] for seat, who in enumerate(tags(game).seats) if who != HUMAN][:1]
    others = others or [name for name in tags(game).names if name] or [each_of(names)]
    details = [msg("Turn {turn}", turn=turn), *others, rules_title(game.rules)]
    return {
        "request": Resume(name),
        "label": msg("Continue the game"),
        "detail": one_after_another(details, " · "),
    }

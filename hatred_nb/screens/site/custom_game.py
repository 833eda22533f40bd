"""The page of the form for a custom game, which remembers its values, and the way to play a friend."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, Protocol, TypedDict
from urllib.parse import urlencode

from hatred_nb.browser_storage import as_mapping
from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules, read_rules, write_rules
from hatred_nb.engine.scoring import ScoreSheet
from hatred_nb.i18n import HatredError, Message, msg
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms import Form, SetField, field_route
from hatred_nb.screens.protocol import Answer, Button, Request, Route, Text, Value, dispatch, on
from hatred_nb.screens.site.address import Address
from hatred_nb.screens.site.new_game_form import NewGameForm
from hatred_nb.session import HUMAN, Player

NO_SERVER = msg(
    "Playing by link needs the command “hatred play”, whose server holds the cards. Here you can take turns at one device."
)
ON_BINDER = msg(
    "On Binder a link to this server would hold its token, which lets anyone run code here. "
    "To play a friend, start “hatred play” on a computer of your own."
)
_MAX_REMEMBERED = 100  # fields


def is_on_binder() -> bool:
    return "BINDER_LAUNCH_HOST" in os.environ


class Friends(NamedTuple):
    """Where to play a friend: ``base`` is the path of the server of shared tables, or else ``refusal`` says why
    none is.
    """

    base: str | None = None
    refusal: Message = NO_SERVER


NO_FRIENDS = Friends()


class OpenForm(Request, do="form"):
    """Opens the form, perhaps filled in for a match or for two people at one device."""

    purpose: Literal["match", "people"] | None = None


class StartGame(Request, do="start"): ...


class PlayFriend(Request, do="friend"): ...


class CustomGameState(TypedDict):
    kind: Literal["custom"]
    title: Text
    form: Form
    restore: list[Request]


class StartPlaying(Protocol):
    """Shows the table, with this new game on it."""

    def __call__(
        self, game: Game, players: Sequence[Player] | None = None, sheet: ScoreSheet | None = None
    ) -> None: ...


class CustomGameScreen:
    """``link`` is the address whose parameters fill the form, until the visitor changes it."""

    def __init__(self, context: Context, friends: Friends, play: StartPlaying) -> None:
        self._context, self._friends, self._play = context, friends, play
        self.link: Address | None = None
        self.form = NewGameForm(Address())

    def fill(self, address: Address | None) -> None:
        """Fills the form from a link, or with None as it was last left."""
        self.link, self.form = address, NewGameForm(address or Address())
        if address is None:
            storage = self._context.storage
            values = {
                **as_mapping(storage.of("setting").get("form")),
                "deal": storage.of("tab").get("deal", ""),
            }
            route = field_route(self.form.form, self.form.change)
            for name, value in list(values.items())[:_MAX_REMEMBERED]:
                dispatch({"do": SetField.do, "name": name, "value": value}, [route])

    def prepare_for(self, request: OpenForm) -> None:
        self.fill(self.link)
        if request.purpose == "match":
            self.form.choose_match()
        if request.purpose == "people":
            for seat in range(self.form.rules.players):
                self.form.change(f"seat {seat}", HUMAN)
        if request.purpose:
            self._remember()

    def _remember(self) -> None:
        """Stores the form. The deal number is kept for this tab alone, or tomorrow's game would repeat it."""
        if values := {change.name: change.value for change in self.form.changes()}:
            self.link = None
            self._context.storage.put("tab", "deal", values.pop("deal") or None)
            self._context.storage.put("setting", "form", values)

    @property
    def parameters(self) -> dict[str, str]:
        return self.link.game_parameters if self.link else {}

    @property
    def usual_rules(self) -> Rules:
        """The rules of the link, or else of the last custom game, or else the quick ones."""
        if self.link:
            return self.link.rules
        with suppress(HatredError):
            return read_rules(str(self._context.storage.of("setting").get("rules", "quick")))
        return Rules.preset("quick")

    def routes(self) -> Iterator[Route]:
        yield field_route(self.form.form, self._change)
        yield on(StartGame, self._start)
        if not self._context.is_pupil:
            yield on(PlayFriend, self._play_friend)

    def _change(self, name: str, value: Value) -> None:
        self.form.change(name, value)
        self._remember()
        self.redraw()

    def _note_submitted(self) -> None:
        self._remember()
        self._context.storage.put("setting", "rules", write_rules(self.form.rules.rules))

    def _start(self, _: StartGame) -> None:
        if game := self.form.submit():
            self._note_submitted()
            self._play(game, self.form.players, ScoreSheet(self.form.target) if self.form.target else None)
        else:
            self.redraw()

    def _play_friend(self, _: PlayFriend) -> Answer:
        if self._friends.base is None:
            return self.invite({})
        if (parameters := self.form.submit_as_link()) is None:
            self.redraw()
            return Answer(refused=True)
        self._note_submitted()
        return self.invite(parameters)

    def invite(self, parameters: Mapping[str, object]) -> Answer:
        """Leads to a new shared table, or says why there can be none."""
        if self._friends.base is None:
            at_one_device = Button(request=OpenForm("people"), label=msg("Play at one device"), primary=True)
            return Answer(
                dialog={
                    "title": msg("Play a friend"),
                    "text": self._friends.refusal,
                    "buttons": [at_one_device],
                }
            )
        settings = self._context.settings
        query = {**parameters, "lang": settings.lang}
        if settings.pace != self._context.storage.of("setting").get(
            "pace", 1
        ):  # it came from this page's link
            query["pace"] = f"{settings.pace:g}"
        return Answer(goto=f"{self._friends.base}table/new?{urlencode(query)}")

    def redraw(self) -> None:
        form = self.form.form()
        form["buttons"] = [{"request": StartGame(), "label": msg("Play"), "primary": True}]
        if not self._context.is_pupil:
            form["buttons"].append({"request": PlayFriend(), "label": msg("Play a friend")})
        restore: list[Request] = [
            *([] if self.link else self.form.changes()),
            *[StartGame()] * self.form.is_refused,
        ]
        self._context.show(
            CustomGameState(kind="custom", title=msg("Custom game"), form=form, restore=restore)
        )

"""The felt: shows a session's game, and turns the page's clicks into moves."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import traitlets

from hatred_nb.engine.game import Game
from hatred_nb.engine.picture import view_svg
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, HatredError, Phrase, msg, quoted
from hatred_nb.session import Session
from hatred_nb.widgets import assets
from hatred_nb.widgets.component import Action, Component, Json
from hatred_nb.widgets.frames import Reel
from hatred_nb.widgets.narration import Cast, cast_of
from hatred_nb.widgets.offers import attempted_move, offers
from hatred_nb.widgets.scene import scene

SLOWEST_PACE = 4

_LABELS = {
    "end": N_("End turn"),
    "chooseTarget": N_("Choose a centre pile for it."),
    "chooseRank": N_("Which rank does the joker stand for?"),
    "cancel": N_("Cancel"),
    "close": N_("Close"),
    "silent": N_("No answer from Python: it is busy or has stopped. Your click will count if it comes back."),
    "table": N_("Card table"),
}


def checked_pace(value: object) -> float:
    if isinstance(value, int | float) and 0 <= value <= SLOWEST_PACE:
        return float(value)
    raise HatredError(
        msg(
            "pace must be a number from 0 to {slowest}, not {value}.",
            slowest=SLOWEST_PACE,
            value=quoted(value),
        )
    )


class Pace(traitlets.TraitType[float, float]):
    """How long the pauses are: 1 is normal, 2 twice as long, and 0 drops them all."""

    default_value = 1.0

    def validate(self, obj: object, value: object) -> float:
        return checked_pace(value)


class Board(Component):
    """Subclasses say what surrounds the felt, through ``_surroundings``."""

    _esm = assets.script("table.js")
    _css = assets.styles("theme.css", "base.css", "felt.css", "panels.css")
    _faces = traitlets.Unicode().tag(sync=True)

    pace = Pace()

    def __init__(self, session: Session, lang: str | None, pace: float) -> None:
        checked_pace(pace)
        super().__init__(lang)
        self.pace = pace
        self._serial = 0  # counts messages to the page
        self._revision = 0  # counts changes to what may be clicked; a move must carry the latest
        self._sit_at(session)
        self.observe(lambda _: self._redraw(), ["lang", "pace"])

    @property
    def game(self) -> Game:
        """The live game: a move played on it appears on the table."""
        return self._session.game

    def _sit_at(self, session: Session) -> None:
        self._leave()
        self._session: Session = session
        session.screens.append(self)
        self._game_rewound(opening=len(session) == 1)
        session.advance()

    def _leave(self) -> None:
        if hasattr(self, "_session") and self in self._session.screens:
            self._session.screens.remove(self)

    def close(self) -> None:
        self._leave()
        super().close()

    def _game_rewound(self, opening: bool = False) -> None:
        humans = self._session.humans
        self._cast = self._name_players()
        self._viewer = humans[0] if len(humans) == 1 else None
        self._near = humans[0] if humans else 0
        self._shown = len(self._session)
        self._opening = opening
        self._revision += 1
        self._publish(cut=True)

    def _game_moved(self) -> None:
        self._revision += self._shown != len(self._session)
        self._publish()

    def _redraw(self) -> None:
        self._opening = False
        self._publish()

    def _name_players(self) -> Cast:
        return cast_of(self._session.seats)

    def _draw(self, view: View) -> Json:
        return scene(view, self._cast, self._near, self.lang)

    def _reel(self) -> Reel:
        """What has happened since the last message. A new game's first two messages start at the deal,
        so that a page that first draws the second still shows the opening."""
        reel = Reel(self._cast, self.lang, self._draw)
        sights = self._session.sights(self._viewer, 0 if self._opening else self._shown - 1)
        if self._opening:
            reel.add(sights[0].view, sights[0])
        else:
            reel.recall(sights[0].view)
        for before, sight in pairwise(sights):
            reel.add(before.view, sight)
        if not reel.frames or reel.frames[-1]["hold"]:
            # A frame of one's own move need not be waited for, but the comparison must be.
            if reel.frames and "comparison" not in reel.frames[-1] and sights[-1].view.legal_moves:
                reel.frames[-1]["title"] = reel.title(self._viewer)
            else:
                reel.still(sights[-1].view)
        self._shown = len(self._session)
        return reel

    @property
    def _may_move(self) -> bool:
        return self._viewer is not None and self._viewer == self.game.to_move

    def _publish(self, cut: bool = False) -> None:
        reel = self._reel()
        to_move = self.game.to_move
        if to_move in self._session.humans and not self._may_move:
            self._viewer, self._near = None, to_move or 0  # the curtain falls
            reel.still(self.game.view(None))
        self._serial += 1
        state = {
            "serial": self._serial,
            "revision": self._revision,
            "cut": cut or self._opening,
            "opening": self._opening,
            "lang": self.lang,
            "pace": self.pace,
            "labels": {name: self._say(msg(text)) for name, text in _LABELS.items()},
            "frames": reel.frames,
            "log": reel.log,
            "status": "over"
            if to_move is None
            else "your-move"
            if to_move in self._session.humans
            else "waiting",
            "prompt": self._say(self._prompt()),
            "offers": offers(self.game.view(self._viewer), self.lang),
        }
        self._opening = self._opening and cut
        with self.hold_sync():
            self._faces = assets.faces(self.lang)
            self._state = state | self._surroundings()

    def _prompt(self) -> Phrase | str:
        """What the status line says may be done now."""
        if self.game.winner is not None:
            return self._cast.sentence(self.game.winner, N_("You win!"), N_("{name} wins."))
        return self._session.advice() if self._may_move else msg("Thinking…")

    def _surroundings(self) -> Json:
        return {}

    def _button(self, action: str, label: Phrase | str, **extra: object) -> Json:
        return {"do": action, "label": self._say(label), **extra}

    def _actions(self) -> Mapping[str, Action]:
        return {"move": self._on_move, "why": self._on_why}

    def _is_current(self, request: Json) -> bool:
        return request.get("revision") == self._revision

    def _on_move(self, request: Json) -> None:
        if self._is_current(request) and self._may_move:
            self.game.play(str(request.get("move")))

    def _on_why(self, request: Json) -> Json | None:
        """Say why a zone that was clicked, or dragged to another, cannot be played."""
        if not (self._is_current(request) and self._may_move):
            return None
        move = attempted_move(str(request.get("zone")), str(request.get("onto")), self._near)
        refusal = move and self._session.why_not(move)
        return {"notice": self._say(refusal or self._session.advice())}

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Pages with no kernel show a picture in place of the widget."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"image/svg+xml": self._picture()}, metadata

    def _picture(self, caption: str = "") -> str:
        names = [self._say(name) for name in self._cast.names]
        caption = caption or self._say(self._prompt())
        return view_svg(self.game.view(self._viewer), self.lang, names, caption)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

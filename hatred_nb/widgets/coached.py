"""A board with hints, and a tutor who speaks up before a clear mistake.

Hints and verdicts load numeric libraries, so they are imported only once they are asked for.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import traitlets

from hatred_nb.coach.decisions import candidate_for
from hatred_nb.coach.wording import describe, percent
from hatred_nb.engine.choices import distinct_moves, effect
from hatred_nb.engine.game import tags
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import Phrase, msg
from hatred_nb.screens.table.offers import pointer
from hatred_nb.widgets.board import Board
from hatred_nb.widgets.component import Action, Json

if TYPE_CHECKING:
    from hatred_nb.coach.hints import Hint
    from hatred_nb.coach.verdicts import Verdict


class Advice:
    """What the coach has said of one decision. ``stage`` is 1 once it has shown the card, and 2 the move."""

    def __init__(self, revision: int) -> None:
        self.revision = revision
        self.hint: Hint | None = None
        self.stage = 0
        self.warning: Verdict | None = None  # on the move that the tutor is holding back


class CoachedBoard(Board):
    tutor = traitlets.Bool(False)
    _latest_advice = Advice(-1)

    @property
    def _advice(self) -> Advice:
        if self._latest_advice.revision != self._revision:
            self._latest_advice = Advice(self._revision)
        return self._latest_advice

    @property
    def _view(self) -> View:
        return self.game.view(self._viewer)

    @property
    def _has_choice(self) -> bool:
        return len(distinct_moves(self._view)) > 1

    def _actions(self) -> Mapping[str, Action]:
        return {
            **super()._actions(),
            "hint": self._on_hint,
            "tutor": lambda request: self.set_trait("tutor", request.get("value") is True),
            "take-back": self._on_take_back,
            "insist": self._on_insist,
        }

    @traitlets.observe("tutor")
    def _on_tutor(self, _: object) -> None:
        if hasattr(self, "_session"):
            self._advice.warning = None
            self._redraw()

    def _hint(self) -> "Hint":
        self._session.prepare_search()
        from hatred_nb.coach.hints import hint

        self._advice.hint = found = self._advice.hint or hint(self._view)
        return found

    def _on_hint(self, request: Json) -> None:
        if self._is_current(request) and self._may_move:
            self._hint()
            self._advice.stage = 2 if self._advice.warning else min(2, self._advice.stage + 1)
            self._take_advice()

    def _on_take_back(self, request: Json) -> None:
        if self._is_current(request) and self._advice.warning:
            self._take_advice()

    def _take_advice(self) -> None:
        self._advice.warning = None
        tags(self.game).assisted |= self._has_choice
        self._redraw()

    def _on_insist(self, request: Json) -> None:
        if self._is_current(request) and (warning := self._advice.warning):
            self.game.play(warning.move)

    def _on_move(self, request: Json) -> None:
        """The tutor speaks before the move is made, so that it has turned up no card and had no reply."""
        if self.tutor and self._is_current(request) and self._may_move and self._has_choice:
            move = Move.from_text(str(request.get("move")))
            if self.game.is_legal(move) and (warning := self._warning(move)):
                self._advice.warning = warning
                return self._redraw()
        return super()._on_move(request)

    def _warning(self, move: Move) -> "Verdict | None":
        self._session.prepare_search()
        from hatred_nb.coach.verdicts import verdict

        view = self._view
        judged = verdict(view, move)
        if not judged.is_clear:
            return None
        hint = self._hint()  # the tutor must not object to a move that a hint would allow
        return (
            None
            if effect(view, move) in [effect(view, good) for good in (hint.move, *hint.too_close)]
            else judged
        )

    def _prompt(self) -> Phrase | str:
        hint, stage = self._advice.hint, self._advice.stage
        if not (hint and stage and self._may_move):
            return super()._prompt()
        if stage == 1:
            return msg("Look where the arrow points. Ask again to see the whole move.")
        return msg("Hint: “{move}”.", move=describe(hint.move, self._view))

    def _hint_button(self) -> Json:
        label = msg("Show the move") if self._advice.stage == 1 else msg("Hint")
        # It stays enabled while the coach thinks, or it would lose the keyboard's focus.
        return self._button("hint", label, disabled=self.game.over or self._viewer != self.game.to_move)

    def _surroundings(self) -> Json:
        hint, stage = self._advice.hint, self._advice.stage
        if not (hint and stage and self._may_move):
            return {}
        return {
            "pointer": pointer(hint.move, self._view, both=stage == 2),
            "hint": self._explained(hint) if stage == 2 else None,
        }

    def _explained(self, hint: "Hint") -> Json:
        rows = [
            {
                "label": self._say(describe(move, self._view)),
                "figure": self._say(percent(chance.chance)),
                "range": self._say(
                    msg("{low} to {high}", low=percent(chance.low), high=percent(chance.high))
                ),
                "bar": [chance.low, chance.chance, chance.high],
            }
            for move, chance in hint.chances.items()
        ]
        return {
            "title": rows[0]["label"],
            "text": self._say(hint._reason),
            "rowsTitle": self._say(msg("Your chances of winning, with the margin of error")),
            "rows": rows,
            "others": self._say(msg("The other moves")),
        }

    def _tutor_dialog(self) -> Json | None:
        if not (warning := self._advice.warning):
            return None
        view, hint = warning.view, self._hint()
        own = hint.chances[candidate_for(view, warning.move)]
        text = msg(
            "You chose “{move}”. Your chances of winning would fall from about {best} to {own}. {reason}",
            move=describe(warning.move, view),
            best=percent(hint.chances[hint.move].chance),
            own=percent(own.chance),
            reason=warning._reason,
        )
        buttons = [
            self._button("take-back", msg("Take it back"), primary=True),
            self._button("hint", msg("Show the better move")),
            self._button("insist", msg("Play it anyway"), playable=True),
        ]
        return {
            "title": self._say(msg("There is a better move")),
            "text": self._say(text),
            "buttons": buttons,
            "aside": True,
        }

"""Moves as frames for the page to show one by one."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from hatred_nb.engine.cards import Card
from hatred_nb.engine.events import (
    Blocked,
    Compared,
    Discarded,
    Event,
    Finished,
    Played,
    Refilled,
    Reshuffled,
    Stuck,
    Took,
    seen_by,
)
from hatred_nb.engine.naming import face, shown_rank
from hatred_nb.engine.position import replaced
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, Message, msg
from hatred_nb.screens.table.narration import Cast, narrate, verdict
from hatred_nb.screens.table.state import Comparison, Flight, Frame, LogLine, Scene
from hatred_nb.session import Sight

LOG_LINES = 24
LAST_LOOK_MS = 1000  # at the cards just drawn, before the hand is put away
HOLD_MS = {
    "compared": 2400,
    "played": 480,
    "discarded": 560,
    "reshuffled": 1100,
    "stuck": 2600,
    "took": 400,
    "refilled": 340,
    "finished": 800,
    "blocked": 3000,
    "ended": 700,
}


@dataclass
class Reel:
    """The frames for one state, with the log that they add to.

    Where several people share the screen, the log holds only what is public, and ``holder`` is the seat whose
    hand is open. That hand is put away before anybody else is named or moves.
    """

    cast: Cast
    lang: str
    draw: Callable[[View], Scene]
    is_shared: bool = False
    holder: int | None = None
    frames: list[Frame] = field(default_factory=list)
    log: list[LogLine] = field(default_factory=list)

    def recall(self, view: View) -> None:
        """Start the log with the latest events that this view remembers."""
        for event in reversed(view.history):
            if len(self.log) == LOG_LINES:
                break
            if line := self._log_line(event, view.rules):
                self.log.insert(0, line)

    def still(self, view: View) -> None:
        self._frame(view, view.to_move, 0)

    def come_to_rest(self, view: View) -> None:
        """End on the table as it stands. A player need not wait out the last move, only the comparison."""
        if self.holder is not None and view.to_move not in (self.holder, None):
            self._put_hand_away()
            self.still(view)
        elif self.frames and "comparison" not in self.frames[-1] and view.legal_moves:
            self.frames[-1]["title"] = self._title(view.to_move)
        elif not self.frames or self.frames[-1]["hold"]:
            self.still(view)

    def add(self, before: View, sight: Sight) -> None:
        """Frames for one move."""
        view, count = sight.view, len(self.frames)
        for event, stage in zip(sight.events, _stages(before, sight), strict=True):
            if self.is_shared:
                if self.holder is not None and getattr(event, "seat", self.holder) != self.holder:
                    self._put_hand_away()
                event = seen_by(event, self.holder)
            line = self._log_line(event, view.rules)
            if line:
                self.log.append(line)
            if line and event.kind in HOLD_MS:
                frame = self._frame(stage, before.to_move, HOLD_MS[event.kind])
                frame["flights"], frame["text"] = _flights(before, stage, event), line["text"]
                self._remark(frame, event, view)
        if view.over or (len(self.frames) == count and self.holder in (None, view.to_move)):
            self.still(view)

    def _remark(self, frame: Frame, event: Event, view: View) -> None:
        if isinstance(event, Finished | Blocked | Reshuffled | Stuck):
            frame["notice"], frame["fleeting"] = frame["text"], view.seat is None and not self.is_shared
            if isinstance(event, Finished):
                frame["until"] = f"centre:{event.centre_pile}"
        elif isinstance(event, Compared):
            frame["notice"] = frame["text"] = verdict(event, self.cast, view.rules)
            frame["fleeting"], frame["comparison"] = True, self._comparison(event, view.rules)
        elif isinstance(event, Took) and event.card and [move.kind for move in view.legal_moves] == ["end"]:
            frame["text"] = msg("{card} does not fit, so it stays in the hand.", card=event.card)

    def _put_hand_away(self) -> None:
        if self.frames:
            self.frames[-1]["hold"] = max(self.frames[-1]["hold"], LAST_LOOK_MS)
        self.holder = None

    def _title(self, mover: int | None) -> Message:
        return (
            msg("Game over")
            if mover is None
            else self.cast.sentence(mover, N_("Your turn"), N_("{name}’s turn"))
        )

    def _frame(self, view: View, mover: int | None, hold: int) -> Frame:
        if self.is_shared and self.holder is None:
            view = replace(view, seat=None, hand=())
        elif self.is_shared and not view.over:
            view = replace(view, to_move=self.holder)
        self.frames.append(
            {"scene": self.draw(view), "title": self._title(mover), "hold": hold, "logEnd": len(self.log)}
        )
        return self.frames[-1]

    def _log_line(self, event: Event, rules: Rules) -> LogLine | None:
        text = narrate(seen_by(event, None) if self.is_shared else event, self.cast, rules, self.lang)
        if text is None:
            return None
        seat = getattr(event, "seat", None)
        return {
            "text": text,
            "tone": "event" if seat is None else "own" if seat == self.cast.you else "other",
            "minor": isinstance(event, Refilled),
        }

    def _comparison(self, event: Compared, rules: Rules) -> Comparison:
        return {
            "rows": [
                {
                    "name": name,
                    "cards": [face(card, rules) for card in cards[-4:]],
                    "best": seat == event.starter,
                }
                for seat, (name, cards) in enumerate(zip(self.cast.names, event.shown, strict=True))
            ],
            "text": verdict(event, self.cast, rules),
        }


def _stages(before: View, sight: Sight) -> list[View]:
    """The table after each event of one move, worked back from how the move left it."""
    stages = [sight.view]
    for event in reversed(sight.events[1:]):
        view = stages[0]
        match event, sight.events[0]:
            case Finished(), Played(to=to) as played:
                centre = replaced(view.centre, to - 1, (*before.centre[to - 1], played.card))
                ranks = replaced(view.centre_ranks, to - 1, played.rank)
                view = replace(view, centre=centre, centre_ranks=ranks, set_aside=before.set_aside)
            case Refilled(seat=seat, count=count), _:
                sizes = replaced(view.hand_sizes, seat, view.hand_sizes[seat] - count)
                hand = view.hand[:-count] if seat == view.seat else view.hand
                view = replace(view, hand=hand, hand_sizes=sizes, stock_size=view.stock_size + count)
            case Reshuffled(cards=cards), _:
                view = replace(view, stock_size=0, set_aside=cards)
            case Blocked(), _:
                view = before
        stages.insert(0, view)
    return stages[: len(sight.events)]


def _flights(before: View, after: View, event: Event) -> list[Flight]:
    rules = before.rules

    def flight(source: str, target: str, card: Card | None) -> Flight:
        return {"source": source, "target": target, "card": face(card, rules) if card else "back"}

    def hand(seat: int, card: Card | None) -> str:
        return f"hand:{seat}:{shown_rank(card.rank, rules) if card else ''}"

    match event:
        case Played(seat=seat, card=card):
            sources = {"hand": hand(seat, card), "pile": f"pile:{seat}", "side": f"side:{seat}:{event.side}"}
            return [flight(sources[event.source], f"centre:{event.to}", card)]
        case Discarded(seat=seat, card=card):
            return [flight(hand(seat, card), f"side:{seat}:{event.to}", card)]
        case Took(seat=seat):
            return [
                flight(
                    f"pile:{seat}" if event.source == "pile" else "stock", hand(seat, event.card), event.card
                )
            ]
        case Refilled(seat=seat):
            return [flight("stock", hand(seat, card), card) for card in event.cards or (None,) * event.count]
        case Reshuffled():
            return [flight("aside", "stock", None)] * 4
        case Finished():
            return [flight(f"centre:{event.centre_pile}", "aside", after.set_aside[-1])]
        case Blocked():
            return [
                flight(f"centre:{number}", "aside", run[-1])
                for number, run in enumerate(before.centre, 1)
                if run
            ]
    return []

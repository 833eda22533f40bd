"""Moves as frames for the page to show one by one.

A frame is a scene, the cards that slide into it, and how long it is held at the normal pace.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from hatred_nb.engine.events import Blocked, Compared, Ended, Event, Finished, Played, Refilled, Took, seen_by
from hatred_nb.engine.position import replaced
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, msg, say
from hatred_nb.session import Sight
from hatred_nb.widgets.component import Json
from hatred_nb.widgets.narration import Cast, narrate, verdict

LOG_LINES = 24
HOLD_MS = {
    "compared": 2400,
    "played": 480,
    "took": 400,
    "refilled": 340,
    "finished": 800,
    "blocked": 3000,
    "ended": 700,
}


@dataclass
class Reel:
    """The frames for one message to the page, with the log that they add to."""

    cast: Cast
    lang: str
    draw: Callable[[View], Json]
    is_shared: bool = False  # several people read the log, so it holds only what is public
    frames: list[Json] = field(default_factory=list)
    log: list[Json] = field(default_factory=list)

    def recall(self, view: View) -> None:
        """Start the log with the latest events that this view remembers."""
        for event in reversed(view.history):
            if len(self.log) == LOG_LINES:
                break
            if line := self._log_line(event):
                self.log.insert(0, line)

    def still(self, view: View) -> None:
        self._frame(view, view.to_move, 0)

    def come_to_rest(self, view: View) -> None:
        """End on the table as it stands. A player need not wait out the last move, only the comparison."""
        if self.frames and "comparison" not in self.frames[-1] and view.legal_moves:
            self.frames[-1]["title"] = self._title(view.to_move)
        elif not self.frames or self.frames[-1]["hold"]:
            self.still(view)

    def add(self, before: View, sight: Sight) -> None:
        """Frames for one move."""
        view, count = sight.view, len(self.frames)
        for event in sight.events:
            line = self._log_line(event)
            if line is None or event.kind not in HOLD_MS:
                self.log += [line] if line else []
                continue
            self.log.append(line)
            frame = self._frame(_as_it_lands(before, view, event), before.to_move, HOLD_MS[event.kind])
            frame |= {"flights": _flights(before, view, event), "text": line["text"]}
            if isinstance(event, Finished | Blocked):
                frame["notice"] = line["text"]
            if isinstance(event, Compared):
                frame["notice"] = frame["text"] = say(verdict(event, self.cast), self.lang)
                frame["fleeting"] = True  # the next move ends the notice
                frame["comparison"] = self._comparison(event)
            if isinstance(event, Took) and event.card and [move.kind for move in view.legal_moves] == ["end"]:
                frame["text"] = say(
                    msg("{card} does not fit, so it stays in the hand.", card=event.card), self.lang
                )
        if len(self.frames) == count or view.over:
            self.still(view)

    def _title(self, mover: int | None) -> str:
        if mover is None:
            return say(msg("Game over"), self.lang)
        return say(self.cast.sentence(mover, N_("Your turn"), N_("{name}’s turn")), self.lang)

    def _frame(self, view: View, mover: int | None, hold: int) -> Json:
        frame = {"scene": self.draw(view), "title": self._title(mover), "hold": hold, "logEnd": len(self.log)}
        self.frames.append(frame)
        return frame

    def _log_line(self, event: Event) -> Json | None:
        text = narrate(seen_by(event, None) if self.is_shared else event, self.cast, self.lang)
        seat = getattr(event, "seat", None)
        tone = "event" if seat is None else "own" if seat == self.cast.you else "other"
        return None if text is None else {"text": text, "tone": tone, "minor": isinstance(event, Refilled)}

    def _comparison(self, event: Compared) -> Json:
        rows = [
            {
                "name": say(name, self.lang),
                "cards": [str(card) for card in cards[-4:]],
                "best": seat == event.starter,
            }
            for seat, (name, cards) in enumerate(zip(self.cast.names, event.shown, strict=True))
        ]
        return {"rows": rows, "text": say(verdict(event, self.cast), self.lang)}


def _as_it_lands(before: View, after: View, event: Event) -> View:
    """The table at this event, where the same move goes on to sweep cards away."""
    if isinstance(event, Played) and not after.centre[event.to - 1]:
        place = event.to - 1
        return replace(
            after,
            centre=replaced(after.centre, place, (*before.centre[place], event.card)),
            centre_ranks=replaced(after.centre_ranks, place, event.rank),
            set_aside=before.set_aside,
        )
    return before if isinstance(event, Ended) else after


def _flights(before: View, after: View, event: Event) -> list[Json]:
    def flight(source: str, target: str, card: object) -> Json:
        return {"from": source, "to": target, "card": str(card or "back")}

    match event:
        case Played():
            return [flight(f"hand:{event.seat}:{event.card.rank}", f"centre:{event.to}", event.card)]
        case Took(card=card):
            source = f"pile:{event.seat}" if event.source == "pile" else "stock"
            return [flight(source, f"hand:{event.seat}:{card.rank if card else ''}", card)]
        case Refilled():
            drawn = event.cards or (None,) * event.count
            return [flight("stock", f"hand:{event.seat}:{card.rank if card else ''}", card) for card in drawn]
        case Finished():
            return [flight(f"centre:{event.centre_pile}", "aside", after.set_aside[-1])]
        case Blocked():
            return [
                flight(f"centre:{number}", "aside", run[-1])
                for number, run in enumerate(before.centre, 1)
                if run
            ]
    return []

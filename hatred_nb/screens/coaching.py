"""The coach's work as jobs, and its findings as plain values.

The coach loads numeric libraries, so it is imported only inside a job, wherever the host runs that.
"""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from hatred_nb.bots.search import prepare
from hatred_nb.coach.decisions import candidate_for
from hatred_nb.engine.choices import effect
from hatred_nb.engine.game import Game, start_of
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import Phrase
from hatred_nb.jobs import Job, Notice, Steps

if TYPE_CHECKING:
    from hatred_nb.coach.reviews import Review
    from hatred_nb.coach.verdicts import Verdict


class Chance(NamedTuple):
    low: float
    chance: float
    high: float


class Tip(NamedTuple):
    """A hint. ``chances`` has ``move`` first."""

    move: Move
    too_close: tuple[Move, ...]
    chances: dict[Move, Chance]
    reason: Phrase


class Judgement(NamedTuple):
    """``move`` cost ``loss`` in winning chances against ``best``."""

    view: View
    move: Move
    best: Move
    loss: float
    is_mistake: bool
    reason: Phrase


class Objection(NamedTuple):
    """The tutor's, to a move that would leave this ``chance``."""

    judgement: Judgement
    tip: Tip
    chance: float


class Findings(NamedTuple):
    """A review. ``mistakes`` go by the number of moves before each, the worst first."""

    seat: int
    start: float
    chances: tuple[float, ...]
    luck: float | None
    play: float
    opponents: float | None
    mistakes: dict[int, Judgement]
    summary: Phrase
    assumes: Phrase


def tip_job(view: View) -> Job[Tip]:
    return Job(partial(_tip, view), ("tip", view))


def judgement_job(view: View, move: Move) -> Job[Judgement]:
    return Job(partial(_judgement, view, move), ("judgement", view, move))


def objection_job(view: View, move: Move) -> Job[Objection | None]:
    return Job(partial(_objection, view, move), ("objection", view, move))


def review_job(game: Game, seat: int) -> Job[Findings]:
    return Job(
        partial(_review, game.copy(), seat),
        ("review", start_of(game).position, game.moves, seat),
        is_long=True,
    )


def _tip(view: View, on_compile: Notice) -> Steps[Tip]:
    yield 0.0
    prepare(view.rules, on_compile)
    from hatred_nb.coach.hints import hint, hint_reason

    found = hint(view)
    chances = {move: Chance(each.low, each.chance, each.high) for move, each in found.chances.items()}
    return Tip(found.move, found.too_close, chances, hint_reason(found))


def _verdict(view: View, move: Move, on_compile: Notice) -> "Verdict":
    prepare(view.rules, on_compile)
    from hatred_nb.coach.verdicts import verdict

    return verdict(view, move)


def _judgement(view: View, move: Move, on_compile: Notice) -> Steps[Judgement]:
    yield 0.0
    return _judgement_of(_verdict(view, move, on_compile))


def _objection(view: View, move: Move, on_compile: Notice) -> Steps[Objection | None]:
    yield 0.0
    judged = _verdict(view, move, on_compile)
    if not judged.is_clear:
        return None
    tip = yield from _tip(view, on_compile)  # the tutor must not object to a move that a hint would allow
    if effect(view, move) in [effect(view, good) for good in (tip.move, *tip.too_close)]:
        return None
    return Objection(_judgement_of(judged), tip, tip.chances[candidate_for(view, move)].chance)


def _review(game: Game, seat: int, on_compile: Notice) -> Steps[Findings]:
    prepare(game.rules, on_compile)
    from hatred_nb.coach.reviews import reviewing

    return findings_of((yield from reviewing(game, seat)))


def _judgement_of(judged: "Verdict") -> Judgement:
    from hatred_nb.coach.verdicts import verdict_reason

    return Judgement(
        judged.view, judged.move, judged.best, judged.loss, judged.is_mistake, verdict_reason(judged)
    )


def findings_of(review: "Review") -> Findings:
    from hatred_nb.coach.reviews import review_summary
    from hatred_nb.coach.styles import coaching

    return Findings(
        review.seat,
        review.start,
        review.chances,
        review.luck,
        review.play,
        review.opponents,
        {index: _judgement_of(review.verdicts[index]) for index in review.mistakes},
        review_summary(review),
        coaching(review.game.rules).assumes,
    )

"""Jobs that call the coach, their results as plain values, and links from a result to a lesson.

The coach loads numeric libraries, so it is imported only inside a job, wherever the host runs that.
"""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from hatred_nb.bots.search import prepare
from hatred_nb.coach.summary import Share, headline, shares
from hatred_nb.coach.wording import lesson_call
from hatred_nb.engine.game import Game, start_of, tags
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import Phrase, msg
from hatred_nb.jobs import Job, Notice, Steps
from hatred_nb.screens.context import Context
from hatred_nb.screens.learn.state import OpenLesson
from hatred_nb.screens.protocol import Button

if TYPE_CHECKING:
    from hatred_nb.coach.reviews import Review
    from hatred_nb.coach.verdicts import Verdict


Seats = tuple[str, ...]  # who sits where, as a saved game names them; empty if that is not known


class ChanceInterval(NamedTuple):
    low: float
    chance: float
    high: float


class HintResult(NamedTuple):
    """A hint. ``chances`` has ``move`` first."""

    move: Move
    too_close: tuple[Move, ...]
    chances: dict[Move, ChanceInterval]
    reason: Phrase
    lesson: str | None  # the name of a lesson that teaches the reason
    # Whether the chances allow for a weaker opponent, though moves are compared as against an equal.
    is_handicapped: bool


class MoveResult(NamedTuple):
    """The verdict on a move: ``move`` lost ``loss`` in winning chances, compared with ``best``."""

    view: View
    move: Move
    best: Move
    loss: float
    is_mistake: bool
    reason: Phrase
    lesson: str | None


class Objection(NamedTuple):
    """The tutor's warning about a move. ``tip`` is the hint, whose reason is replaced by the one against that move."""

    judgement: MoveResult
    tip: HintResult


class ReviewResult(NamedTuple):
    """A game's review. ``mistakes`` are keyed by the number of moves before each, with the worst first."""

    seat: int
    start: float
    chances: tuple[float, ...]
    shares: list[Share]
    headline: Phrase
    mistakes: dict[int, MoveResult]
    summary: Phrase
    assumes: Phrase
    lesson: str | None  # the name of the lesson to do next
    seats: Seats  # the opponents that the chances assume


def hint_job(view: View, seats: Seats) -> Job[HintResult]:
    return Job(partial(_hint, view, seats), ("tip", view, seats))


def verdict_job(view: View, move: Move, seats: Seats) -> Job[MoveResult]:
    return Job(partial(_move_result, view, move, seats), ("judgement", view, move, seats))


def objection_job(view: View, move: Move, seats: Seats) -> Job[Objection | None]:
    return Job(partial(_objection, view, move, seats), ("objection", view, move, seats))


def review_job(game: Game, seat: int) -> Job[ReviewResult]:
    seats = tags(game).seats
    key = ("review", start_of(game), game.moves, seat, seats)
    return Job(partial(_review, game.copy(), seat, seats), key, "long")


def _hint(view: View, seats: Seats, on_compile: Notice) -> Steps[HintResult]:
    yield 0.0
    prepare(view.rules, on_compile)
    from hatred_nb.coach.decisions import players_for
    from hatred_nb.coach.hints import hint, hint_reason
    from hatred_nb.coach.styles import is_handicapped

    found = hint(view, opponent=seats or None)
    chances = {move: ChanceInterval(each.low, each.chance, each.high) for move, each in found.chances.items()}
    handicapped = is_handicapped(view.rules, players_for(view, seats or None))
    return HintResult(
        found.move, found.too_close, chances, hint_reason(found).plain, found.lesson, handicapped
    )


def _verdict(view: View, move: Move, seats: Seats, on_compile: Notice) -> "Verdict":
    prepare(view.rules, on_compile)
    from hatred_nb.coach.verdicts import verdict

    return verdict(view, move, opponent=seats or None)


def _move_result(view: View, move: Move, seats: Seats, on_compile: Notice) -> Steps[MoveResult]:
    yield 0.0
    return _to_move_result(_verdict(view, move, seats, on_compile))


def _objection(view: View, move: Move, seats: Seats, on_compile: Notice) -> Steps[Objection | None]:
    yield 0.0
    judged = _verdict(view, move, seats, on_compile)
    if not judged.is_clear:
        return None
    tip, judgement = (yield from _hint(view, seats, on_compile)), _to_move_result(judged)
    return Objection(judgement, tip._replace(reason=judgement.reason, lesson=judgement.lesson))


def _review(game: Game, seat: int, seats: Seats, on_compile: Notice) -> Steps[ReviewResult]:
    prepare(game.rules, on_compile)
    from hatred_nb.coach.reviews import reviewing

    return review_result((yield from reviewing(game, seat, seats or None)))


def _to_move_result(judged: "Verdict") -> MoveResult:
    from hatred_nb.coach.verdicts import verdict_reason

    reason = verdict_reason(judged).plain
    return MoveResult(
        judged.view, judged.move, judged.best, judged.loss, judged.is_mistake, reason, judged.lesson
    )


def review_result(review: "Review") -> ReviewResult:
    from hatred_nb.coach.reviews import review_breakdown, review_note, review_seats, review_summary

    return ReviewResult(
        review.seat,
        review.start,
        review.chances,
        shares(review_breakdown(review)),
        headline(review_breakdown(review), sum(judged.is_mistake for judged in review.verdicts.values())),
        {index: _to_move_result(review.verdicts[index]) for index in review.mistakes},
        review_summary(review),
        review_note(review),
        review.lesson,
        review_seats(review),
    )


def _title(name: str) -> Phrase:
    from hatred_nb.lessons.courses import OUR_LESSONS  # imported late, since it checks every solution

    return OUR_LESSONS[name]


def lesson_button(name: str | None, context: Context) -> Button | None:
    if not (name and context.opens_lessons):
        return None
    return Button(request=OpenLesson(name), label=msg("Lesson: {title}", title=_title(name)))


def lesson_words(name: str | None, context: Context) -> Phrase | None:
    if not name or context.opens_lessons:
        return None
    return msg("Lesson “{title}”: {call}", title=_title(name), call=lesson_call(name))

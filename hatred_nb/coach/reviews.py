"""``hn.review``: a game's winning chances, its mistakes, and how much of the result was the cards."""

from __future__ import annotations

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil, hypot
from types import MappingProxyType
from typing import TypeVar

from hatred_nb.arguments import expect
from hatred_nb.bots.search import candidate_moves, prepare
from hatred_nb.coach.comparison import CoachSearch
from hatred_nb.coach.decisions import Opponent, Players, players_for, result_for, rng_for_view
from hatred_nb.coach.html import review_html
from hatred_nb.coach.lines import turns_a_card
from hatred_nb.coach.styles import coaching, is_handicapped, real_chance
from hatred_nb.coach.summary import Breakdown, summary
from hatred_nb.coach.verdicts import MILLISECONDS, Verdict, raw_estimate, verdict
from hatred_nb.coach.wording import assumption, percent
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.game import Game, Moment, moments, rewound, under_plain_rules
from hatred_nb.engine.house_rules import check_none_missing
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import Phrase, msg, one_after_another, say
from hatred_nb.progress_bar import Progress

T = TypeVar("T")

# Milliseconds of playouts for a whole game, which its positions share.
_VERDICTS_MS, _CURVE_MS, LUCK_MS = 3000, 700, 2400
_POINT_MS = 12  # the most time for one point of the curve
_MAX_VERDICTS = 300  # only this many last decisions are judged, and half as many other points measured
_LONG_GAME = 800  # in a game of more moves, each position is slower to set up, so fewer are judged
_MAX_MISTAKES = 5


@dataclass(frozen=True, repr=False)
class Review:
    """The result of ``hn.review``: a game's chances, verdicts and luck. Index ``i`` is the position after ``i``
    moves.

    ``start + luck + play + opponents`` is the result: 1 for a win, 0 for a loss and an equal share for a draw.
    An unfinished game has no result, so its ``luck`` and ``opponents`` are None.
    """

    _game: Game
    seat: int
    chances: tuple[float, ...]
    _verdicts: tuple[tuple[int, Verdict], ...]
    luck: float | None
    _is_whole: bool  # whether every decision was judged
    _players: Players

    @property
    def game(self) -> Game:
        """A copy of the game."""
        return self._game.copy()

    @property
    def verdicts(self) -> Mapping[int, Verdict]:
        """The verdict on each of the seat's real decisions, by the index of its position."""
        return MappingProxyType(dict(self._verdicts))

    @property
    def mistakes(self) -> tuple[int, ...]:
        """The indices of the few mistakes that cost most, the worst first."""
        losses = {index: judged.loss for index, judged in self._verdicts if judged.is_mistake}
        return tuple(sorted(losses, key=lambda index: -losses[index])[:_MAX_MISTAKES])

    @property
    def lesson(self) -> str | None:
        """The name of the lesson that would have saved most of what ``mistakes`` cost, if one would."""
        savings, verdicts = dict[str, float](), self.verdicts
        for judged in (verdicts[index] for index in self.mistakes):
            if name := judged.lesson:
                savings[name] = savings.get(name, 0) + judged.loss
        return max(savings, key=savings.__getitem__, default=None)

    @property
    def start(self) -> float:
        """The fair share of wins."""
        return 1 / self._game.rules.players

    @property
    def play(self) -> float:
        """What the seat's own decisions cost against the coach's: 0 or less, but for noise."""
        return 0.0 - sum(raw_estimate(judged).lead for _, judged in self._verdicts)

    @property
    def opponents(self) -> float | None:
        """The part of the result that is due to the opponents' play. It is a remainder, too noisy to trust in one
        game.
        """
        return None if self.luck is None else self.chances[-1] - self.start - self.luck - self.play

    def position(self, index: int) -> Game:
        """The game after so many moves, to play on from there."""
        return rewound(self._game, whole_number("index", index, 0, len(self.chances) - 1))

    @property
    def _breakdown(self) -> Breakdown:
        error = hypot(*(judged.error for _, judged in self._verdicts))
        return Breakdown(self.start, self.luck, self.play, self.chances[-1], error)

    @property
    def _summary(self) -> Phrase:
        cost = sum(self.verdicts[index].loss for index in self.mistakes)
        found = summary(self._breakdown, cost, None if self._is_whole else len(self._verdicts))
        return one_after_another(filter(None, [found, assumption(self._game.rules)]))

    def __repr__(self) -> str:
        return f"<Review of seat {self.seat}: {say(self._summary)}>"

    def _repr_html_(self) -> str:
        turns, verdicts = [moment.position.turn for moment in moments(self._game)], self.verdicts
        worst = {index: verdicts[index] for index in self.mistakes}
        return review_html(
            self.chances, turns, worst, self._breakdown, self._summary, review_note(self), self.lesson
        )


def review(game: Game, *, seat: int = 0, progress: bool = True, opponent: Opponent = None) -> Review:
    """Review a game from one seat: its chances move by move, its mistakes, and the share of luck.

    A move is judged only on what the seat could see. It takes a few seconds, and always gives the same result.
    ``opponent`` is whom the chances assume, as for ``hn.hint``.

    >>> game = hn.position("classic", hand="4 9", pile="5", centre="3 - -", other_piles="4")
    >>> game.play("9 to side 1")  # the four would have won
    >>> review = hn.review(game)
    >>> [str(review.verdicts[index].best) for index in review.mistakes]
    ['4 to 1']
    """
    steps = reviewing(game, seat, opponent)
    return run_with_bar(steps, game.rules, progress)


def reviewing(game: Game, seat: int, opponent: Opponent = None) -> Generator[float, None, Review]:
    """Returns a generator that makes a review in short parts, and yields the share of the work that is done."""
    game = expect(game, Game, "game").copy()
    check_none_missing(game.rules.house_rules)
    seat = whole_number("seat", seat, 0, game.rules.players - 1)
    return _steps(game, seat, players_for(game.view(seat), opponent))


def _steps(game: Game, seat: int, players: Players) -> Generator[float, None, Review]:
    past, moves = moments(game), game.moves
    own = [index for index, moment in enumerate(past) if moment.legal_moves and moment.position.seat == seat]
    choices = (
        index
        for index in reversed(own)
        if index < len(moves) and len(candidate_moves(past[index].view(seat))) > 1
    )
    most = _MAX_VERDICTS * _LONG_GAME // max(_LONG_GAME, len(past)) or 1
    real = sorted(islice(choices, most))
    verdicts: dict[int, Verdict] = {}
    yield 0.0
    for index in real:
        each = min(MILLISECONDS, _VERDICTS_MS / len(real))
        verdicts[index] = verdict(past[index].view(seat), moves[index], opponent=players, milliseconds=each)
        yield 0.5 * len(verdicts) / len(real)
    chances = yield from _scaled(_curve(past, seat, players, own, verdicts, most // 2 + 1), 0.5, 0.65)
    luck = None
    if game.over:
        chances[-1] = result_for(past[-1].position, seat)
        # Luck is measured by playouts, to which a move that a house rule forced is a choice like any other.
        plain = moments(under_plain_rules(game))
        luck = yield from _scaled(coaching(game.rules).luck(plain, seat, LUCK_MS), 0.65, 1.0)
    yield 1.0
    return Review(
        game, seat, tuple(chances), tuple(verdicts.items()), luck, next(choices, None) is None, players
    )


def _curve(
    past: Sequence[Moment],
    seat: int,
    players: Players,
    own: Sequence[int],
    verdicts: Mapping[int, Verdict],
    most: int,
) -> Generator[float, None, list[float]]:
    """Returns the chances after each move. They are measured when the seat is to move and has seen a new card,
    and repeated between.
    """
    after_new_cards = [
        index
        for index in own
        if index not in verdicts
        and (not index or past[index - 1].position.seat != seat or turns_a_card(past[index]))
    ]
    wanted = set(after_new_cards[::-1][:: ceil(len(after_new_cards) / most) or 1])
    chances, chance = [], real_chance(1 / len(players), past[0].view(seat), players)
    for index, moment in enumerate(past):
        if index in wanted:
            view = moment.view(seat)
            search = CoachSearch(view, players)
            samples = search.playouts_in(min(_POINT_MS, _CURVE_MS / len(wanted)))
            outcomes = search.play_out(
                search.contenders[:1], min(samples, 2000), rng_for_view(view, "curve")
            )[0]
            chance = real_chance(float(outcomes.mean()), view, players)
            yield index / len(past)
        if judged := verdicts.get(index):
            before, lead = raw_estimate(judged)
            chances.append(real_chance(before, judged.view, players))
            chance = real_chance(before - lead, judged.view, players)
        else:
            chances.append(chance)
    return chances


def _scaled(steps: Generator[float, None, T], low: float, high: float) -> Generator[float, None, T]:
    try:
        while True:
            yield low + (high - low) * next(steps)
    except StopIteration as stop:
        result: T = stop.value
        return result


def review_summary(found: Review) -> Phrase:
    """Returns the findings in a few sentences, as a phrase that is not yet translated."""
    return found._summary


def review_breakdown(found: Review) -> Breakdown:
    return found._breakdown


def review_seats(found: Review) -> Players:
    return found._players


def review_note(found: Review) -> Phrase:
    """Returns a sentence that says what the chances assume."""
    if not any(found._players):
        return msg("The plot assumes that everybody plays well from each point on.")
    if is_handicapped(found._game.rules, found._players):
        return msg(
            "The plot assumes that you play well from each point on, and allows for a weaker opponent. "
            "What a move cost is measured as against an equal."
        )
    return msg("The plot assumes that you play well from each point on, and allows for a weaker opponent.")


def run_with_bar(steps: Generator[float, None, T], rules: Rules, shown: bool) -> T:
    with Progress(100, shown) as bar:
        prepare(rules, bar.compiling)
        bar.restart_clock()
        try:
            while True:
                share = next(steps)
                bar.reach(round(100 * share), msg("Reviewing the game: {done}", done=percent(share)))
        except StopIteration as stop:
            result: T = stop.value
            return result

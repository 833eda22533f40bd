"""Chooses the claims that explain a move. A claim is given as the reason only for a lead that is significant."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from hatred_nb.bots.search import plain_view
from hatred_nb.coach.claims import Claim, ClaimTemplate, facts_for
from hatred_nb.coach.comparison import CoachSearch, lead_of
from hatred_nb.coach.decisions import Players, rng_for_view
from hatred_nb.coach.lines import Line, line_after, view_after
from hatred_nb.coach.styles import coaching
from hatred_nb.coach.wording import describe
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, Phrase, msg, one_after_another, plural

if TYPE_CHECKING:
    from hatred_nb.fast.layout import Array

_MAX_RIVALS = 3  # how many rival moves are tried in looking for a reason
_MAX_TALLY_PLAYOUTS = 3000  # the most playouts for each of the two moves compared

_WINS_NOW = ClaimTemplate("wins-now", N_("“{move}” wins the game."))
_WINS = ClaimTemplate("wins", N_("You can win in this turn, by playing {cards:acc}."))
_HOUSE_RULES = ClaimTemplate("house-rules", N_("The house rules leave you no real choice."))
_PLAYOUTS = ClaimTemplate(
    "playouts",
    N_("No simple reason stands out, but over many trial games “{move}” does better than “{other}”."),
)


class Reason(NamedTuple):
    """The reason for a move. ``claims`` say why it is forced or better, and ``aside`` adds any further remark.

    ``in_favour`` is a point for a move that is not measurably better. It is shown as a point, and not as proof.
    """

    claims: tuple[Claim, ...]
    aside: Phrase | None = None
    in_favour: Claim | None = None
    assumption: Phrase | None = None  # what the chances assume, if that is not the rules of the game

    @property
    def lesson(self) -> str | None:
        """The name of the lesson that teaches it."""
        for claim in self.claims:
            style = coaching(claim.line.view.rules)
            if lesson := claim.wording.lesson or (claim.rival and style.lesson_for(claim.line, claim.rival)):
                return lesson
        return None

    @property
    def plain(self) -> Phrase:
        """The reason's sentences, as a phrase that is not yet translated."""
        point = self.in_favour and msg(
            "Still, “{move}” has a point in its favour. {fact}",
            move=describe(self.in_favour.line.moves[0], self.in_favour.line.view),
            fact=self.in_favour.sentence,
        )
        return one_after_another(
            [*(claim.sentence for claim in self.claims), *filter(None, [self.aside, point, self.assumption])]
        )


def why_forced(line: Line) -> Claim:
    view = line.view
    if len(plain_view(view).legal_moves) > len(view.legal_moves):
        return Claim(_HOUSE_RULES, line)
    return coaching(view.rules).why_forced(line)


def how_it_wins(line: Line, rival: Line | None = None) -> Claim:
    return Claim(_WINS_NOW if len(line.played) == 1 else _WINS, line, rival, line.played)


def facts_against(good: Line, bad: Line) -> Iterator[Claim]:
    """Yields the facts of the position that favour ``good`` over ``bad``, most important first."""
    if good.wins or bad.wins:
        return iter([] if bad.wins else [how_it_wins(good, bad)])
    return facts_for(good, bad, coaching(good.view.rules).facts)


def tally_samples(search: CoachSearch, view: View) -> int:
    return min(_MAX_TALLY_PLAYOUTS, search.playouts_in(coaching(view.rules).tallying))


def trends_against(good: Line, bad: Line, players: Players, then: Move | None = None) -> Iterator[Claim]:
    """Yields the playout trends that favour ``good``. ``then`` is the move to make after the first move of ``bad``."""
    view = good.view
    search, seed = CoachSearch(view, players), rng_for_view(view, "trends").getrandbits(62)
    samples = tally_samples(search, view)
    onward = view_after(view, bad.moves[0]) if then else None
    next_search, move = (CoachSearch(onward, players), then) if onward and then else (search, bad.moves[0])
    ours = search.search.tallies(good.moves[:1], samples, Random(seed))[0]
    return trends_in(good, bad, ours, next_search.search.tallies([move], samples, Random(seed))[0])


def trends_in(good: Line, bad: Line, ours: "Array", other: "Array") -> Iterator[Claim]:
    for trend in coaching(good.view.rules).trends(good, bad):
        first, second = (trend.measure(tallies).astype(float) for tallies in (ours, other))
        lead = lead_of(trend.sign * first, trend.sign * second)
        is_balanced = trend.balance(ours).mean() > trend.balance(other).mean()
        if is_balanced and lead.size >= max(trend.least, trend.errors * lead.spread):
            yield Claim(trend.wording, good, bad, figures=(float(first.mean()), float(second.mean())))


def why_ahead(
    view: View, players: Players, best: Move, beaten: Sequence[Move], then: Move | None = None
) -> tuple[Claim, ...]:
    """Returns claims that say what the best move achieves, and how it differs from its closest rival.

    ``beaten`` has the rivals that are significantly behind, the closest first. ``then`` is the move to make
    after the rival, if there is only one.
    """
    good, aims = line_after(view, players, best), coaching(view.rules).aims

    def first_against(rival: Move) -> Claim | None:
        return next(facts_against(good, line_after(view, players, rival, then)), None)

    closest = next(filter(None, (first_against(rival) for rival in beaten[:_MAX_RIVALS])), None)
    if closest and (good.wins or closest.kind in aims):
        return (closest,)
    unlike = next((rival for rival in beaten if rival.kind != best.kind), None)
    aim = first_against(unlike) if unlike else None
    if aim and aim.kind in aims:
        return (aim, closest) if closest else (aim,)
    if closest:
        return (closest,)
    bad = line_after(view, players, beaten[0], then)
    return (next(trends_against(good, bad, players, then), Claim(_PLAYOUTS, good, bad)),)


def too_close(view: View, rivals: Sequence[Move], are_all: bool) -> Phrase:
    if len(rivals) == 1:
        return msg(
            "“{rival}” is about as good: the gap is within the margin of error, too close to call.",
            rival=describe(rivals[0], view),
        )
    if are_all:
        return msg(
            "Any move here is about as good: the gaps are within the margin of error, too close to call."
        )
    return plural("{n} other move is about as good.", "{n} other moves are about as good.", len(rivals))

"""``hn.simulate`` plays many games, and ``hn.match`` compares bots on the same cards."""

from __future__ import annotations

from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import Phrase, msg
from hatred_nb.i18n.numerals import deals_count, games_count
from hatred_nb.stats.plan import GREEDY, NO_BOTS, Bots, make_plan, rules_and_bots
from hatred_nb.stats.results import Report, Results, notes_on
from hatred_nb.stats.runner import run


def simulate(
    rules: Rules | Bots = "hatred",
    bots: Bots = GREEDY,
    *,
    games: float = 10_000,
    seed: int | None = None,
    starter: int | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Results:
    """Play many games, each on a deal of its own.

    ``rules`` is a Rules or a preset's name, and ``progress`` shows a bar during a long run.
    ``bots`` lists a bot or a built-in bot's name for each seat; one alone takes every seat. The same
    ``seed`` gives the same games, whatever the number of ``jobs`` (cores; -1 for all). ``starter``
    names the seat that starts. An interrupt keeps the games finished so far, marked as ``partial``.

    >>> results = hn.simulate("quick", games=1000, seed=1)
    >>> round(results.estimate("turns").value)
    48
    >>> len(results.to_frame())
    1000
    """
    plan = make_plan(*rules_and_bots("simulate", rules, bots), seed, starter, rotate=False)
    games = plan.checked_count("games", games)
    return Results(plan, run(plan, games, jobs, progress), games)


class Match(Results):
    """What ``hn.match`` gives: results in which the games of a deal are neighbouring rows."""

    @property
    def deals(self) -> int:
        return len(self) // self._plan.legs

    @property
    def win_rate(self) -> float:
        """The share of games that the first bot won, with an equal part of each draw: half, for two."""
        return self._bot_rate(0).value

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of ``win_rate``, taken over deals."""
        return self._bot_rate(0).interval

    def _size(self) -> Phrase:
        return msg("{deals}, {games}", deals=deals_count(self.deals), games=games_count(len(self)))

    def _verdict(self) -> Phrase:
        (low, high), fair, name = self.interval, 1 / self.rules.players, self._plan.labels[0]
        if low > fair:
            return msg("{name} wins more often than luck explains.", name=name)
        if high < fair:
            return msg("{name} wins less often than luck explains.", name=name)
        return msg("Too close to call: luck alone could give {name} this result.", name=name)

    def _report(self) -> Report:
        rows = [(label, self._bot_rate(bot)) for bot, label in enumerate(self._plan.labels)]
        notes = [self._verdict(), *notes_on(self.draws, self.partial)]
        return Report(self._heading(), rows, notes, 1 / self.rules.players)


def match(
    rules: Rules | Bots = "hatred",
    bots: Bots = NO_BOTS,
    *,
    deals: float = 500,
    seed: int | None = None,
    starter: int | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Match:
    """Measure the first bot against the rest. Each deal is played once from every seat, so twice for two.

    With the default rules, ``match(mine, "greedy")`` will do. The other arguments are those of ``simulate``.

    >>> match = hn.match("quick", ["greedy", "random"], deals=500, seed=1)
    >>> round(match.win_rate, 2)
    0.71
    """
    plan = make_plan(*rules_and_bots("match", rules, bots), seed, starter, rotate=True)
    deals = plan.checked_count("deals", deals)
    return Match(plan, run(plan, deals, jobs, progress), deals)

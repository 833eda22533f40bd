"""The outcome of a tournament."""

from collections.abc import Mapping
from dataclasses import replace
from statistics import NormalDist
from typing import TYPE_CHECKING

import numpy as np

from hatred_nb.engine.rules import Rules, write_rules
from hatred_nb.fast.layout import Array
from hatred_nb.i18n import HatredError, Phrase, msg, quoted, say
from hatred_nb.i18n.numerals import deals_count
from hatred_nb.stats.csv_files import Target, rows_of, write_csv
from hatred_nb.stats.estimates import estimate_of, seats_of
from hatred_nb.stats.results import Report, notes_on
from hatred_nb.stats.runner import PlayedGames
from hatred_nb.stats.simulation import Match

if TYPE_CHECKING:
    from pandas import DataFrame

_Z = NormalDist().inv_cdf(0.975)


class Tournament:
    """The scores of a tournament. Games against a bot that forfeited do not count. A fixed opponent is not ranked."""

    def __init__(
        self,
        rules: Rules,
        seed: int,
        deals: int,
        names: list[str],
        matches: list[Match],
        forfeits: Mapping[str, Phrase],
        partial: bool,
        against: str | None = None,
    ) -> None:
        self.against = against
        self.rules, self.seed, self.deals, self.partial = rules, seed, deals, partial
        self._forfeits = dict(forfeits)
        self._matches: dict[tuple[str, ...], Match] = {}
        for match in matches:
            if not self._forfeits.keys() & match.bots:
                self._matches |= {match.bots: match, match.bots[::-1]: _from_the_other_side(match)}
        self._by_deal = {name: shares for name in names if (shares := self._shares(name)) is not None}
        scores = {name: estimate_of(shares, True) for name, shares in self._by_deal.items()}
        self._scores = dict(sorted(scores.items(), key=lambda item: -item[1].value))
        self._unplayed = [name for name in names if name not in scores and name not in forfeits]

    def _shares(self, name: str) -> Array | None:
        """Every match has the same deals, so a deal is one observation across all opponents."""
        played = [match for pair, match in self._matches.items() if pair[0] == name]
        scores = [match._scores(seats_of(match._plan, 0, len(match))) for match in played]
        return np.asarray(np.mean(scores, axis=0)) if scores else None

    @property
    def ranking(self) -> tuple[str, ...]:
        """The names of the bots that have a score, best first."""
        return tuple(self._scores)

    @property
    def too_close(self) -> dict[str, tuple[str, ...]]:
        """For each bot, those that these deals cannot tell from it."""
        shares = self._by_deal
        return {
            name: tuple(
                other for other in self._scores if other != name and not _differ(shares[name], shares[other])
            )
            for name in self._scores
        }

    @property
    def _opponents(self) -> tuple[str, ...]:
        return self.ranking if self.against is None else (self.against,)

    @property
    def forfeits(self) -> dict[str, str]:
        """Why each bot that forfeited did so."""
        return {name: say(reason) for name, reason in self._forfeits.items()}

    @property
    def draws(self) -> int:
        """How many of the games that count were drawn. Each is half a win for both."""
        return sum(match.draws for match in self._matches.values()) // 2

    def match(self, first: str, second: str) -> Match:
        """The match of two bots, by name, from the side of the first."""
        if (first, second) not in self._matches:
            raise HatredError(
                msg(
                    "There is no match of “{first}” against “{second}”. These bots played: {names}.",
                    first=quoted(first),
                    second=quoted(second),
                    names=", ".join(self.ranking) or "—",
                )
            )
        return self._matches[first, second]

    def cross_table(self) -> "DataFrame":
        """The share of games that each row's bot won against each column's."""
        import pandas as pd

        rates = {pair: match.win_rate for pair, match in self._matches.items()}
        cells = [[rates.get((row, column), np.nan) for column in self._opponents] for row in self.ranking]
        return pd.DataFrame(cells, index=self.ranking, columns=self._opponents)

    def to_frame(self) -> "DataFrame":
        """The standings: each bot's share of games won with its 95% interval, or why it forfeited."""
        import pandas as pd

        rows = [(name, x.value, x.low, x.high, "") for name, x in self._scores.items()]
        unranked = dict.fromkeys(self._unplayed, "") | self.forfeits
        rows += [(name, np.nan, np.nan, np.nan, reason) for name, reason in unranked.items()]
        return pd.DataFrame(rows, columns=["bot", "win_rate", "low", "high", "forfeit"])

    def to_csv(self, target: Target, *, lang: str = "en") -> None:
        """Write the standings, with the cross-table beside them, to a path or an open file."""
        frame = self.to_frame().join(self.cross_table().add_prefix("vs "), on="bot").round(4)
        write_csv(rows_of([frame]), target, lang)

    def _size(self) -> Phrase:
        if self.against is not None:
            return msg("{deals} against {name}", deals=deals_count(self.deals), name=self.against)
        return msg("{deals} for each pair", deals=deals_count(self.deals))

    def _heading(self) -> Phrase:
        return msg(
            "{size}; rules: {rules}; seed {seed}",
            size=self._size(),
            rules=write_rules(self.rules),
            seed=self.seed,
        )

    def _places(self) -> dict[str, int]:
        """Equal scores share a place."""
        values = [score.value for score in self._scores.values()]
        return {
            name: 1 + sum(value > x.value + 1e-12 for value in values) for name, x in self._scores.items()
        }

    def _level_runs(self) -> list[str]:
        """Returns the longest runs of places in which no two scores differ significantly."""
        names, too_close, runs, end = self.ranking, self.too_close, [], 0
        for first in range(len(names)):
            last = first
            while last + 1 < len(names) and set(names[first : last + 1]) <= set(too_close[names[last + 1]]):
                last += 1
            if last > max(first, end):
                runs.append(f"{first + 1}–{last + 1}")
                end = last
        return runs

    def _notes(self) -> list[Phrase]:
        notes: list[Phrase] = []
        if runs := self._level_runs():
            notes.append(msg("Places that these deals cannot tell apart: {places}.", places=", ".join(runs)))
        elif len(self._scores) > 1:
            notes.append(msg("These deals tell each place from the next."))
        notes += [msg("{name} played no match.", name=name) for name in self._unplayed]
        notes += [
            msg("{name} forfeits. {reason}", name=name, reason=why) for name, why in self._forfeits.items()
        ]
        return notes + notes_on(self.draws, self.partial)

    def _report(self) -> Report:
        rows = [(f"{place}. {name}", self._scores[name]) for name, place in self._places().items()]
        return Report(self._heading(), rows, self._notes(), 0.5)

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()


def _differ(first: Array, second: Array) -> bool:
    """A paired test at 95%. If two bots are equal, the difference on each deal is as likely to have either sign."""
    differences = first - second
    return bool(abs(differences.sum()) > _Z * np.sqrt(np.square(differences).sum()) + 1e-9)


def _from_the_other_side(match: Match) -> Match:
    plan = replace(match._plan, bots=match._plan.bots[::-1], names=match.bots[::-1], shift=1)
    return Match(plan, PlayedGames(match._outcomes, match._records), match.deals)

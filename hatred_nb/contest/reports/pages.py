"""The standings for a projector, the details for the teacher, and each entrant's own page."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from urllib.parse import quote

from hatred_nb.contest.inventory import Item
from hatred_nb.contest.reports.dossier import Dossier
from hatred_nb.contest.reports.markup import Content, Html, Writer
from hatred_nb.contest.reports.sections import fault_section, files_list, pairs, remarks_list
from hatred_nb.engine.game import Game
from hatred_nb.i18n import Phrase, msg, one_after_another, say
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.stats.estimates import Estimate
from hatred_nb.stats.report import notes_on
from hatred_nb.stats.standings import Tournament

_ROWS_IN_ONE_COLUMN = 14
_NO_FAULT = msg("That is no fault: the contest runs only what the bot needs.")
_LOOKING = 'import hatred_nb as hn\n\ngame = hn.load("{saved}")\nview = game.view(game.to_move)'


class Pages:
    """``links`` lead from the top of the report to each entrant's page."""

    def __init__(self, standings: Tournament, links: Mapping[str, str], lang: str) -> None:
        self._standings, self._links, self._h = standings, links, Writer(lang)
        self._places, self._too_close = standings._places(), standings.too_close

    def standings(self, dossiers: Sequence[Dossier]) -> str:
        """It gives no reasons, since the whole class sees it."""
        h, names = self._h, self._standings.ranking
        half = (len(names) + 1) // 2
        columns = [names] if len(names) <= _ROWS_IN_ONE_COLUMN else [names[:half], names[half:]]
        unplaced = [self._link(each.name) for each in dossiers if each.name not in names]
        legend = msg(
            "“Level with” runs from the highest to the lowest place that these deals cannot tell from that one. "
            "Bots are compared deal by deal, so two can differ even where their 95% intervals overlap."
        )
        bars = msg("A bar is the 95% interval of the share of games won, and the dashed line is 50%.")
        notes = notes_on(self._standings.draws, self._standings.partial)
        return h.page(
            f"standings columns-{len(columns)}",
            msg("Standings"),
            h("header", h("h1", msg("Standings")), h("p", self._standings._heading())),
            h("main", *(self._table(each) for each in columns if each)),
            h("p", msg("Without a place:"), " ", Html(", ".join(unplaced))) if unplaced else None,
            h(
                "p.note",
                h("span.of-bars", bars, " "),
                one_after_another([legend, *notes]),
                " ",
                h("a", msg("Faults and files"), href="details.html"),
            ),
        )

    def _table(self, names: Sequence[str]) -> Html:
        h = self._h
        head = h(
            "tr",
            h("th", msg("Place"), colspan="2"),
            h("th", msg("Games won"), colspan="3"),
            h("th.level", msg("Level with")),
        )
        rows = [
            h(
                "tr",
                h("td.place", str(self._places[name])),
                h("td.name", self._link(name)),
                *self._share(self._standings._scores[name]),
                h("td.level", self._level_with(name) or "—"),
            )
            for name in names
        ]
        return h("table", h("thead", head), h("tbody", *rows))

    def _level_with(self, name: str) -> str:
        order = self._standings.ranking
        rows = [order.index(each) + 1 for each in (name, *self._too_close[name])]
        return f"{min(rows)}–{max(rows)}" if len(rows) > 1 else ""

    def _share(self, share: Estimate) -> list[Html]:
        h = self._h
        low, high = (say(Numeral(100 * each), h.lang) for each in share.interval)
        span = h("i", style=f"left:{share.low:.1%};width:{share.high - share.low:.1%}")
        return [
            h("td.share", Numeral(share.value, 1, True)),
            h("td.interval", f"{low}–{high}%"),
            h("td.bar", h("div", span, h("b", style=f"left:{share.value:.1%}"))),
        ]

    def _link(self, name: str) -> Html:
        return self._h("a", name, href=quote(self._links[name]))

    def details(self, dossiers: Sequence[Dossier], items: Sequence[Item]) -> str:
        h = self._h
        rows: list[tuple[Content, Content]] = []
        for each in dossiers:
            is_out = each.name in self._standings._forfeits
            notes = (
                [h("p.bad", msg("It forfeits."), " ", each.fault)]
                if is_out
                else [h("p", x) for x in each.warnings()]
            )
            rows.append((self._link(each.name), h.join(each.entry and h("p", each.entry), *notes) or "—"))
        return h.page(
            "sheet",
            msg("Faults and files"),
            h("h1", msg("Faults and files")),
            h("p.note", self._standings._heading(), ". ", h("a", msg("Standings"), href="index.html")),
            self._section(msg("Entrants"), pairs(h, rows)),
            self._section(msg("Files"), files_list(h, items)) if items else None,
        )

    def entrant(self, dossier: Dossier, saved: str) -> str:
        """It stands alone and shows nobody else's code, so it can be sent to its student."""
        h = self._h
        failed = [each for each in dossier.remarks if each.is_failure]
        skipped = [each for each in dossier.remarks if not each.is_failure]
        return h.page(
            "sheet",
            dossier.name,
            h("h1", dossier.name),
            h("p.note", self._standings._heading()),
            self._result(dossier),
            h("p", dossier.entry) if dossier.entry else None,
            h("p", dossier.doubt) if dossier.doubt else None,
            self._fault(dossier, saved),
            self._matches(dossier.name),
            self._section(msg("Statements that failed"), remarks_list(h, failed)) if failed else None,
            self._section(msg("Statements that were skipped"), h("p", _NO_FAULT), remarks_list(h, skipped))
            if skipped
            else None,
            self._section(msg("Files"), files_list(h, dossier.items)) if dossier.items else None,
        )

    def _section(self, title: Phrase, *contents: Content) -> Html:
        return self._h("section", self._h("h2", title), *contents)

    def _result(self, dossier: Dossier) -> Html:
        h, name, standings = self._h, dossier.name, self._standings
        if name in standings._forfeits and dossier.fault and dossier.fault.is_absence:
            return h("div.result bad", h("p", msg("No bot was found, so no game was played.")))
        if name in standings._forfeits:
            return h("div.result bad", h("p", msg("The bot forfeits, so none of its games count.")))
        if name not in self._places:
            return h("div.result", h("p", msg("{name} played no match.", name=name)))
        level = self._level_with(name)
        return h(
            "div.result",
            h("p", msg("Place {place} of {count}", place=self._places[name], count=len(self._places))),
            h("p", msg("Games won: {share}.", share=standings._scores[name])),
            *(h("p", note) for note in notes_on(0, standings.partial)),
            h(
                "p",
                msg(
                    "For all that these deals can tell, it could be in any of the places {places}.",
                    places=level,
                ),
            )
            if level
            else None,
            h("p.bad", dossier.losses) if dossier.games_lost else None,
        )

    def _fault(self, dossier: Dossier, saved: str) -> Html | None:
        if not (fault := dossier.fault):
            return None
        return self._section(
            msg("The first fault") if dossier.games_lost else msg("What went wrong"),
            fault_section(self._h, fault),
            self._repeating(dossier, fault.game, saved) if fault.game else None,
        )

    def _repeating(self, dossier: Dossier, game: Game, saved: str) -> Html:
        h = self._h
        download = h(
            "a", saved, href=f"data:text/plain;charset=utf-8,{quote(game.to_text())}", download=saved
        )
        name = PurePosixPath(dossier.file).name
        file = name if re.fullmatch(r"\w[\w.-]*", name) else '"' + re.sub(r'["$`\\!%]', "?", name) + '"'
        command = h.join(
            h("p", msg("This command asks your bot for its moves in that game again:")),
            h("pre", f"hatred check {file} --game {saved}"),
        )
        return h.join(
            h("h2", msg("Repeat it")),
            h("p", msg("The game is saved as it stood before that move:"), " ", download),
            command if name else None,
            h("p", msg("In a notebook, this gives the view that the bot was shown:")),
            h("pre", _LOOKING.format(saved=saved)),
        )

    def _matches(self, name: str) -> Html | None:
        h, standings = self._h, self._standings
        others = [other for other in standings.ranking if (name, other) in standings._matches]
        rows = [
            h("tr", h("td.name", other), *self._share(standings.match(name, other)._bot_rate(0)))
            for other in others
        ]
        head = h(
            "tr",
            h("th", msg("Opponent")),
            h("th", msg("Games won, with the 95% interval"), colspan="3"),
        )
        return (
            self._section(msg("Matches"), h("table", h("thead", head), h("tbody", *rows))) if rows else None
        )

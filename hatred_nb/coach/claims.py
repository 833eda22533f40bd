"""Claims: the reasons for a move as data, which tests can check on the engine, and their sentences."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hatred_nb.coach.lines import Line
from hatred_nb.coach.wording import describe, in_order
from hatred_nb.engine.cards import Cards
from hatred_nb.engine.naming import card_name
from hatred_nb.i18n import Message, Phrase, msg

if TYPE_CHECKING:
    from hatred_nb.fast.layout import Array


class ClaimTemplate(NamedTuple):
    """A kind of claim, and its sentence. ``lesson`` names the lesson that teaches it, if one does.

    The sentence may name ``{move}`` and ``{other}``, the first moves of the two lines, or ``{line}`` and
    ``{rival}``, the whole lines. The claim's cards are ``{cards}``, the last of them is ``{card}``, and those
    before it are ``{way}``. Its figures are ``{first}`` and ``{second}``.
    """

    kind: str
    text: str
    lesson: str | None = None
    figure: Callable[[float], Phrase] | None = None


class Claim(NamedTuple):
    """A statement that is true of ``line`` and, if there is a ``rival`` line, distinguishes the two."""

    wording: ClaimTemplate
    line: Line
    rival: Line | None = None
    cards: Cards = ()
    figures: tuple[float, ...] = ()

    @property
    def kind(self) -> str:
        return self.wording.kind

    @property
    def sentence(self) -> Message:
        view = self.line.view
        names: dict[str, Phrase] = {"move": describe(self.line.moves[0], view), "line": self.line.label}
        if self.rival:
            names |= {"other": describe(self.rival.moves[0], view), "rival": self.rival.label}
        if self.cards:
            names |= {"cards": in_order(self.cards, view), "card": card_name(self.cards[-1], view.rules)}
        if self.cards[:-1]:
            names["way"] = in_order(self.cards[:-1], view)
        if self.wording.figure:
            names |= zip(("first", "second"), map(self.wording.figure, self.figures), strict=False)
        return msg(self.wording.text, **names)


class Fact(NamedTuple):
    """A kind of claim about the position. ``find`` returns the cards that it is about, or None if it does not hold."""

    wording: ClaimTemplate
    find: Callable[[Line, Line], Cards | None]


def fact(
    kind: str, text: str, lesson: str | None = None
) -> Callable[[Callable[[Line, Line], Cards | None]], Fact]:
    return lambda find: Fact(ClaimTemplate(kind, text, lesson), find)


def facts_for(good: Line, bad: Line, facts: Sequence[Fact]) -> Iterator[Claim]:
    """Yields the claims that favour ``good``, most important first. It stops at the first fact that favours ``bad``."""
    for wording, find in facts:
        if (cards := find(good, bad)) is not None:
            yield Claim(wording, good, bad, cards)
        elif find(bad, good) is not None:
            return


class Trend(NamedTuple):
    """A kind of claim about the playouts: that the mean of ``measure`` differs by ``least`` or more.

    ``sign`` is -1 where less is better. ``balance`` is that gain less the opponents' gain, and the claim is dropped
    if it favours the other move. Both are functions of the style's tallies.
    """

    wording: ClaimTemplate
    measure: Callable[[Array], Array]
    balance: Callable[[Array], Array]
    least: float
    sign: int = 1
    errors: float = 2.5  # the standard errors that the difference must also reach

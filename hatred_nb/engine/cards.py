"""Cards, and parsing them as people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from hatred_nb.draw.faces import row_svg
from hatred_nb.draw.still import picture_html
from hatred_nb.engine.errors import RulesError
from hatred_nb.i18n import N_, get_language, msg, quoted, say
from hatred_nb.i18n.ranks import RankName, rank_letter

JOKER, ACE, QUEEN, KING = 0, 1, 12, 13
SUITS = ("S", "H", "D", "C")
RANK_TEXT = ("X", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_PATTERN = r"(?:1[0-3]|[1-9AJQKTX])"
AMBIGUOUS_T = N_("A Latin T could mean a ten or a туз (an ace). Write 10 for a ten, or A for an ace.")

MAX_CARDS = 10_000  # in one list; the largest game has 864

_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_SUIT_NAMES = {"S": N_("spades"), "H": N_("hearts"), "D": N_("diamonds"), "C": N_("clubs")}
_TO_LATIN = str.maketrans("ТВДКАХСН♠♥♦♣♤♡♢♧", "AJQKAXCHSHDCSHDC")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]|\x1b\\[[0-9;]*m")
_CARD = re.compile(rf"({RANK_PATTERN})([SHDC]?)")


@dataclass(frozen=True, slots=True)
class Card:
    """A card: ``rank`` is 1 (ace) to 13 (king) or 0 for a joker, and ``suit`` is S, H, D, C or empty.

    >>> card = hn.Card.from_text("QH")
    >>> card.rank, card.suit, str(card)
    (12, 'H', 'QH')
    """

    rank: int
    suit: str = ""

    def __post_init__(self) -> None:
        if self.rank not in range(KING + 1) or self.suit not in (SUITS if self.rank else ("",)):
            raise _no_card(f"{self.rank!r}, {self.suit!r}")

    @staticmethod
    def from_text(text: str) -> Card:
        """Read a card such as ``7H``, ``10♦``, ``Д♣`` or ``X``."""
        rank, suit = read_rank_and_suit(text)
        if rank != JOKER and not suit:
            raise _no_card(text)
        return Card(rank, suit)

    def __str__(self) -> str:
        return RANK_TEXT[self.rank] + self.suit

    def __repr__(self) -> str:
        return f"<Card {self}>"

    def _repr_svg_(self) -> str:
        return row_svg([str(self)], get_language(), say(self, form="spoken"))

    def _repr_html_(self) -> str:
        return picture_html(self._repr_svg_())

    def _words(self, lang: str, form: str) -> str:
        if self.rank == JOKER:
            return say(RankName(JOKER), lang, "acc" if form == "acc" else "bare")
        if form == "spoken":
            return say(
                msg("{rank:bare} of {suit}", rank=RankName(self.rank), suit=msg(_SUIT_NAMES[self.suit])), lang
            )
        return rank_letter(self.rank, lang) + _SYMBOLS[self.suit]


Cards = tuple[Card, ...]
DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS)


def normalize_text(text: str) -> str:
    """Removes the invisible marks and unusual spaces that editors, messengers and terminals add."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


def compact_notation(text: str) -> str:
    """Returns notation in capital Latin letters, with no spaces."""
    return "".join(normalize_text(text).upper().translate(_TO_LATIN).split())


def rank_from(text: str) -> int:
    """Returns the rank of text that matches RANK_PATTERN and is not T."""
    return int(text) if text.isdigit() else RANK_TEXT.index(text)


def read_rank_and_suit(text: object) -> tuple[int, str]:
    """Parses a card whose suit may be left out."""
    found = _CARD.fullmatch(compact_notation(str(text)[:40]))
    if not found or (found[1] == "X" and found[2]):
        raise _no_card(text)
    if found[1] == "T":
        raise RulesError(msg(AMBIGUOUS_T))
    return rank_from(found[1]), found[2]


def split_cards(cards: str | Iterable[object]) -> list[str]:
    """Returns one string for each card, from a list or from text with spaces or commas."""
    if isinstance(cards, str):
        if len(cards) > 20 * MAX_CARDS:
            raise _too_many()
        cards = normalize_text(cards).replace(",", " ").split()
    listed = list(islice(cards, MAX_CARDS + 1)) if isinstance(cards, Iterable) else [cards]
    if len(listed) > MAX_CARDS:
        raise _too_many()
    return [str(card) for card in listed]


def read_cards(cards: str | Iterable[object]) -> Cards:
    return tuple(Card.from_text(text) for text in split_cards(cards))


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def _too_many() -> RulesError:
    return RulesError(msg("That is too many cards: the limit is {count}.", count=MAX_CARDS))


def _no_card(text: object) -> RulesError:
    return RulesError(
        msg("“{text}” is not a card. Cards look like AS, 7H, 10D and QC; a joker is X.", text=quoted(text))
    )

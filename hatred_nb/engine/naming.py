"""Names of cards and ranks, and of their pictures, according to the ``faces`` option of the rules."""

from dataclasses import dataclass

from hatred_nb.draw.art import number_face
from hatred_nb.engine.cards import JOKER, KING, Card
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import Phrase, say
from hatred_nb.i18n.ranks import NumberName, RankName, rank_letter


def shown_rank(rank: int, rules: Rules) -> int:
    """Returns the rank as it is displayed. With number cards, a king is shown as a wild card, like a joker."""
    return JOKER if rank == KING and rules.faces == "numbers" else rank


def rank_name(rank: int, rules: Rules) -> Phrase:
    """Returns a phrase such as "a queen" or "a 12", which has the forms ``acc`` and ``bare``."""
    return NumberName(shown_rank(rank, rules)) if rules.faces == "numbers" else RankName(rank)


def card_name(card: Card, rules: Rules) -> Phrase:
    """Returns a phrase such as "Q♥" or "12", which has the forms ``acc`` and ``spoken``."""
    return _NumberCard(shown_rank(card.rank, rules)) if rules.faces == "numbers" else card


def rank_label(rank: int, rules: Rules, lang: str) -> str:
    """Returns the text in the corner of a card that is not wild."""
    return str(rank) if rules.faces == "numbers" else rank_letter(rank, lang)


def face(card: Card, rules: Rules) -> str:
    """Returns the name of the card's picture."""
    return number_face(shown_rank(card.rank, rules)) if rules.faces == "numbers" else str(card)


@dataclass(frozen=True, slots=True)
class _NumberCard:
    rank: int

    def _words(self, lang: str, form: str) -> str:
        if form == "acc" or self.rank == JOKER:
            return say(NumberName(self.rank), lang, "acc" if form == "acc" else "bare")
        return str(self.rank)

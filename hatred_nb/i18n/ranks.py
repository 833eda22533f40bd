"""Ranks in words and as the letters on a card."""

from dataclasses import dataclass

from hatred_nb.i18n.language import catalogue
from hatred_nb.i18n.message import N_

# Each entry lists the forms in this order, since the catalogue holds one string for a message.
_FORMS = ("", "acc", "bare")
_NAMES = (
    N_("a joker|a joker|joker"),
    N_("an ace|an ace|ace"),
    N_("a two|a two|two"),
    N_("a three|a three|three"),
    N_("a four|a four|four"),
    N_("a five|a five|five"),
    N_("a six|a six|six"),
    N_("a seven|a seven|seven"),
    N_("an eight|an eight|eight"),
    N_("a nine|a nine|nine"),
    N_("a ten|a ten|ten"),
    N_("a jack|a jack|jack"),
    N_("a queen|a queen|queen"),
    N_("a king|a king|king"),
)
_LETTERS = N_("A 2 3 4 5 6 7 8 9 10 J Q K")


@dataclass(frozen=True, slots=True)
class RankName:
    """A rank in a sentence: as a subject, or in the form ``acc`` (as an object) or ``bare`` (no article)."""

    rank: int

    def _words(self, lang: str, form: str) -> str:
        return catalogue(lang).gettext(_NAMES[self.rank]).split("|")[_FORMS.index(form)]


def rank_letter(rank: int, lang: str) -> str:
    """What the corner of a card of rank 1 to 13 shows."""
    return catalogue(lang).gettext(_LETTERS).split()[rank - 1]

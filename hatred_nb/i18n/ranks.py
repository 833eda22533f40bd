"""Ranks in words and as the letters on a card."""

from dataclasses import dataclass

from hatred_nb.i18n import N_, catalogue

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
_NUMBERS = (
    N_("a wild card|a wild card|wild card"),
    N_("a 1|a 1|1"),
    N_("a 2|a 2|2"),
    N_("a 3|a 3|3"),
    N_("a 4|a 4|4"),
    N_("a 5|a 5|5"),
    N_("a 6|a 6|6"),
    N_("a 7|a 7|7"),
    N_("an 8|an 8|8"),
    N_("a 9|a 9|9"),
    N_("a 10|a 10|10"),
    N_("an 11|an 11|11"),
    N_("a 12|a 12|12"),
)
_LETTERS = N_("A 2 3 4 5 6 7 8 9 10 J Q K")


@dataclass(frozen=True, slots=True)
class RankName:
    """A rank in a sentence: as a subject, or in the form ``acc`` (as an object) or ``bare`` (no article)."""

    rank: int

    def _words(self, lang: str, form: str) -> str:
        return catalogue(lang).gettext(_NAMES[self.rank]).split("|")[_FORMS.index(form)]


@dataclass(frozen=True, slots=True)
class NumberName:
    """Like ``RankName``, for a number card from 1 to 12, or 0 for a wild one."""

    rank: int

    def _words(self, lang: str, form: str) -> str:
        return catalogue(lang).gettext(_NUMBERS[self.rank]).split("|")[_FORMS.index(form)]


def rank_letter(rank: int, lang: str) -> str:
    """Returns the letter or number in the corner of a card of rank 1 to 13."""
    return catalogue(lang).gettext(_LETTERS).split()[rank - 1]

"""A review's findings in plain sentences."""

from typing import NamedTuple

from hatred_nb.coach.wording import percent, points
from hatred_nb.i18n import N_, Phrase, msg, one_after_another, plural

_NOTABLE = 0.1  # of luck
_BEYOND_DOUBT = 0.35  # of the opponents' play, which holds the error of the other figures
_SLIGHT = 0.03


class Split(NamedTuple):
    start: float
    luck: float | None
    play: float
    opponents: float | None
    result: float
    play_error: float

    @property
    def is_duel(self) -> bool:
        return self.start == 1 / 2


def summary(split: Split, mistakes: int, judged: int | None) -> Phrase:
    """``judged`` is how many of the last decisions were judged, where that is not all of them."""
    if split.luck is None or split.opponents is None:
        now = msg("The game is not over, and your chances are about {chance}.", chance=percent(split.result))
        sentences = [now, _own_play(split, mistakes)]
    else:
        play = _own_play(split, mistakes)
        if split.opponents > _BEYOND_DOUBT:
            one, many = (
                N_("{own} Your opponent’s slips gave you {gain}."),
                N_("{own} Your opponents’ slips gave you {gain}."),
            )
            play = msg(one if split.is_duel else many, own=play, gain=_amount(split.opponents))
        sentences = [_outcome(split, split.luck, split.opponents), _cards(split, split.luck), play]
        if abs(split.opponents) >= _NOTABLE and split.opponents <= _BEYOND_DOUBT:
            sentences.append(msg("The rest is the other side’s play, and the error of these figures."))
    if judged is not None:
        sentences.append(
            plural(
                "Only your last {n} decision was judged.", "Only your last {n} decisions were judged.", judged
            )
        )
    return one_after_another(sentences)


def _outcome(split: Split, luck: float, given: float) -> Phrase:
    """``given`` is what the opponents' play gave away."""
    if split.result == 1:
        if luck > 2 * _NOTABLE:
            if luck >= given:
                return msg("You won, mostly thanks to the cards.")
            return msg("You won, and the cards helped.")
        if given < _BEYOND_DOUBT:
            return msg("You won.")
        if -split.play > given / 3:
            return msg("You won, because the other side slipped more than you did.")
        if luck < -_NOTABLE:
            return msg("You won by better play, in spite of the cards.")
        return msg("You won, mostly by better play.")
    if split.result > 0:
        return msg("The game was drawn.")
    if split.play < min(luck, -_NOTABLE):
        return msg("You lost, more through your own moves than through the cards.")
    return msg("You lost, mostly because of the cards.") if luck < -_NOTABLE else msg("You lost.")


def _cards(split: Split, luck: float) -> Phrase:
    start = percent(split.start)
    if abs(luck) < _NOTABLE:
        return msg("Between equals your chances are {start}, and luck changed that little.", start=start)
    if luck > 0:
        return msg(
            "Between equals your chances are {start}, and luck added {amount}.",
            start=start,
            amount=_amount(luck),
        )
    return msg(
        "Between equals your chances are {start}, and bad luck took away {amount}.",
        start=start,
        amount=_amount(luck),
    )


def _own_play(split: Split, mistakes: int) -> Phrase:
    if -split.play > max(split.play_error, _SLIGHT):
        if mistakes:
            return msg("Your own moves cost {amount}.", amount=_amount(split.play))
        return msg(
            "No one move was a mistake, but small slips cost {amount} in all.", amount=_amount(split.play)
        )
    return (
        msg("Your slips cost next to nothing.")
        if mistakes
        else msg("The coach found no mistake in your play.")
    )


def _amount(change: float) -> Phrase:
    """Chances that are thrown away and given back can add up to more than there are."""
    if abs(change) > 1:
        return msg("over 100 points, since chances were lost and regained more than once")
    return msg("about {points}", points=points(change))

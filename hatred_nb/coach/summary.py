"""A review's findings in plain sentences. One game cannot measure the opponents' play, so nothing is said of it."""

from typing import NamedTuple

from hatred_nb.coach.wording import percent, points
from hatred_nb.i18n import Message, Phrase, msg, one_after_another, plural

_NOTABLE = 0.15  # of luck, or of a gap between luck and play: less may be the error of those figures
_SLIGHT = 0.03


class Split(NamedTuple):
    start: float
    luck: float | None
    play: float
    result: float
    play_error: float


def summary(split: Split, mistakes: float, judged: int | None) -> Phrase:
    """``mistakes`` is what those that are listed cost in all.

    ``judged`` is how many of the last decisions were judged, where that is not all of them.
    """
    if split.luck is None:
        sentences = [
            msg("In the last position your chances are about {chance}.", chance=percent(split.result))
        ]
    else:
        sentences = [_outcome(split, split.luck), _cards(split, split.luck)]
    sentences.append(_own_play(split, mistakes))
    if judged is not None:
        sentences.append(
            plural(
                "Only your last {n} decision was judged.", "Only your last {n} decisions were judged.", judged
            )
        )
    return one_after_another(sentences)


def _outcome(split: Split, luck: float) -> Message:
    if split.result == 1:
        if abs(luck) < _NOTABLE:
            return msg("You won.")
        return msg("You won, and the cards helped.") if luck > 0 else msg("You won, in spite of the cards.")
    if split.result > 0:
        return msg("The game was drawn.")
    if split.play < min(luck, 0) - _NOTABLE:
        return msg("You lost, more through your own moves than through the cards.")
    if luck < min(split.play, 0) - _NOTABLE:
        return msg("You lost, more through the cards than through your own moves.")
    return msg("You lost.")


def _cards(split: Split, luck: float) -> Message:
    start = percent(split.start)
    if abs(luck) < _NOTABLE:
        return msg(
            "Between equals your chances are {start}, and over the whole game luck changed that little.",
            start=start,
        )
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


def _own_play(split: Split, mistakes: float) -> Message:
    """The total is given only if it is measurable, and no less than the mistakes that are listed beside it."""
    if -split.play > max(split.play_error, _SLIGHT, mistakes):
        if mistakes:
            return msg("Your own moves cost {amount}.", amount=_amount(split.play))
        return msg(
            "No one move was a mistake, but small slips cost {amount} in all.", amount=_amount(split.play)
        )
    if mistakes:
        return msg("The mistakes that the coach found cost {amount}.", amount=_amount(mistakes))
    return msg("The coach found no mistake in your play.")


def _amount(change: float) -> Message:
    """Chances that are thrown away and given back can add up to more than there are."""
    if abs(change) > 1:
        return msg("over 100 points, since chances were lost and regained more than once")
    return msg("about {points}", points=points(change))

"""Summarises a review in sentences. One game cannot measure the opponents' play, so it gets no figure."""

from typing import NamedTuple

from hatred_nb.coach.wording import percent, points
from hatred_nb.i18n import Message, Phrase, msg, one_after_another, plural

_NOTABLE = 0.15  # the least luck, or gap between luck and play, that is mentioned; less may be noise
_SLIGHT = 0.03
_UNEXPLAINED = 0.3  # a gap this large between the figures' sum and the result is more than their error


class Breakdown(NamedTuple):
    """How the chances went from ``start`` to ``result``: by ``luck``, and by the seat's own ``play``."""

    start: float
    luck: float | None
    play: float
    result: float
    play_error: float

    @property
    def is_unexplained_loss(self) -> bool:
        """Whether the game was lost, and the chances fell further by other causes than by luck or by play."""
        if self.luck is None or self.result:
            return False
        return -self.start - self.luck - self.play < min(self.luck, self.play, -_UNEXPLAINED)


class Share(NamedTuple):
    """The part of the cards or of the play in the effect of both, in whole percents. It is negative if it did harm."""

    label: Phrase
    percents: int


def shares(breakdown: Breakdown) -> list[Share]:
    """Returns the two shares, whose sizes add up to 100, or none if both effects may be noise."""
    luck, cost = (
        breakdown.luck,
        max(-breakdown.play, 0),
    )  # no move beats the best one, so a gain is only noise
    if luck is None or abs(luck) + cost < _NOTABLE:
        return []
    cards = round(100 * luck / (abs(luck) + cost))
    return [Share(msg("The cards"), cards), Share(msg("Your play"), abs(cards) - 100)]


def share_in_words(share: Share) -> Phrase:
    size = percent(abs(share.percents) / 100)
    if not share.percents:
        return size
    return (
        msg("{share}, for you", share=size) if share.percents > 0 else msg("{share}, against you", share=size)
    )


def headline(breakdown: Breakdown, mistakes: int) -> Phrase:
    """Returns the verdict on a game in one line."""
    play = (
        plural("The coach found {n} mistake.", "The coach found {n} mistakes.", mistakes)
        if mistakes
        else msg("The coach found no mistake.")
    )
    if (luck := breakdown.luck) is None:
        return play
    if breakdown.is_unexplained_loss:
        return one_after_another([msg("Luck and mistakes do not fully explain this loss."), play])
    if abs(luck) < _NOTABLE:
        return one_after_another([msg("The cards were about even."), play])
    return one_after_another(
        [msg("The cards were lucky.") if luck > 0 else msg("The cards were unlucky."), play]
    )


def summary(breakdown: Breakdown, mistakes: float, judged: int | None) -> Phrase:
    """Returns the summary. ``mistakes`` is the total cost of the listed mistakes.

    ``judged`` is how many of the last decisions were judged, or None if all were.
    """
    if breakdown.luck is None:
        sentences = [
            msg("In the last position your chances are about {chance}.", chance=percent(breakdown.result))
        ]
    else:
        sentences = [_outcome(breakdown, breakdown.luck), _cards(breakdown, breakdown.luck)]
    sentences.append(_own_play(breakdown, mistakes))
    if _sum_needs_explaining(breakdown, mistakes):
        sentences.append(
            msg("Chances were lost and regained along the way, so these figures do not add up to the result.")
        )
    if judged is not None:
        sentences.append(
            plural(
                "Only your last {n} decision was judged.", "Only your last {n} decisions were judged.", judged
            )
        )
    return one_after_another(sentences)


def _sum_needs_explaining(breakdown: Breakdown, mistakes: float) -> bool:
    """Whether the figures add up to well under 0% or over 100%. ``_amount`` explains one of over 100 points."""
    if breakdown.luck is None:
        return False
    cost = max(-breakdown.play, mistakes)
    total = breakdown.start + breakdown.luck - cost
    return max(abs(breakdown.luck), cost) <= 1 and not -_NOTABLE < total < 1 + _NOTABLE


def _outcome(breakdown: Breakdown, luck: float) -> Message:
    if breakdown.result == 1:
        if abs(luck) < _NOTABLE:
            return msg("You won.")
        return msg("You won, and the cards helped.") if luck > 0 else msg("You won, in spite of the cards.")
    if breakdown.result > 0:
        return msg("The game was drawn.")
    if breakdown.is_unexplained_loss:
        return msg(
            "You lost, but luck and your own moves do not fully explain it: "
            "a sound move can fail against a hidden hand or a strong reply."
        )
    if breakdown.play < min(luck, 0) - _NOTABLE:
        return msg("You lost, more through your own moves than through the cards.")
    if luck < min(breakdown.play, 0) - _NOTABLE:
        return msg("You lost, more through the cards than through your own moves.")
    return msg("You lost.")


def _cards(breakdown: Breakdown, luck: float) -> Message:
    start = percent(breakdown.start)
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


def _own_play(breakdown: Breakdown, mistakes: float) -> Message:
    """Returns the sentence on the seat's play. It gives the total only if that is measurable and exceeds the
    listed mistakes.
    """
    if -breakdown.play > max(breakdown.play_error, _SLIGHT, mistakes):
        if mistakes:
            return msg("Your own moves cost {amount}.", amount=_amount(breakdown.play))
        return msg(
            "No one move was a mistake, but small slips cost {amount} in all.", amount=_amount(breakdown.play)
        )
    if mistakes:
        return msg("The mistakes that the coach found cost {amount}.", amount=_amount(mistakes))
    return msg("The coach found no mistake in your play.")


def _amount(change: float) -> Message:
    """Returns a change in words. It can exceed 100 points, since chances can be lost and regained several times."""
    if abs(change) > 1:
        return msg("over 100 points, since chances were lost and regained more than once")
    return msg("about {points}", points=points(change))

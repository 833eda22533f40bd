"""A review's findings in plain sentences."""

from typing import NamedTuple

from hatred_nb.analysis.coach.wording import percent, points
from hatred_nb.i18n import Phrase, msg, one_after_another

_NOTABLE = 0.1  # less than this of luck or of the opponents' play is within the error


class Split(NamedTuple):
    start: float
    luck: float | None
    play: float
    opponents: float | None
    result: float
    play_error: float


def summary(split: Split, players: int, mistakes: int) -> Phrase:
    if split.luck is None or split.opponents is None:
        now = msg("The game is not over, and your chances are about {chance}.", chance=percent(split.result))
        return one_after_another([now, _own_play(split, mistakes)])
    sentences = [
        _outcome(split, split.luck, split.opponents),
        _cards(split, split.luck),
        _own_play(split, mistakes),
    ]
    return one_after_another(sentences)


def _outcome(split: Split, luck: float, opponents: float) -> Phrase:
    if split.result == 1:
        if luck >= opponents + split.play:
            return msg("You won, mostly thanks to the cards.")
        if luck < -_NOTABLE:
            return msg("You won by better play, in spite of the cards.")
        return msg("You won, mostly by better play.")
    if split.result > 0:
        return msg("The game was drawn.")
    if luck <= opponents + split.play:
        return msg("You lost, mostly because of the cards.")
    return msg("You lost, more through the play than through the cards.")


def _cards(split: Split, luck: float) -> Phrase:
    if abs(luck) < _NOTABLE:
        return msg(
            "You began with a {start} chance, and the cards favoured nobody much.", start=percent(split.start)
        )
    if luck > 0:
        text = msg(
            "You began with a {start} chance, and luck added about {luck} to it.",
            start=percent(split.start),
            luck=points(luck),
        )
    else:
        text = msg(
            "You began with a {start} chance, and bad luck took away about {luck}.",
            start=percent(split.start),
            luck=points(luck),
        )
    return text


def _own_play(split: Split, mistakes: int) -> Phrase:
    if not mistakes:
        return msg("The coach found no mistake in your play.")
    if -split.play < max(split.play_error, 0.02):
        return msg("Your slips cost next to nothing.")
    return msg("Your own moves cost about {loss}.", loss=points(split.play))

"""What the starter's share of wins says about starting.

It measures starting alone only if the starter differs from the others in nothing else. By the rules the
starter also has the highest top card, and a fixed seat may also hold a better or a worse bot.
"""

from typing import NamedTuple

from hatred_nb.i18n import Message, Phrase, msg, one_after_another
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.stats.estimates import Estimate
from hatred_nb.stats.plan import Plan

_STRONG = 2  # margins of error from an equal share, which luck reaches about once in 10,000 runs


class _Cause(NamedTuple):
    """Another effect that is mixed into the starter's share, and how to remove it."""

    words: Message
    on_the_page: Message
    in_python: Message


_TOP_CARD = _Cause(
    msg(
        "The starter is whoever has the highest top card, so the starter’s share mixes the effect of starting "
        "with that of the card."
    ),
    msg("To measure starting alone, set “Who starts” to “Always the first bot”."),
    msg("To measure starting alone, give starter=0."),
)
_SKILL = _Cause(
    msg(
        "The bots differ and the same one always starts, so the starter’s share mixes the effect of starting "
        "with that bot’s skill."
    ),
    msg("To measure starting alone, choose the same under “Bot” and “Its opponents”."),
    msg("To measure starting alone, give every seat the same bot."),
)


def conclusion(plan: Plan, share: Estimate) -> Phrase:
    """Returns the Statistics page's answer to whether starting matters. ``share`` is the starter's share of wins."""
    fair = 1 / plan.rules.players
    found = msg(
        "The starter won {share}, and an equal share is {fair}.",
        share=share,
        fair=Numeral(fair, 1 if 100 % plan.rules.players else 0, percent=True),
    )
    cause = _other_cause(plan)
    return one_after_another([found, *([cause.words, cause.on_the_page] if cause else _verdict(share, fair))])


def _verdict(share: Estimate, fair: float) -> list[Message]:
    if share.low <= fair <= share.high:
        return [msg("That lies within the interval, so these games show no clear effect of starting.")]
    helps, margin = share.low > fair, (share.high - share.low) / 2
    if abs(share.value - fair) > _STRONG * margin:
        return [
            msg("That lies far outside the interval, which is strong evidence that starting helps.")
            if helps
            else msg("That lies far outside the interval, which is strong evidence that starting hurts.")
        ]
    return [
        msg("That lies outside the interval, so starting may help.")
        if helps
        else msg("That lies outside the interval, so starting may hurt."),
        msg(
            "But even if starting made no difference, that would happen in one run of twenty. "
            "See whether it holds on new deals."
        ),
    ]


def _other_cause(plan: Plan) -> _Cause | None:
    if plan.starter is None:
        return _TOP_CARD
    return _SKILL if _one_bot_always_starts(plan) else None


def caveats(plan: Plan, share: Estimate) -> list[Phrase]:
    """Returns warnings for a summary in which an unequal share could be mistaken for the effect of starting."""
    cause = _other_cause(plan)
    if cause is None or share.low <= 1 / plan.rules.players <= share.high:
        return []
    return [one_after_another([cause.words, cause.in_python])]


def with_who_starts(sample: Phrase, plan: Plan) -> Phrase:
    """A plot's note, with how the starter was chosen."""
    if plan.starter is None:
        return msg("{sample}; the starter also has the highest top card", sample=sample)
    if _one_bot_always_starts(plan):
        return msg("{sample}; the same bot always starts", sample=sample)
    return msg("{sample}; seat {seat} always starts", sample=sample, seat=plan.starter)


def _one_bot_always_starts(plan: Plan) -> bool:
    """In a match the bots take turns in the starting seat."""
    return plan.legs == 1 and any(bot != plan.bots[0] for bot in plan.bots)

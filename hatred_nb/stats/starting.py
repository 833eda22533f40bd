"""What the starter's share of wins says about starting.

It measures starting alone only if the starter differs from the others in nothing else. By the rules the
starter also has the highest top card, and a fixed seat may also hold a better or a worse bot.
"""

from hatred_nb.i18n import Phrase, msg, one_after_another
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.stats.estimates import Estimate
from hatred_nb.stats.plan import Plan


def conclusion(plan: Plan, share: Estimate) -> Phrase:
    """Does starting matter? ``share`` is the starter's."""
    players = plan.rules.players
    args = {"share": share, "fair": Numeral(1 / players, 1 if 100 % players else 0, percent=True)}
    if (cause := other_cause(plan)) is not None:
        return one_after_another(
            [msg("The starter won {share}, and an equal share is {fair}.", **args), cause]
        )
    if share.low > 1 / players:
        return msg("Starting helps: the starter won {share}, and an equal share is {fair}.", **args)
    if share.high < 1 / players:
        return msg("Starting hurts: the starter won {share}, and an equal share is {fair}.", **args)
    return msg(
        "These games show no clear effect of starting: the starter won {share}, "
        "and an equal share of {fair} lies within that interval.",
        **args,
    )


def other_cause(plan: Plan) -> Phrase | None:
    """What else the starter's share measures, if anything, and how to be rid of it."""
    if plan.starter is None:
        return msg(
            "The starter is whoever has the highest top card, so the starter’s share mixes the effect of starting "
            "with that of the card. To measure starting alone, let a fixed seat start."
        )
    if _one_bot_always_starts(plan):
        return msg(
            "The bots differ and the same one always starts, so the starter’s share mixes the effect of starting "
            "with that bot’s skill. To measure starting alone, give every seat the same bot."
        )
    return None


def caveats(plan: Plan, share: Estimate) -> list[Phrase]:
    """For a summary, where an unequal share would be taken for the effect of starting."""
    cause = other_cause(plan)
    return [] if cause is None or share.low <= 1 / plan.rules.players <= share.high else [cause]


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

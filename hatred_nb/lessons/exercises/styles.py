"""Exercises of the notebook on the two styles. They are judged by matches of our own."""

from typing import Any

from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import Phrase, either, msg
from hatred_nb.lessons.exercises.checking import Exercise

_PRESETS = ("hatred", "quick", "easy", "classic")


def _greedys_share(rules: Rules | str) -> float:
    from hatred_nb.stats.simulation import match

    return match(rules, ["greedy", "random"], deals=5000, seed=0, progress=False).win_rate


def _widest_gap(answer: Any) -> Phrase | None:
    if not isinstance(answer, str) or answer.strip().lower() not in _PRESETS:
        return msg("Give the name of a preset, in quotes: {names}.", names=either(_PRESETS))
    if answer.strip().lower() != max(_PRESETS, key=_greedys_share):
        return msg("Under another of them, greedy wins more often still.")
    return None


def _lucky_classic(answer: Any) -> Phrase | None:
    if not isinstance(answer, Rules) or (answer.style, answer.players) != ("classic", 2):
        return msg('Give an hn.Rules with style="classic", for two players.')
    if (share := _greedys_share(answer)) >= 0.7:
        return msg("Under those rules greedy wins {percent}% of the games.", percent=round(100 * share))
    return None


EXERCISES = (
    Exercise(
        "one-each",
        answer=2 * 0.7 * 0.3,
        tolerance=0.01,
        mistakes=[
            (0.7 * 0.3, msg("The better bot may win the first game or the second. Count both orders.")),
            (1 - 2 * 0.7 * 0.3, msg("That is the chance that one bot wins both games.")),
        ],
        hint=msg("Multiply the chances of a win and then a loss. Do the same for a loss and then a win."),
        solution="answer = 0.7 * 0.3 + 0.3 * 0.7",
    ),
    Exercise(
        "widest-gap",
        judge=_widest_gap,
        hint=msg('For each preset, look at hn.match(preset, ["greedy", "random"], deals=5000).win_rate.'),
        solution="""
            def greedys_share(preset):
                return hn.match(preset, ["greedy", "random"], deals=5000, seed=1).win_rate

            answer = max(["hatred", "quick", "easy", "classic"], key=greedys_share)
        """,
    ),
    Exercise(
        "lucky-classic",
        judge=_lucky_classic,
        hint=msg(
            "Skill needs choices, and time to tell. Which options leave few choices, and make a game short?"
        ),
        solution='answer = hn.Rules(style="classic", centre_piles=3, pile_size=1, hand_size=1)',
    ),
)

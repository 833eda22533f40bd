"""Goals as text, such as "plays K K": reading them, describing them, and finding those that a solution meets."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from hatred_nb.engine.cards import RANK_TEXT, normalize_text, read_rank_and_suit, split_cards
from hatred_nb.engine.events import Discarded, Ended, Played, Took
from hatred_nb.engine.game import Game, moments
from hatred_nb.engine.naming import rank_name
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import HatredError, Message, Phrase, each_of, msg, plural, quoted
from hatred_nb.lessons import goals
from hatred_nb.lessons.goals import Goal
from hatred_nb.lessons.judge import LEARNER


def read_goal(text: str, rules: Rules) -> tuple[Goal, Message]:
    """Returns the goal, and a description of it."""

    def names(cards: Sequence[str]) -> Phrase:
        return each_of(rank_name(read_rank_and_suit(card)[0], rules) for card in cards)

    match split_cards(normalize_text(text).lower().replace("_", " ")):
        case ["plays", "from", source, *count] if re.fullmatch(r"[0-9]{0,3}", " ".join(count)):
            n = int(count[0]) if count else 1
            from_pile = plural("Play {n} card from the pile", "Play {n} cards from the pile", n)
            from_side = plural("Play {n} card from a side pile", "Play {n} cards from side piles", n)
            return goals.plays_from(source, n), from_pile if source == "pile" else from_side
        case ["plays", *cards] if cards:
            return goals.plays(" ".join(cards)), msg("Play {cards:acc}", cards=names(cards))
        case ["keeps", *cards] if cards:
            return goals.keeps(" ".join(cards)), msg("Keep {cards:acc} in the hand", cards=names(cards))
        case ["discards", *cards] if cards:
            return goals.discards(" ".join(cards)), msg("Put {cards:acc} on a side pile", cards=names(cards))
        case ["centre" | "center", "reaches", card]:
            goal = goals.centre_reaches(read_rank_and_suit(card)[0])
            return goal, msg("Build a centre pile up to {card:acc}", card=names([card]))
        case ["takes", source]:
            words = msg("Take from the pile") if source == "pile" else msg("Take from the stock")
            return goals.takes(source), words
        case ["ends", "turn"]:
            return goals.ends_turn(), msg("End the turn")
        case ["wins"]:
            return goals.wins(), msg("Win the game")
        case ["draws"]:
            return goals.draws(), msg("Draw the game")
    raise HatredError(
        msg(
            "There is no goal “{text}”. Write one such as “plays K K”, “takes pile” or “wins”.",
            text=quoted(text),
        )
    )


def goals_met(game: Game) -> list[str]:
    """Returns the goals that the learner has met since the game's first position, as text."""
    return list(dict.fromkeys(_goals_met(game)))


def _goals_met(game: Game) -> Iterator[str]:
    events = [event for moment in moments(game)[1:] for event in moment.events]
    own = [event for event in events if getattr(event, "seat", None) == LEARNER]
    played = [event for event in own if isinstance(event, Played)]
    played_ranks = [RANK_TEXT[event.card.rank] for event in played]
    discarded_ranks = [RANK_TEXT[event.card.rank] for event in own if isinstance(event, Discarded)]
    if game.over and game.winner in (LEARNER, None):
        yield "draws" if game.winner is None else "wins"
    if played:
        yield f"plays {' '.join(played_ranks)}"
        yield f"plays {played_ranks[-1]}"
        yield f"centre reaches {RANK_TEXT[max(event.rank for event in played)]}"
    for source, count in Counter(event.source for event in played if event.source != "hand").items():
        yield f"plays from {source} {count}"
    yield from (f"takes {event.source}" for event in own if isinstance(event, Took))
    yield from (f"discards {rank}" for rank in discarded_ranks)
    if any(isinstance(event, Ended) for event in own):
        yield "ends turn"
    held = {card.rank for card in moments(game)[0].position.hands[LEARNER]} if own else set()
    yield from (
        f"keeps {RANK_TEXT[rank]}"
        for rank in sorted(held)
        if RANK_TEXT[rank] not in played_ranks + discarded_ranks
    )

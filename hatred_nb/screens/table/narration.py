"""The players' names, and events in words."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from hatred_nb.bots import BOTS, Bot, bot_name
from hatred_nb.bots.registry import BOT_TITLES
from hatred_nb.engine.cards import ACE, KING
from hatred_nb.engine.classic import LAST_TURN
from hatred_nb.engine.events import (
    Blocked,
    Compared,
    Discarded,
    Drawn,
    Ended,
    Event,
    Finished,
    Played,
    Refilled,
    Reshuffled,
    Stuck,
    Took,
    Won,
)
from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.naming import card_name, rank_name
from hatred_nb.engine.rules import Rules, shape
from hatred_nb.i18n import N_, Message, Phrase, msg, plural, quoted, say
from hatred_nb.session import HUMAN

_PLAYS = {
    "hand": (
        N_("You play {card:acc} on centre pile {to}."),
        N_("{name} plays {card:acc} on centre pile {to}."),
    ),
    "pile": (
        N_("You play {card:acc} from your pile on centre pile {to}."),
        N_("{name} plays {card:acc} from their pile on centre pile {to}."),
    ),
    "side": (
        N_("You play {card:acc} from side pile {side} on centre pile {to}."),
        N_("{name} plays {card:acc} from side pile {side} on centre pile {to}."),
    ),
}
_PASSES = {
    "hatred": (
        N_("You have nothing to play or take, so you pass."),
        N_("{name} has nothing to play or take, and passes."),
    ),
    "classic": (N_("Your hand is empty, and you pass."), N_("{name} has an empty hand, and passes.")),
}
_YOU = ("you", "вы", "ты")  # as a name, these would be read as the reader


class Cast(NamedTuple):
    """What each seat is called, and which of them, if any, is spoken to as "you"."""

    names: tuple[Phrase | str, ...]
    you: int | None

    def sentence(self, seat: int, to_you: str, of_another: str, **args: object) -> Message:
        return msg(to_you if seat == self.you else of_another, name=self.names[seat], **args)


def cast_of(seats: Sequence[Bot | None], viewers: Sequence[int], names: Sequence[str] = ()) -> Cast:
    """The cast at a live table, for a screen that belongs to these seats."""
    titles = [None if bot is None else _title(bot) for bot in seats]
    return _cast(titles, viewers[0] if len(viewers) == 1 and seats[viewers[0]] is None else None, names)


def saved_cast(game: Game) -> Cast:
    """The cast of a saved game, which may not say who sat where."""
    titles = [None if name == HUMAN else _title(BOTS.get(name, name)) for name in tags(game).seats]
    you = titles.index(None) if titles.count(None) == 1 else None
    return _cast(titles or [None] * game.rules.players, you, tags(game).names)


def _cast(bots: Sequence[Phrase | str | None], you: int | None, names: Sequence[str]) -> Cast:
    titles = [
        msg("{name} (bot)", name=name) if bot and name else bot or name or None
        for bot, name in zip_longest(bots, names)
    ]

    def name(seat: int, title: Phrase | str | None) -> Phrase | str:
        if seat == you:
            return msg("You")
        if title is None:
            return msg("Player {number}", number=seat + 1)
        is_clear = titles.count(title) == 1 and not (isinstance(title, str) and title.casefold() in _YOU)
        return title if is_clear else msg("{name} {number}", name=title, number=seat + 1)

    return Cast(tuple(name(seat, title) for seat, title in enumerate(titles)), you)


def _title(bot: Bot | str) -> Phrase | str:
    name = quoted(bot, 24) if isinstance(bot, str) else bot_name(bot)
    return msg(BOT_TITLES[name]) if BOTS.get(name) is bot else name


def narrate(event: Event, cast: Cast, rules: Rules, lang: str) -> str | None:
    """One line for the log, or None for an event that goes without saying."""
    sentence = _sentence(event, cast, rules, lang)
    return None if sentence is None else say(sentence, lang)


def _sentence(event: Event, cast: Cast, rules: Rules, lang: str) -> Message | None:
    match event:
        case Compared():
            return _comparison(event, cast, rules, lang)
        case Played():
            card = card_name(event.card, rules)
            if event.card.rank != event.rank:
                card = msg("{card:acc} as {rank:acc}", card=card, rank=rank_name(event.rank, rules))
            return cast.sentence(event.seat, *_PLAYS[event.source], card=card, to=event.to, side=event.side)
        case Discarded():
            texts = (
                N_("You put {card:acc} on side pile {to}."),
                N_("{name} puts {card:acc} on side pile {to}."),
            )
            return cast.sentence(event.seat, *texts, card=card_name(event.card, rules), to=event.to)
        case Took(source="pile"):
            texts = N_("You take {card:acc} from your pile."), N_("{name} takes {card:acc} from their pile.")
            return cast.sentence(event.seat, *texts, card=event.card)
        case Took(card=None):
            return msg("{name} takes a card from the stock.", name=cast.names[event.seat])
        case Took():
            texts = N_("You take {card:acc} from the stock."), N_("{name} takes {card:acc} from the stock.")
            return cast.sentence(event.seat, *texts, card=event.card)
        case Refilled() if event.seat == cast.you:
            return plural(
                "You refill your hand with {n} card.", "You refill your hand with {n} cards.", event.count
            )
        case Refilled():
            name = cast.names[event.seat]
            return plural(
                "{name} refills with {n} card.", "{name} refills with {n} cards.", event.count, name=name
            )
        case Reshuffled():
            return msg("The stock ran out, so the cards set aside are shuffled into a new one.")
        case Ended(passed=True):
            return cast.sentence(event.seat, *_PASSES[rules.style])
        case Finished():
            last = rank_name(shape(rules).last_rank, rules)
            return msg(
                "Centre pile {to} is complete with {last}, so it is set aside.",
                to=event.centre_pile,
                last=last,
            )
        case Stuck(out_of_turns=True):
            return msg("The game stops after turn {turn}, and the piles decide it.", turn=LAST_TURN)
        case Stuck():
            return msg(
                "There is nothing left to draw and nobody has played for two rounds, so the piles decide the game."
            )
        case Drawn():
            return msg("The smallest piles are equal, so it is a draw.")
        case Blocked():
            return msg(
                "Nobody could move, so the table was blocked. The centre piles are set aside, "
                "and from now on any card may start one."
            )
        case Won():
            return cast.sentence(event.seat, N_("You win!"), N_("{name} wins."))
    return None


def _comparison(event: Compared, cast: Cast, rules: Rules, lang: str) -> Message:
    shown = "; ".join(
        f"{say(name, lang)}: {' '.join(say(card_name(card, rules), lang) for card in cards[:6])}{'…' * (len(cards) > 6)}"
        for name, cards in zip(cast.names, event.shown, strict=True)
    )
    return msg("{verdict} ({shown})", verdict=verdict(event, cast, rules), shown=shown)


def verdict(event: Compared, cast: Cast, rules: Rules) -> Message:
    """Who starts, and why."""
    ranks = [tuple(card.rank or KING for card in cards) for cards in event.shown]
    if ranks.count(ranks[event.starter]) > 1:
        why = msg("The piles tie, so the first player after the dealer starts.")
    elif len(event.shown[event.starter]) > 1:
        why = msg("The top cards tie, so the next ones decide.")
    elif event.shown[event.starter][0].rank in shape(rules).wild:
        why = msg("The highest top card starts, and no card is higher than a wild one.")
    elif rules.faces == "cards" and any(ACE in shown for shown in ranks):
        why = msg("The highest top card starts, and aces are low.")
    else:
        why = msg("The highest top card starts.")
    return cast.sentence(event.starter, N_("{why} You go first."), N_("{why} {name} goes first."), why=why)

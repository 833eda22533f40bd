"""Turning a game's events into animation frames and lines of the log."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import NamedTuple

from hatred_nb.bots import BOT_TITLES, BOTS, Bot, bot_name
from hatred_nb.engine.cards import ACE, KING, Card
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
    seen_by,
)
from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.naming import card_name, face, rank_name, shown_rank
from hatred_nb.engine.position import replaced
from hatred_nb.engine.rules import Rules, traits_of
from hatred_nb.engine.view import View
from hatred_nb.i18n import N_, Message, Phrase, msg, plural, quoted, say
from hatred_nb.screens.table.state import Comparison, Flight, Frame, LogLine, Scene
from hatred_nb.session import HUMAN, MoveView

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
_YOU = ("you", "вы", "ты")  # a player with one of these names gets a number, to differ from "You"


class PlayerNames(NamedTuple):
    """Each seat's display name, and which seat, if any, is addressed as "you"."""

    names: tuple[Phrase | str, ...]
    you: int | None

    def sentence(self, seat: int, to_you: str, of_another: str, **args: object) -> Message:
        return msg(to_you if seat == self.you else of_another, name=self.names[seat], **args)


def names_at_table(
    seats: Sequence[Bot | None], viewers: Sequence[int], names: Sequence[str] = ()
) -> PlayerNames:
    """Returns the names at a live table, for a screen that belongs to the seats in ``viewers``."""
    titles = [None if bot is None else _title(bot) for bot in seats]
    return _player_names(
        titles, viewers[0] if len(viewers) == 1 and seats[viewers[0]] is None else None, names
    )


def names_in_saved_game(game: Game) -> PlayerNames:
    """Returns the names in a saved game, which may not record who sat where."""
    return saved_names(tags(game).seats, tags(game).names, game.rules.players)


def saved_names(seats: Sequence[str], names: Sequence[str], players: int) -> PlayerNames:
    titles = [None if name == HUMAN else _title(BOTS.get(name, name)) for name in seats]
    you = titles.index(None) if titles.count(None) == 1 else None
    return _player_names(titles or [None] * players, you, names)


def _player_names(bots: Sequence[Phrase | str | None], you: int | None, names: Sequence[str]) -> PlayerNames:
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

    return PlayerNames(tuple(name(seat, title) for seat, title in enumerate(titles)), you)


def _title(bot: Bot | str) -> Phrase | str:
    name = quoted(bot, 24) if isinstance(bot, str) else bot_name(bot)
    return msg(BOT_TITLES[name]) if BOTS.get(name) is bot else name


def narrate(event: Event, player_names: PlayerNames, rules: Rules, lang: str) -> str | None:
    """Returns an event's line for the log, or None if it needs no line."""
    sentence = _sentence(event, player_names, rules, lang)
    return None if sentence is None else say(sentence, lang)


def _sentence(event: Event, player_names: PlayerNames, rules: Rules, lang: str) -> Message | None:
    match event:
        case Compared():
            return _comparison(event, player_names, rules, lang)
        case Played():
            card = card_name(event.card, rules)
            if event.card.rank != event.rank:
                card = msg("{card:acc} as {rank:acc}", card=card, rank=rank_name(event.rank, rules))
            return player_names.sentence(
                event.seat, *_PLAYS[event.source], card=card, to=event.to, side=event.side
            )
        case Discarded():
            texts = (
                N_("You put {card:acc} on side pile {to}."),
                N_("{name} puts {card:acc} on side pile {to}."),
            )
            return player_names.sentence(event.seat, *texts, card=card_name(event.card, rules), to=event.to)
        case Took(source="pile"):
            texts = N_("You take {card:acc} from your pile."), N_("{name} takes {card:acc} from their pile.")
            return player_names.sentence(event.seat, *texts, card=event.card)
        case Took(card=None):
            return msg("{name} takes a card from the stock.", name=player_names.names[event.seat])
        case Took():
            texts = N_("You take {card:acc} from the stock."), N_("{name} takes {card:acc} from the stock.")
            return player_names.sentence(event.seat, *texts, card=event.card)
        case Refilled() if event.seat == player_names.you:
            return plural(
                "You refill your hand with {n} card.", "You refill your hand with {n} cards.", event.count
            )
        case Refilled():
            name = player_names.names[event.seat]
            return plural(
                "{name} refills with {n} card.", "{name} refills with {n} cards.", event.count, name=name
            )
        case Reshuffled():
            return msg("The stock ran out, so the cards set aside are shuffled into a new one.")
        case Ended(passed=True):
            return player_names.sentence(event.seat, *_PASSES[rules.style])
        case Finished():
            last = rank_name(traits_of(rules).last_rank, rules)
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
            return player_names.sentence(event.seat, N_("You win!"), N_("{name} wins."))
    return None


def _comparison(event: Compared, player_names: PlayerNames, rules: Rules, lang: str) -> Message:
    shown = "; ".join(
        f"{say(name, lang)}: {' '.join(say(card_name(card, rules), lang) for card in cards[:6])}{'…' * (len(cards) > 6)}"
        for name, cards in zip(player_names.names, event.shown, strict=True)
    )
    return msg("{verdict} ({shown})", verdict=who_starts(event, player_names, rules), shown=shown)


def who_starts(event: Compared, player_names: PlayerNames, rules: Rules) -> Message:
    """Returns a sentence on who starts, and why."""
    ranks = [tuple(card.rank or KING for card in cards) for cards in event.shown]
    if ranks.count(ranks[event.starter]) > 1:
        why = msg("The piles tie, so the first player after the dealer starts.")
    elif len(event.shown[event.starter]) > 1:
        why = msg("The top cards tie, so the next ones decide.")
    elif event.shown[event.starter][0].rank in traits_of(rules).wild:
        why = msg("The highest top card starts, and no card is higher than a wild one.")
    elif rules.faces == "cards" and any(ACE in shown for shown in ranks):
        why = msg("The highest top card starts, and aces are low.")
    else:
        why = msg("The highest top card starts.")
    return player_names.sentence(
        event.starter, N_("{why} You go first."), N_("{why} {name} goes first."), why=why
    )


LOG_LINES = 24
LAST_LOOK_MS = 1000  # how long the drawn cards stay visible before the hand is hidden
HOLD_MS = {
    "compared": 2400,
    "played": 480,
    "discarded": 560,
    "reshuffled": 1100,
    "stuck": 2600,
    "took": 400,
    "refilled": 340,
    "finished": 800,
    "blocked": 3000,
    "ended": 700,
}


@dataclass
class Frames:
    """Builds the frames of one state, and the log that goes with them.

    When several people share the screen, the log has only public events, and ``holder`` is the seat whose hand
    is open. That hand is hidden before anybody else is named or moves.
    """

    player_names: PlayerNames
    lang: str
    draw: Callable[[View], Scene]
    is_shared: bool = False
    holder: int | None = None
    items: list[Frame] = field(default_factory=list)
    log: list[LogLine] = field(default_factory=list)

    def start_log(self, view: View) -> None:
        """Starts the log with the latest events in this view's history."""
        for event in reversed(view.history):
            if len(self.log) == LOG_LINES:
                break
            if line := self._log_line(event, view.rules):
                self.log.insert(0, line)

    def add_still(self, view: View) -> None:
        self._frame(view, view.to_move, 0)

    def finish(self, view: View) -> None:
        """Ends on the current position. The viewer may click during the last move, but not while the starter is chosen."""
        if self.holder is not None and view.to_move not in (self.holder, None):
            self._hide_hand()
            self.add_still(view)
        elif self.items and "comparison" not in self.items[-1] and view.legal_moves:
            self.items[-1]["title"] = self._title(view.to_move)
        elif not self.items or self.items[-1]["hold"]:
            self.add_still(view)

    def add(self, before: View, move_view: MoveView) -> None:
        """Adds the frames for one move."""
        view, count = move_view.view, len(self.items)
        for event, stage in zip(move_view.events, _stages(before, move_view), strict=True):
            if self.is_shared:
                if self.holder is not None and getattr(event, "seat", self.holder) != self.holder:
                    self._hide_hand()
                event = seen_by(event, self.holder)
            line = self._log_line(event, view.rules)
            if line:
                self.log.append(line)
            if line and event.kind in HOLD_MS:
                frame = self._frame(stage, before.to_move, HOLD_MS[event.kind])
                frame["flights"], frame["text"] = _flights(before, stage, event), line["text"]
                self._add_notice(frame, event, view)
        if view.over or (len(self.items) == count and self.holder in (None, view.to_move)):
            self.add_still(view)

    def _add_notice(self, frame: Frame, event: Event, view: View) -> None:
        if isinstance(event, Finished | Blocked | Reshuffled | Stuck):
            frame["notice"], frame["fleeting"] = frame["text"], view.seat is None and not self.is_shared
            if isinstance(event, Finished):
                frame["until"] = f"centre:{event.centre_pile}"
        elif isinstance(event, Compared):
            frame["notice"] = frame["text"] = who_starts(event, self.player_names, view.rules)
            frame["fleeting"], frame["comparison"] = True, self._comparison(event, view.rules)
        elif isinstance(event, Took) and event.card and [move.kind for move in view.legal_moves] == ["end"]:
            frame["text"] = msg("{card} does not fit, so it stays in the hand.", card=event.card)

    def _hide_hand(self) -> None:
        if self.items:
            self.items[-1]["hold"] = max(self.items[-1]["hold"], LAST_LOOK_MS)
        self.holder = None

    def _title(self, mover: int | None) -> Message:
        return (
            msg("Game over")
            if mover is None
            else self.player_names.sentence(mover, N_("Your turn"), N_("{name}’s turn"))
        )

    def _frame(self, view: View, mover: int | None, hold: int) -> Frame:
        if self.is_shared and self.holder is None:
            view = replace(view, seat=None, hand=())
        elif self.is_shared and not view.over:
            view = replace(view, to_move=self.holder)
        self.items.append(
            {"scene": self.draw(view), "title": self._title(mover), "hold": hold, "logEnd": len(self.log)}
        )
        return self.items[-1]

    def _log_line(self, event: Event, rules: Rules) -> LogLine | None:
        text = narrate(seen_by(event, None) if self.is_shared else event, self.player_names, rules, self.lang)
        if text is None:
            return None
        seat = getattr(event, "seat", None)
        return {
            "text": text,
            "tone": "event" if seat is None else "own" if seat == self.player_names.you else "other",
            "minor": isinstance(event, Refilled),
        }

    def _comparison(self, event: Compared, rules: Rules) -> Comparison:
        return {
            "rows": [
                {
                    "name": name,
                    "cards": [face(card, rules) for card in cards[-4:]],
                    "best": seat == event.starter,
                }
                for seat, (name, cards) in enumerate(zip(self.player_names.names, event.shown, strict=True))
            ],
            "text": who_starts(event, self.player_names, rules),
        }


def _stages(before: View, move_view: MoveView) -> list[View]:
    """Returns the view after each event of one move, worked backwards from the view after the whole move."""
    stages = [move_view.view]
    for event in reversed(move_view.events[1:]):
        view = stages[0]
        match event, move_view.events[0]:
            case Finished(), Played(to=to) as played:
                centre = replaced(view.centre, to - 1, (*before.centre[to - 1], played.card))
                ranks = replaced(view.centre_ranks, to - 1, played.rank)
                view = replace(view, centre=centre, centre_ranks=ranks, set_aside=before.set_aside)
            case Refilled(seat=seat, count=count), _:
                sizes = replaced(view.hand_sizes, seat, view.hand_sizes[seat] - count)
                hand = view.hand[:-count] if seat == view.seat else view.hand
                view = replace(view, hand=hand, hand_sizes=sizes, stock_size=view.stock_size + count)
            case Reshuffled(cards=cards), _:
                view = replace(view, stock_size=0, set_aside=cards)
            case Blocked(), _:
                view = before
        stages.insert(0, view)
    return stages[: len(move_view.events)]


def _flights(before: View, after: View, event: Event) -> list[Flight]:
    rules = before.rules

    def flight(source: str, target: str, card: Card | None) -> Flight:
        return {"source": source, "target": target, "card": face(card, rules) if card else "back"}

    def hand(seat: int, card: Card | None) -> str:
        return f"hand:{seat}:{shown_rank(card.rank, rules) if card else ''}"

    match event:
        case Played(seat=seat, card=card):
            sources = {"hand": hand(seat, card), "pile": f"pile:{seat}", "side": f"side:{seat}:{event.side}"}
            return [flight(sources[event.source], f"centre:{event.to}", card)]
        case Discarded(seat=seat, card=card):
            return [flight(hand(seat, card), f"side:{seat}:{event.to}", card)]
        case Took(seat=seat):
            return [
                flight(
                    f"pile:{seat}" if event.source == "pile" else "stock", hand(seat, event.card), event.card
                )
            ]
        case Refilled(seat=seat):
            return [flight("stock", hand(seat, card), card) for card in event.cards or (None,) * event.count]
        case Reshuffled():
            return [flight("aside", "stock", None)] * 4
        case Finished():
            return [flight(f"centre:{event.centre_pile}", "aside", after.set_aside[-1])]
        case Blocked():
            return [
                flight(f"centre:{number}", "aside", run[-1])
                for number, run in enumerate(before.centre, 1)
                if run
            ]
    return []

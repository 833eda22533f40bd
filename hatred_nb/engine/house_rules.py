"""House rules: functions ``(view, move)`` that return None to allow a move, or a sentence that forbids it.

A rule is asked about each move that the plain rules allow, and its view lists all of those. This module has the
named rules, checks a list of rules, and asks them. ``styles.allowed_moves`` applies them to a position.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from hatred_nb.engine.cards import ACE, JOKER, KING
from hatred_nb.engine.errors import RulesError
from hatred_nb.engine.source_lines import failed_line, function_name, line_phrase, returning_line
from hatred_nb.i18n import HatredError, Message, Phrase, each_of, either, msg, one_after_another, quoted, say

if TYPE_CHECKING:
    from hatred_nb.engine.moves import Move
    from hatred_nb.engine.view import View

RuleFunction = Callable[["View", "Move"], str | Message | None]
HouseRule = str | RuleFunction

_WILD = (KING, JOKER)  # in the classic style


def _aces_first(view: View, move: Move) -> Message | None:
    if move.kind == "play" or 0 not in view.centre_ranks:
        return None
    seat = view.seat or 0
    for card in (*view.hand, view.pile_tops[seat], *[side[-1] for side in view.side_piles[seat] if side]):
        if card and card.rank == ACE:
            return _ACES_FIRST[view.rules.faces]
    return None


def _wild_card_stands_for(view: View, move: Move) -> int | None:
    """Returns the rank that the move gives a wild card from the hand or a side pile, or None if it plays none."""
    if move.kind != "play" or move.to is None:
        return None
    rank = view.side_piles[view.seat or 0][move.side - 1][-1].rank if move.side else move.rank
    return move.as_rank or view.centre_ranks[move.to - 1] + 1 if rank in _WILD else None


def _no_wild_aces(view: View, move: Move) -> Message | None:
    return _NO_WILD_ACES[view.rules.faces] if _wild_card_stands_for(view, move) == ACE else None


def _no_wild_sevens(view: View, move: Move) -> Message | None:
    return _NO_WILD_SEVENS[view.rules.faces] if _wild_card_stands_for(view, move) == 7 else None


def _no_two_wilds(view: View, move: Move) -> Message | None:
    run = view.centre[move.to - 1] if move.to and _wild_card_stands_for(view, move) else ()
    return _NO_TWO_WILDS[view.rules.faces] if run and run[-1].rank in _WILD else None


def _play_all(view: View, move: Move) -> Message | None:
    return _PLAY_ALL if move.kind == "end" and view.legal_moves[0].kind == "play" else None


def _stock_first(view: View, move: Move) -> Message | None:
    return _STOCK_FIRST if move.source == "pile" and view.stock_size else None


_ACES_FIRST = {
    "cards": msg("You may not end your turn while you could play an ace."),
    "numbers": msg("You may not end your turn while you could play a 1."),
}
_NO_WILD_ACES = {
    "cards": msg("A king or a joker may not stand for an ace, unless it comes from your pile."),
    "numbers": msg("A wild card may not stand for a 1, unless it comes from your pile."),
}
_NO_WILD_SEVENS = {
    "cards": msg("A king or a joker may not stand for a seven, unless it comes from your pile."),
    "numbers": msg("A wild card may not stand for a 7, unless it comes from your pile."),
}
_NO_TWO_WILDS = {
    "cards": msg("A king or a joker may not be played on another, unless it comes from your pile."),
    "numbers": msg("A wild card may not be played on another, unless it comes from your pile."),
}
_PLAY_ALL = msg("You may not end your turn while a card in your hand fits.")
_STOCK_FIRST = msg("You may not take from your pile while the stock has a card.")


class NamedRule(NamedTuple):
    style: str
    function: RuleFunction
    title: Message
    sentences: dict[str, Message]  # what it forbids, by the ``faces`` of the rules


NAMED_RULES = {
    "aces-first": NamedRule("classic", _aces_first, msg("Aces must be played"), _ACES_FIRST),
    "no-wild-aces": NamedRule("classic", _no_wild_aces, msg("No wild aces"), _NO_WILD_ACES),
    "no-wild-sevens": NamedRule("classic", _no_wild_sevens, msg("No wild sevens"), _NO_WILD_SEVENS),
    "no-two-wilds": NamedRule("classic", _no_two_wilds, msg("No wild card on another"), _NO_TWO_WILDS),
    "play-all": NamedRule("hatred", _play_all, msg("Play every card that fits"), {"cards": _PLAY_ALL}),
    "stock-first": NamedRule(
        "hatred", _stock_first, msg("Take from the stock first"), {"cards": _STOCK_FIRST}
    ),
}


_TITLES_FOR_NUMBERS = {"aces-first": msg("1s must be played"), "no-wild-aces": msg("No wild 1s")}


def rule_title(name: str, faces: str) -> Message:
    title = NAMED_RULES[name].title
    return _TITLES_FOR_NUMBERS.get(name, title) if faces == "numbers" else title


def names_for(style: str) -> list[str]:
    return [name for name, rule in NAMED_RULES.items() if rule.style == style]


def rule_name(rule: HouseRule) -> str:
    """Returns a rule's name as one word, which is how a saved game refers to it."""
    if isinstance(rule, str):
        return rule
    if isinstance(rule, MissingFunction):
        return quoted(rule.name, 60)
    return "".join(char if char.isalnum() else "_" for char in function_name(rule)[:60]) or "rule"


def checked_house_rules(given: Any, style: str) -> tuple[HouseRule, ...]:
    """Returns the named rules in their standard order, and then the functions in the order given."""
    is_one = isinstance(given, str) or callable(given) or not isinstance(given, Iterable)
    names, functions = set(), []
    for rule in () if given is None else [given] if is_one else given:
        if isinstance(rule, str):
            names.add(_checked_name(rule, style))
        elif not callable(rule) or type(rule).__hash__ is None:
            text = msg(
                "A house rule is a name or a function (view, move), not {value}.", value=quoted(repr(rule))
            )
            raise RulesError(text)
        else:
            functions.append(rule)
    return (*(name for name in NAMED_RULES if name in names), *functions)


def _checked_name(given: str, style: str) -> str:
    name = given.strip().lower()
    if name not in NAMED_RULES:
        raise RulesError(
            msg(
                "There is no house rule “{name}”. Choose {names}.",
                name=quoted(given),
                names=either(names_for(style)),
            )
        )
    if NAMED_RULES[name].style != style:
        raise RulesError(
            msg(
                "The house rule {name} is for the {style} style. With these rules, choose {names}.",
                name=name,
                style=NAMED_RULES[name].style,
                names=either(names_for(style)),
            )
        )
    return name


@dataclass(frozen=True)
class MissingFunction:
    """Stands for a function that a saved game names, and that was not given when the game was opened."""

    name: str

    def __call__(self, view: View, move: Move) -> None:
        return None


def missing_functions(house_rules: Sequence[HouseRule]) -> Message | None:
    """Returns a message that names the missing functions, or None if there are none."""
    names = [rule_name(rule) for rule in house_rules if isinstance(rule, MissingFunction)]
    if not names:
        return None
    return msg(
        "This game was played under house rules that are missing here: {names}. It can only be replayed. "
        "To play on or review it, open it in Python with hn.load(path, house_rules=[{functions}]).",
        names=each_of(names),
        functions=", ".join(names),
    )


def check_none_missing(house_rules: Sequence[HouseRule]) -> None:
    if message := missing_functions(house_rules):
        raise RulesError(message)


class HouseRuleError(HatredError):
    """A house rule raised an error, or returned neither None nor a sentence, when asked about ``move`` in ``view``."""

    view: View
    move: Move

    def __str__(self) -> str:
        # A page shows the message alone, since the position may hold another player's hand.
        position = msg("It was asked about “{move}” in this position:", move=str(self.move))
        return f"{say(self)}\n{say(position)}\n{self.view!r}"


def forbidden_moves(view: View) -> dict[int, Phrase | str]:
    """Returns the first reason against each forbidden move, by the move's index in ``view.legal_moves``."""
    reasons: dict[int, Phrase | str] = {}
    for rule in view.rules.house_rules:
        if isinstance(rule, MissingFunction):
            return {}  # the other rules may have been waived at any move, so none can be checked
        function = NAMED_RULES[rule].function if isinstance(rule, str) else rule
        for index, move in enumerate(view.legal_moves):
            try:
                answer = function(view, move)
            except (Exception, SystemExit) as error:
                raise _error(view, move, _raised(function, error)) from error
            if answer is None:
                continue
            if not (isinstance(answer, Message) or (isinstance(answer, str) and answer.strip())):
                raise _error(view, move, _returned(function, view, move, answer))
            reasons.setdefault(index, answer)
    return reasons


def _raised(function: RuleFunction, error: BaseException) -> list[Phrase]:
    cause = quoted(f"{type(error).__name__}: {error}", 300).rstrip(".") + "."
    raised = msg("The house rule {name} raised an error. {cause}", name=rule_name(function), cause=cause)
    return [raised, *failed_line(error, function)]


def _returned(function: RuleFunction, view: View, move: Move, answer: object) -> list[Phrase]:
    returned = msg(
        "The house rule {name} returned {answer}. It must return None to allow a move, or a sentence that forbids it.",
        name=rule_name(function),
        answer=quoted(repr(answer), 80),
    )
    return [returned, *(line_phrase(*place) for place in returning_line(function, (view, move), answer))]


def _error(view: View, move: Move, problem: list[Phrase]) -> HouseRuleError:
    where = msg("Turn {turn}, seat {seat}.", turn=view.turns, seat=view.seat)
    error = HouseRuleError(one_after_another([where, *problem]))
    error.view, error.move = view, move
    return error

"""``Rules``: the options of a game, the presets, and rules as one line of text (``quick jokers=2 play-all``)."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any, NamedTuple

from hatred_nb.engine.cards import DECK, JOKER, KING, QUEEN, Card, Cards, normalize_text
from hatred_nb.engine.errors import RulesError, whole_number
from hatred_nb.engine.house_rules import (
    HouseRule,
    MissingFunction,
    RuleFunction,
    check_none_missing,
    checked_house_rules,
    rule_name,
)
from hatred_nb.i18n import N_, either, msg, quoted

PRESETS: dict[str, dict[str, Any]] = {
    "hatred": {},
    "quick": {"decks": 1, "pile_size": 10},
    "easy": {"any_start": True, "any_higher": True},
    "classic": {"style": "classic", "centre_piles": 3},
    "skipbo": {"style": "classic", "decks": 3, "jokers": 6, "pile_size": 30, "faces": "numbers"},
}


class StyleTraits(NamedTuple):
    """The constants in which the styles differ, apart from the course of a turn."""

    last_rank: int  # completes a centre pile
    wild: tuple[int, ...]  # ranks, in the order in which moves list them
    side_piles: int  # for each player
    hand_counts: bool  # whether the hand must be emptied too, to win


STYLE_TRAITS = {
    "hatred": StyleTraits(KING, (JOKER,), 0, True),
    "classic": StyleTraits(QUEEN, (KING, JOKER), 4, False),
}


def _number(low: int, high: int, title: str) -> Any:
    return field(metadata={"range": (low, high), "title": title})


def _switch(title: str) -> Any:
    return field(metadata={"switch": True, "title": title})


def _choice(*values: str) -> Any:
    return field(metadata={"choices": values})


@dataclass(frozen=True, init=False)
class Rules:
    """The options of a game. ``decks`` is one for each player unless given.

    ``house_rules`` lists names, such as "aces-first", or functions ``(view, move)``. A function returns None to allow
    the move, or a sentence that forbids it and says why. If every move is forbidden, all are allowed that once.

    >>> def no_kings_first(view, move):
    ...     if move.rank == 13 and not view.has_played:
    ...         return "A king may not open your turn."
    >>> hn.Rules.preset("classic", house_rules=["aces-first", no_kings_first])
    Rules(style='classic', centre_piles=3, house_rules=['aces-first', no_kings_first])
    """

    # Each option is declared twice: here with its allowed values, and in ``__init__`` with its default.
    style: str = _choice(*STYLE_TRAITS)
    players: int = _number(2, 8, N_("Players"))
    decks: int = _number(1, 16, N_("Decks"))
    jokers: int = _number(0, 32, N_("Jokers"))
    pile_size: int = _number(1, 100, N_("Pile size"))
    hand_size: int = _number(1, 13, N_("Hand size"))
    centre_piles: int = _number(1, 12, N_("Centre piles"))
    any_start: bool = _switch(N_("Any card may start a centre pile"))
    any_higher: bool = _switch(N_("Any higher card may follow"))
    faces: str = _choice("cards", "numbers")
    house_rules: tuple[HouseRule, ...] = ()

    def __init__(
        self,
        *,
        style: str = "hatred",
        players: int = 2,
        decks: int | None = None,
        jokers: int = 0,
        pile_size: int = 20,
        hand_size: int = 5,
        centre_piles: int = 4,
        any_start: bool = False,
        any_higher: bool = False,
        faces: str = "cards",
        house_rules: Iterable[HouseRule] | HouseRule = (),
        **unknown: object,
    ) -> None:
        given = locals() | {"decks": players if decks is None else decks}
        for name in unknown:
            raise RulesError(
                msg("There is no option “{name}”. Choose {names}.", name=quoted(name), names=either(_FIELDS))
            )
        for name in OPTIONS:
            object.__setattr__(self, name, _checked(name, given[name]))
        object.__setattr__(self, "house_rules", checked_house_rules(house_rules, self.style))
        _check_faces(self)
        _check_cards_cover_the_deal(self)

    @staticmethod
    def preset(name: str, /, **changes: Any) -> Rules:
        """The rules of a preset ("hatred", "quick", "easy", "classic" or "skipbo"), with any options changed."""
        options = PRESETS.get(str(name).strip().lower())
        if options is None:
            raise RulesError(
                msg("There is no preset “{name}”. Choose {names}.", name=quoted(name), names=either(PRESETS))
            )
        return Rules(**options | changes)

    def __repr__(self) -> str:
        written = {name: repr(value) for name, value in changed_options(self).items()}
        if self.house_rules:
            names = (repr(rule) if isinstance(rule, str) else rule_name(rule) for rule in self.house_rules)
            written["house_rules"] = f"[{', '.join(names)}]"
        return f"Rules({', '.join(f'{name}={value}' for name, value in written.items())})"


def _declared(key: str) -> dict[str, Any]:
    return {option.name: option.metadata[key] for option in fields(Rules) if key in option.metadata}


_FIELDS = tuple(option.name for option in fields(Rules))
OPTIONS = tuple(name for name in _FIELDS if name != "house_rules")  # each has one plain value
RANGES: dict[str, tuple[int, int]] = _declared("range")
SWITCHES = tuple(_declared("switch"))
CHOICES: dict[str, tuple[str, ...]] = _declared("choices")
OPTION_TITLES: dict[str, str] = _declared("title")

# These choose the style and the sizes. Every other option, including any new one, is a variant option.
_BASIC_OPTIONS = frozenset({"style", "faces", "players", "decks", "pile_size", "hand_size", "centre_piles"})


def as_rules(rules: Rules | str) -> Rules:
    if callable(rules):
        raise RulesError(
            msg(
                'A function is not a set of rules. For a house rule, write hn.Rules.preset("quick", house_rules=[{name}]).',
                name=rule_name(rules),
            )
        )
    return rules if isinstance(rules, Rules) else Rules.preset(rules)


def traits_of(rules: Rules) -> StyleTraits:
    return STYLE_TRAITS[rules.style]


def all_cards(rules: Rules) -> Cards:
    """Returns the cards of a game, in the order from which a deal number shuffles them."""
    return DECK * rules.decks + (Card(JOKER),) * rules.jokers


def arguments_of(rules: Rules) -> dict[str, Any]:
    """Returns the arguments that make these rules. ``asdict`` would copy the house rules, and a copy is not equal."""
    return {name: getattr(rules, name) for name in _FIELDS}


@lru_cache(maxsize=256)
def without_house_rules(rules: Rules) -> Rules:
    return replace(rules, house_rules=())


def without_missing_functions(rules: Rules) -> Rules:
    """Returns the rules for a new game after a saved one, which may have named functions that are not here."""
    present = tuple(rule for rule in rules.house_rules if not isinstance(rule, MissingFunction))
    return replace(rules, house_rules=present)


def changed_options(rules: Rules, preset: str = "hatred") -> dict[str, Any]:
    """Returns the options in which these rules differ from a preset, and the house rules if there are any."""
    usual = arguments_of(Rules()) | {"decks": rules.players} | PRESETS[preset]
    return {name: value for name, value in arguments_of(rules).items() if value != usual[name]}


@lru_cache(maxsize=256)
def _all_variant_options(rules: Rules) -> tuple[str, ...]:
    return tuple(name for name in changed_options(rules) if name not in _BASIC_OPTIONS)


def variant_options(rules: Rules, *, apart_from: Iterable[str] = ()) -> list[str]:
    """Returns the options that differ from their defaults and change how cards are played. Plain rules have
    none.

    Code that is valid only for some rules lists the options that it supports in ``apart_from``, and so refuses
    a new one.
    """
    allowed = set(apart_from)
    return [name for name in _all_variant_options(rules) if name not in allowed]


def parent_preset(rules: Rules) -> str:
    """Returns the first preset with this style and these faces."""
    return next(name for name in PRESETS if not changed_options(rules, name).keys() & CHOICES.keys())


def preset_name(rules: Rules) -> str | None:
    return next((name for name in PRESETS if Rules.preset(name) == rules), None)


def nearest_preset(rules: Rules) -> str:
    """Returns the preset that these rules are, apart from house rules, or else their parent."""
    return preset_name(without_house_rules(rules)) or parent_preset(rules)


def _checked(name: str, value: Any) -> object:
    if name in RANGES:
        return whole_number(name, value, *RANGES[name])
    allowed = CHOICES.get(name, (True, False))
    if value not in allowed:
        raise RulesError(
            msg(
                "{name} must be {allowed}, not {value}.",
                name=name,
                allowed=either(map(repr, allowed)),
                value=quoted(repr(value)),
            )
        )
    return bool(value) if name in SWITCHES else value


def _check_faces(rules: Rules) -> None:
    if rules.faces == "numbers" and KING not in traits_of(rules).wild:
        raise RulesError(
            msg(
                "Number cards go only up to 12, and a run in the hatred style goes up to the king. "
                "Choose the classic style, or playing cards."
            )
        )


def _check_cards_cover_the_deal(rules: Rules) -> None:
    needed = rules.players * (rules.pile_size + rules.hand_size)
    held = len(DECK) * rules.decks + rules.jokers
    if needed <= held:
        return
    decks = -((rules.jokers - needed) // len(DECK))
    pile_size = held // rules.players - rules.hand_size
    remedies = []
    if decks <= RANGES["decks"][1]:
        remedies.append(msg("raise the number of decks to {decks}", decks=decks))
    if pile_size >= 1:
        remedies.append(msg("lower the pile size to {pile_size}", pile_size=pile_size))
    raise RulesError(
        msg(
            "Too few cards: the deal needs {needed} and there are {held}. You can {cures}.",
            needed=needed,
            held=held,
            cures=either(remedies),
        )
    )


_SWITCH_WORDS = {"yes": True, "true": True, "no": False, "false": False}


# A function is written as ``own_rule=its_name``, and a named house rule as its name alone.
_OWN_RULE = "own_rule"


@lru_cache(maxsize=256)  # a stored game is written after every move
def write_rules(rules: Rules) -> str:
    preset = nearest_preset(rules)
    changes = (
        f"{name}={'yes' if value is True else value}"
        for name, value in changed_options(without_house_rules(rules), preset).items()
    )
    house_rules = (
        rule if isinstance(rule, str) else f"{_OWN_RULE}={rule_name(rule)}" for rule in rules.house_rules
    )
    return " ".join([preset, *changes, *house_rules])


def read_rules(text: str) -> Rules:
    """Reads rules to play by, as from a link or a command. They can name no function."""
    rules = read_saved_rules(text, ())
    check_none_missing(rules.house_rules)
    return rules


def read_saved_rules(text: str, functions: Iterable[RuleFunction]) -> Rules:
    """Reads rules, and finds those of ``functions`` that they name. Any other becomes a MissingFunction."""
    tight = "=".join(part.strip() for part in normalize_text(text).split("="))
    words = tight.replace(",", " ").split()
    preset = words.pop(0) if words and "=" not in words[0] else "hatred"
    options: dict[str, object] = {}
    house_rules: list[HouseRule] = []
    unused = list(functions)
    for word in words:
        name, equals, value = word.partition("=")
        name = name.lower()
        if not equals and "-" in name:
            house_rules.append(name)
        elif name == _OWN_RULE and value:
            house_rules.append(_take_function(value, unused))
        elif not equals or name in options or name in ("self", "house_rules"):
            raise RulesError(
                msg(
                    "Write each option once, as in jokers=2, and a house rule by its name, as in play-all. "
                    "“{text}” cannot be read.",
                    text=quoted(word),
                )
            )
        else:
            options[name] = read_value(value)
    return Rules.preset(preset, **options, house_rules=house_rules)


def _take_function(name: str, functions: list[RuleFunction]) -> RuleFunction:
    """Removes and returns the first function of this name. Several lambdas are thus matched in order."""
    for index, function in enumerate(functions):
        if normalize_text(rule_name(function)).lower() == name.lower():
            return functions.pop(index)
    return MissingFunction(name)


def read_value(text: str) -> object:
    """Parses a number or a yes or no. Any other text is returned, so that the caller's error can quote it."""
    text = normalize_text(text).strip().lower()
    if re.fullmatch(r"-?[0-9]{1,30}", text):
        return int(text)
    if re.fullmatch(r"[0-9]{1,3}(?:[ ,_][0-9]{3}){1,9}", text):
        return int(re.sub("[ ,_]", "", text))
    return _SWITCH_WORDS.get(text, text)

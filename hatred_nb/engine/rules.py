"""``Rules``: the options of a game, the presets, and rules as one line of text (``quick jokers=2 any_start=yes``)."""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from functools import lru_cache
from typing import Any, NamedTuple

from hatred_nb.engine.cards import DECK, JOKER, KING, QUEEN, Card, Cards, normalize_text
from hatred_nb.engine.errors import RulesError, whole_number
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
    """The options of a game. ``decks`` is one for each player unless given."""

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
        **unknown: object,
    ) -> None:
        given = locals() | {"decks": players if decks is None else decks}
        for name in unknown:
            raise RulesError(
                msg("There is no option “{name}”. Choose {names}.", name=quoted(name), names=either(OPTIONS))
            )
        for name in OPTIONS:
            object.__setattr__(self, name, _checked(name, given[name]))
        _check_faces(self)
        _check_cards_cover_the_deal(self)

    @staticmethod
    def preset(name: str, /, **changes: Any) -> "Rules":
        """The rules of a preset ("hatred", "quick", "easy", "classic" or "skipbo"), with any options changed."""
        options = PRESETS.get(str(name).strip().lower())
        if options is None:
            raise RulesError(
                msg("There is no preset “{name}”. Choose {names}.", name=quoted(name), names=either(PRESETS))
            )
        return Rules(**options | changes)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in changed_options(self).items())})"


def _declared(key: str) -> dict[str, Any]:
    return {option.name: option.metadata[key] for option in fields(Rules) if key in option.metadata}


OPTIONS = tuple(option.name for option in fields(Rules))
RANGES: dict[str, tuple[int, int]] = _declared("range")
SWITCHES = tuple(_declared("switch"))
CHOICES: dict[str, tuple[str, ...]] = _declared("choices")
OPTION_TITLES: dict[str, str] = _declared("title")

# These choose the style and the sizes. Every other option, including any new one, is a variant option.
_BASIC_OPTIONS = frozenset({"style", "faces", "players", "decks", "pile_size", "hand_size", "centre_piles"})


def as_rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.preset(rules)


def traits_of(rules: Rules) -> StyleTraits:
    return STYLE_TRAITS[rules.style]


def all_cards(rules: Rules) -> Cards:
    """Returns the cards of a game, in the order from which a deal number shuffles them."""
    return DECK * rules.decks + (Card(JOKER),) * rules.jokers


def changed_options(rules: Rules, preset: str = "hatred") -> dict[str, Any]:
    """Returns the options in which these rules differ from a preset."""
    usual = asdict(Rules()) | {"decks": rules.players} | PRESETS[preset]
    return {name: value for name, value in asdict(rules).items() if value != usual[name]}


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


@lru_cache(maxsize=256)  # a stored game is written after every move
def write_rules(rules: Rules) -> str:
    parent = parent_preset(rules)
    changes = (
        f"{name}={'yes' if value is True else value}"
        for name, value in changed_options(rules, parent).items()
    )
    return preset_name(rules) or " ".join([parent, *changes])


def read_rules(text: str) -> Rules:
    tight = "=".join(part.strip() for part in normalize_text(text).lower().split("="))
    words = tight.replace(",", " ").split()
    preset = words.pop(0) if words and "=" not in words[0] else "hatred"
    options: dict[str, object] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals or name in options or name == "self":
            raise RulesError(
                msg("Write each option once, as in jokers=2; “{text}” is not so.", text=quoted(word))
            )
        options[name] = read_value(value)
    return Rules.preset(preset, **options)


def read_value(text: str) -> object:
    """Parses a number or a yes or no. Any other text is returned, so that the caller's error can quote it."""
    text = normalize_text(text).strip().lower()
    if re.fullmatch(r"-?[0-9]{1,30}", text):
        return int(text)
    if re.fullmatch(r"[0-9]{1,3}(?:[ ,_][0-9]{3}){1,9}", text):
        return int(re.sub("[ ,_]", "", text))
    return _SWITCH_WORDS.get(text, text)

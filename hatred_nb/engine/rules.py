"""The options of a game, and the presets."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from hatred_nb.engine.cards import DECK, JOKER, KING, QUEEN, Card, Cards
from hatred_nb.engine.errors import RulesError, whole_number
from hatred_nb.i18n import N_, either, msg, quoted

RANGES = {
    "players": (2, 8),
    "decks": (1, 16),
    "jokers": (0, 32),
    "pile_size": (1, 100),
    "hand_size": (1, 13),
    "centre_piles": (1, 12),
}
SWITCHES = ("any_start", "any_higher")
OPTION_TITLES = {
    "players": N_("Players"),
    "decks": N_("Decks"),
    "jokers": N_("Jokers"),
    "pile_size": N_("Pile size"),
    "hand_size": N_("Hand size"),
    "centre_piles": N_("Centre piles"),
    "any_start": N_("Any card may start a centre pile"),
    "any_higher": N_("Any higher card may follow"),
}
PRESETS: dict[str, dict[str, Any]] = {
    "hatred": {},
    "quick": {"decks": 1, "pile_size": 10},
    "easy": {"any_start": True, "any_higher": True},
    "classic": {"style": "classic", "centre_piles": 3},
    "skipbo": {"style": "classic", "decks": 3, "jokers": 6, "pile_size": 30, "faces": "numbers"},
}


class Shape(NamedTuple):
    """What a style does with the cards and the table, apart from the course of a turn."""

    last_rank: int  # completes a centre pile
    wild: tuple[int, ...]  # ranks, in the order in which moves list them
    side_piles: int  # for each player
    hand_counts: bool  # whether the hand must be emptied too, to win


SHAPES = {"hatred": Shape(KING, (JOKER,), 0, True), "classic": Shape(QUEEN, (KING, JOKER), 4, False)}
CHOICES = {"style": tuple(SHAPES), "faces": ("cards", "numbers")}


@dataclass(frozen=True, init=False)
class Rules:
    """The options of a game. ``decks`` is one for each player unless given."""

    style: str
    players: int
    decks: int
    jokers: int
    pile_size: int
    hand_size: int
    centre_piles: int
    any_start: bool
    any_higher: bool
    faces: str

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
        options = {
            "style": style,
            "players": players,
            "decks": players if decks is None else decks,
            "jokers": jokers,
            "pile_size": pile_size,
            "hand_size": hand_size,
            "centre_piles": centre_piles,
            "any_start": any_start,
            "any_higher": any_higher,
            "faces": faces,
        }
        for name in unknown:
            raise RulesError(
                msg("There is no option “{name}”. Choose {names}.", name=quoted(name), names=either(options))
            )
        for name, value in options.items():
            object.__setattr__(self, name, _checked(name, value))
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


def as_rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.preset(rules)


def shape(rules: Rules) -> Shape:
    return SHAPES[rules.style]


def all_cards(rules: Rules) -> Cards:
    """The cards of a game, in the order from which a deal number shuffles them."""
    return DECK * rules.decks + (Card(JOKER),) * rules.jokers


def changed_options(rules: Rules, preset: str = "hatred") -> dict[str, Any]:
    """The fewest keywords that make these rules of a preset."""
    usual = asdict(Rules()) | {"decks": rules.players} | PRESETS[preset]
    return {name: value for name, value in asdict(rules).items() if value != usual[name]}


def parent_preset(rules: Rules) -> str:
    """The first preset with this style and these faces."""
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
    if rules.faces == "numbers" and KING not in shape(rules).wild:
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
    cures = []
    if decks <= RANGES["decks"][1]:
        cures.append(msg("raise the number of decks to {decks}", decks=decks))
    if pile_size >= 1:
        cures.append(msg("lower the pile size to {pile_size}", pile_size=pile_size))
    raise RulesError(
        msg(
            "Too few cards: the deal needs {needed} and there are {held}. You can {cures}.",
            needed=needed,
            held=held,
            cures=either(cures),
        )
    )

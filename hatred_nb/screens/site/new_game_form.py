"""The form for a custom game."""

from hatred_nb.bots import BOT_TITLES
from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.rules import RANGES
from hatred_nb.engine.scoring import has_skipbo_scoring
from hatred_nb.i18n import HatredError, Message, Phrase, msg, one_after_another
from hatred_nb.names import checked_name, tidy_name
from hatred_nb.screens.forms import (
    Form,
    FormField,
    RulesFields,
    SetField,
    choice,
    form_of,
)
from hatred_nb.screens.protocol import Value
from hatred_nb.screens.site.address import Address, read_deal, rules_text
from hatred_nb.screens.table.ending import match_title
from hatred_nb.session import HUMAN

_BY_LOT = _BY_CARD = -1
_TARGETS, _SKIPBO_TARGETS = (10, 25, 50, 100), (100, 250, 500)
# Classic gets casual, since greedy ignores its side piles.
_FIRST_OPPONENT = {"hatred": "greedy", "classic": "casual"}
_PLAYERS: list[tuple[str, Phrase]] = [
    (HUMAN, msg("Person")),
    *(
        (name, one_after_another([msg(title), "★" * stars]))
        for stars, (name, title) in enumerate(BOT_TITLES.items(), 1)
    ),
]


def _player(seat: int) -> Message:
    return msg("Player {number}", number=seat + 1)


class NewGameForm:
    """The form's values: the rules, who sits where, who starts, the dealer and the deal number."""

    def __init__(self, address: Address) -> None:
        self.rules = RulesFields(address.rules)
        self._seats = [*address.players(), *[address.opponent] * RANGES["players"][1]]
        self._names = [""] * RANGES["players"][1]  # each seat's name, used when several people share a device
        self._is_seated_by_hand = bool(address.written.keys() & {"opponent", "seats"})
        self._offer_opponent()
        self._dealer, self._starter = _BY_LOT, address.starter
        self.target = address.match or 0  # the points that win a match, or 0 for one game
        self._deal = str(address.deal) if address.problems and address.deal is not None else ""
        self._problem = one_after_another(address.problems) if address.problems else None
        self.is_refused = False  # whether these values were submitted and refused

    @property
    def players(self) -> list[str]:
        return self._seats[: self.rules.players]

    def _offer_opponent(self) -> None:
        if not self._is_seated_by_hand:
            self._seats[1:] = [_FIRST_OPPONENT[self.rules.rules.style]] * (len(self._seats) - 1)

    def _named_seats(self) -> list[int]:
        people = [seat for seat, player in enumerate(self.players) if player == HUMAN]
        return people if len(people) > 1 else []

    @property
    def _targets(self) -> tuple[int, ...]:
        return _SKIPBO_TARGETS if has_skipbo_scoring(self.rules.rules) else _TARGETS

    def choose_match(self) -> None:
        self.target = self.target or self._targets[-1 if has_skipbo_scoring(self.rules.rules) else 1]

    def _target_field(self) -> FormField:
        targets = sorted({0, *self._targets, self.target})
        options = [(target, match_title(target) if target else msg("One game")) for target in targets]
        return {**choice("target", msg("Length"), self.target, options), "wide": True}

    def form(self) -> Form:
        seats = range(self.rules.players)
        players: list[FormField] = [
            choice(f"seat {seat}", _player(seat), self._seats[seat], _PLAYERS) for seat in seats
        ]
        for field in players:
            field["wide"] = True
        names = [
            FormField(
                name=f"name {seat}",
                kind="text",
                label=msg("{name}: name", name=_player(seat)),
                value=self._names[seat],
            )
            for seat in self._named_seats()
        ]
        dealers = [(_BY_LOT, msg("By lot")), *((seat, _player(seat)) for seat in seats)]
        starters = [(_BY_CARD, msg("The highest top card")), *dealers[1:]]
        starter = choice(
            "starter", msg("Who starts"), _BY_CARD if self._starter is None else self._starter, starters
        )
        starter["wide"] = True
        deal = FormField(
            name="deal", kind="text", label=msg("Deal number"), value=self._deal, placeholder=msg("at random")
        )
        return form_of(
            [
                [{**self.rules.preset_field(), "wide": True}, self._target_field()],
                players,
                *([names] if names else []),
            ],
            [
                *self.rules.folded_groups(),
                [starter, choice("dealer", msg("Dealer"), self._dealer, dealers), deal],
            ],
            self.rules.note(),
            self.rules.problem or self._problem,
        )

    def change(self, name: str, value: Value) -> None:
        self._problem, self.is_refused = None, False
        if self.rules.has(name):
            targets = self._targets
            self.rules.change(name, value)
            if self.target and self._targets != targets:  # the points are counted in another way
                self.target = 0
                self.choose_match()
            self._offer_opponent()
            self._dealer = self._dealer if self._dealer < self.rules.players else _BY_LOT
            self._starter = self._starter if (self._starter or 0) < self.rules.players else None
        elif name == "starter":
            self._starter = None if value == _BY_CARD else int(value)
        elif name == "target":
            self.target = int(value)
        elif name == "dealer":
            self._dealer = int(value)
        elif name == "deal":
            self._deal = str(value)[:100]
        elif name.startswith("name "):
            self._names[int(name.removeprefix("name "))] = str(value)[:100]
        else:
            seat = int(name.removeprefix("seat "))
            self._is_seated_by_hand |= self._seats[seat] != value
            self._seats[seat] = str(value)

    def changes(self) -> list[SetField]:
        """Returns the requests that give a new form these values, or none while it shows a problem with the link."""
        if self._problem and not self.is_refused:
            return []
        return [
            *self.rules.changes(),
            *(SetField(f"seat {seat}", player) for seat, player in enumerate(self.players)),
            *(SetField(f"name {seat}", self._names[seat]) for seat in self._named_seats()),
            SetField("starter", _BY_CARD if self._starter is None else self._starter),
            SetField("target", self.target),
            SetField("dealer", self._dealer),
            SetField("deal", self._deal),
        ]

    def submit(self) -> Game | None:
        """Returns the new game, or None if a value is bad, in which case the form shows why."""
        if self.rules.problem:
            return None
        try:
            deal = read_deal(self._deal)
            names = {
                seat: checked_name(self._names[seat])
                for seat in self._named_seats()
                if tidy_name(self._names[seat])
            }
        except HatredError as error:
            self._problem, self.is_refused = error, True
            return None
        self._deal, self._problem = "", None  # clear the deal number, or the next game would repeat it
        game = Game(
            self.rules.rules,
            deal=deal,
            dealer=None if self._dealer == _BY_LOT else self._dealer,
            starter=self._starter,
        )
        tags(game).names = tuple(names.get(seat, "") for seat in range(self.rules.players)) if names else ()
        return game

    def submit_as_link(self) -> dict[str, object] | None:
        """Returns the link parameters for a shared table: the rules, and any deal, dealer and starter chosen. None if a
        value is bad.
        """
        has_deal = bool(self._deal.strip())
        if not (game := self.submit()):
            return None
        chosen = {
            "deal": game.deal if has_deal else None,
            "dealer": None if self._dealer == _BY_LOT else self._dealer,
            "starter": self._starter,
            "match": self.target or None,
        }
        return {"rules": rules_text(game.rules)} | {
            name: value for name, value in chosen.items() if value is not None
        }

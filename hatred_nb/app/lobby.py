"""What stands beside the new-game form: the invitation to learn, games to go on with, and the record."""

from collections.abc import Mapping

from hatred_nb.app.memory import Memory
from hatred_nb.bots.registry import BOT_TITLES
from hatred_nb.draw.faces import definitions
from hatred_nb.engine.cards import read_cards
from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.naming import face
from hatred_nb.engine.rules import Rules, parent_preset, preset_name
from hatred_nb.i18n import N_, Message, msg, plural
from hatred_nb.screens.table.narration import cast_by_names
from hatred_nb.session import HUMAN
from hatred_nb.widgets import assets
from hatred_nb.widgets.component import Action, Component, Json
from hatred_nb.widgets.rules_form import PRESET_TITLES
from hatred_nb.widgets.table import upload_button

_FAN = read_cards("AS 2H 3C QD KS")
_WORDS = {
    "hatred": (
        N_("Hatred and Malice"),
        N_(
            "Build runs from ace to king in the centre, whatever the suit. Be the first to get rid of your pile and your hand."
        ),
        N_("New here? Learn the game in ten minutes"),
    ),
    "classic": (
        N_("Classic Spite and Malice"),
        N_(
            "Build runs from ace to queen in the centre. Side piles hold what must wait. Be the first to empty your pile."
        ),
        N_("Learn the classic game"),
    ),
    "skipbo": (
        N_("The Skip-Bo rules"),
        N_(
            "Build runs from 1 to 12 in the centre. Side piles hold what must wait. Be the first to empty your pile."
        ),
        N_("Learn the classic game"),
    ),
}


def record_line(bot: str, counts: Mapping[str, int]) -> Message:
    wins, losses = (
        plural("{n} win", "{n} wins", counts["won"]),
        plural("{n} loss", "{n} losses", counts["lost"]),
    )
    name = msg(BOT_TITLES[bot])
    if not counts["drawn"]:
        return msg("{name}: you have {wins} and {losses}.", name=name, wins=wins, losses=losses)
    draws = plural("{n} draw", "{n} draws", counts["drawn"])
    return msg(
        "{name}: you have {wins}, {losses} and {draws}.", name=name, wins=wins, losses=losses, draws=draws
    )


class Lobby(Component):
    _esm = assets.script("lobby.js")

    def __init__(self, actions: Mapping[str, Action]) -> None:
        super().__init__()
        self._site_actions = actions

    def _actions(self) -> Mapping[str, Action]:
        return self._site_actions

    def show(self, memory: Memory, games: Mapping[str, Game], rules: Rules) -> None:
        """The words and the cards follow the ``rules`` that the form shows."""
        fan = [face(card, rules) for card in _FAN]
        title, goal, invitation = _WORDS[parent_preset(rules)]
        is_invited = rules.style != Rules().style or (memory.is_new and not games)
        self._state = {
            "lang": self.lang,
            "fan": fan,
            "faces": definitions(fan, self.lang),
            "title": self._say(msg(title)),
            "goal": self._say(msg(goal)),
            "invitation": self._say(msg(invitation)) if is_invited else None,
            "games": [self._game_button(name, game) for name, game in games.items()],
            "record": [self._say(record_line(bot, counts)) for bot, counts in memory.record.items()],
            "upload": upload_button(self.lang),
        }

    def _game_button(self, name: str, game: Game) -> Json:
        cast = cast_by_names(tags(game).seats, game.rules.players)
        others = [self._say(cast.names[seat]) for seat, who in enumerate(tags(game).seats) if who != HUMAN][
            :1
        ]
        preset = preset_name(game.rules)
        rules = msg(PRESET_TITLES[preset]) if preset else msg("My own rules")
        details = [self._say(msg("Turn {turn}", turn=game.turns)), *others, self._say(rules)]
        return {"name": name, "label": self._say(msg("Continue the game")), "details": " · ".join(details)}

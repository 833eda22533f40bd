"""What the browser says that it has kept. Anything in it may be damaged, and is then passed over."""

from contextlib import suppress
from dataclasses import dataclass, field

from hatred_nb.bots import BOTS
from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game
from hatred_nb.i18n.language import LANGUAGES, language_code
from hatred_nb.widgets.component import Json
from hatred_nb.widgets.felt import SLOWEST_PACE

MOST_GAMES = 3
OUTCOMES = ("won", "lost", "drawn")


@dataclass
class Memory:
    lang: str | None = None
    pace: float = 1
    auto_forced: bool = False
    tutor: bool = False
    is_new: bool = True  # no lesson begun and no game played
    own_game: Game | None = None  # this tab's, after a reload
    games: dict[str, Game] = field(default_factory=dict)  # unfinished, by the browser's id, latest first
    record: dict[str, dict[str, int]] = field(default_factory=dict)  # by bot and outcome


def read_memory(hello: Json) -> Memory:
    settings, tongues = _mapping(hello.get("settings")), hello.get("languages")
    codes = [
        language_code(tag)
        for tag in [settings.get("lang", ""), *(tongues if isinstance(tongues, list) else [])]
    ]
    pace = settings.get("pace")
    memory = Memory(
        lang=next((code for code in codes if code in LANGUAGES), None),
        pace=pace if isinstance(pace, int | float) and 0 <= pace <= SLOWEST_PACE else 1,
        auto_forced=settings.get("auto") is True,
        tutor=settings.get("tutor") is True,
        own_game=_game(hello.get("own")),
    )
    for name, text in list(_mapping(hello.get("games")).items())[:MOST_GAMES]:
        if (game := _game(text)) and not game.over:
            memory.games[name] = game
    for name, counts in _mapping(hello.get("record")).items():
        if name in BOTS:
            memory.record[name] = {outcome: _count(_mapping(counts).get(outcome)) for outcome in OUTCOMES}
    memory.is_new = not (hello.get("steps") or memory.games or memory.record)
    return memory


def _mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _count(value: object) -> int:
    return value if type(value) is int and 0 <= value < 10**9 else 0


def _game(text: object) -> Game | None:
    with suppress(RecordError):
        return Game.from_text(text) if isinstance(text, str) else None
    return None

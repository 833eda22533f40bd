"""The game that a visitor is in, with its address, the kept games and the record.

Every way of changing game goes through ``Visitor.begin``.
"""

import secrets
from collections.abc import Sequence

from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.records.text import read_outline
from hatred_nb.jobs import Job
from hatred_nb.screens.context import Context
from hatred_nb.screens.memory import mapping
from hatred_nb.screens.site.address import GAME_PARAMETERS, Address
from hatred_nb.screens.site.kept import KeptGame, KeptGames, is_same_deal, kept_game, reading_job
from hatred_nb.screens.site.record import Record
from hatred_nb.session import Player, Session, against, saved_players
from hatred_nb.signals import Signal


class Visitor:
    def __init__(self, context: Context) -> None:
        self._memory, self._runner = context.memory, context.runner
        self._most_moves = context.most_moves
        self._kept, self.record = KeptGames(context.memory), Record(context.memory)
        self.session: Session | None = None
        self.seated = Signal()  # at the first game, before anything moves
        self._linked: Game | None = None  # the game that the address deals
        self._written: dict[str, str] = {}  # and how it says so
        self._name = ""  # under which the game at the table is kept
        self._kept_text = ""
        self._was_over = False  # a game that came to the table finished is no result of this visitor's

    def games_to_read(self, address: Address) -> Job[list[Game | RecordError]]:
        """For ``arrive``: this tab's game and the one whose review it came from, or the link's kept game."""
        tab, linked = mapping(self._memory.of("tab").get("game")), _linked_game(address)
        own = kept_game(tab.get("text"))
        if own and (not linked or is_same_deal(own.outline.start, linked)):
            texts = [own.text, tab.get("reviewed")]
        else:
            texts = [linked and self.latest_of(linked)]
        return reading_job(list(filter(None, texts)), self._most_moves)

    def arrive(self, address: Address, read: Sequence[Game | RecordError]) -> bool:
        """Sit down at the link's game, or at this tab's after a reload. True if a link led to a kept game."""
        linked, in_tab = (
            _linked_game(address),
            kept_game(mapping(self._memory.of("tab").get("game")).get("text")),
        )
        game, reviewed, *_ = [each if isinstance(each, Game) else None for each in (*read, None, None)]
        if address.page != "statistics":
            self._linked = linked
            self._written = {
                name: address.written[name] for name in GAME_PARAMETERS if name in address.written
            }
        if first := game or linked:
            self.begin(first, None, reviewed)
        return bool(game and not (in_tab and is_same_deal(in_tab.outline.start, game)))

    def latest_of(self, dealt: Game) -> str | None:
        """The text of the visitor's game of this deal, as far as it has got."""
        games = filter(None, [kept_game(self._kept_text), *self._kept.games().values()])
        return next((text for text, outline in games if is_same_deal(outline.start, dealt)), None)

    @property
    def parameters(self) -> dict[str, str]:
        """What the address may say of the game: what it came with, for as long as that is true."""
        if self.session and not (self._linked and is_same_deal(self.session.game, self._linked)):
            return {}
        return self._written

    def other_games(self) -> dict[str, KeptGame]:
        """The kept games, but for the one at the table."""
        own = kept_game(self._kept_text)
        return {
            name: game
            for name, game in self._kept.games(but=self._name).items()
            if not (own and game.outline == own.outline)
        }

    def begin(
        self, game: Game, players: Sequence[Player] | None = None, reviewed: Game | None = None
    ) -> None:
        players = players or saved_players(game) or against("greedy", game)
        self._name, self._kept_text, self._was_over = f"g{secrets.token_hex(6)}", "", game.over
        if self.session:
            return self.session.begin(game, players, reviewed)
        self.session = Session(game, players, self._runner)
        self.session.reviewed = reviewed
        self.session.auto_forced = self._memory.of("setting").get("auto") is True
        self.session.moved.connect(self._keep)  # before any screen, whose end shows the record
        self.seated.emit()
        return self.session.advance()

    def _keep(self) -> None:
        assert self.session
        game, reviewed = self.session.game, self.session.reviewed
        text = game.to_text()
        if text == self._kept_text:
            return
        is_listed = self.session.can_undo and not self.session.is_over
        if (is_listed and not self._kept_text) or game.over:
            self._kept.forget_earlier(read_outline(text), but=self._name)
        if game.over and not self._was_over:
            self.record.count(game)
        self._kept_text = text
        self._kept.keep(self._name, text if is_listed else None)
        self._memory.put("tab", "game", {"text": text, "reviewed": reviewed.to_text() if reviewed else None})


def _linked_game(address: Address) -> Game | None:
    game = None if address.problems else address.game()
    if game:
        tags(game).seats = address.players()
    return game

"""My games: the list of the visitor's games, and saving, restoring or clearing all that the browser keeps."""

from collections.abc import Iterator
from typing import Literal, TypedDict

from hatred_nb.engine.rules import Rules, preset_name
from hatred_nb.i18n import Phrase, each_of, msg, one_after_another
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms import rules_title
from hatred_nb.screens.protocol import Answer, Button, Request, Route, Text, on
from hatred_nb.screens.site.daily_deal import DailyDeals
from hatred_nb.screens.site.stored_games import MAX_PUPIL_GAMES, StoredGame
from hatred_nb.screens.site.visitor import Visitor, text_needed
from hatred_nb.screens.table.controls import OPEN_BUTTON, game_file
from hatred_nb.screens.table.ending import result_for, result_in_words, round_title
from hatred_nb.screens.table.frames import saved_names

_ROWS_AT_ONCE = 10


class OpenGame(Request, do="open-game"):
    name: str


class ReviewGame(Request, do="review-game"):
    name: str


class DownloadGame(Request, do="download-game"):
    name: str


class DeleteGame(Request, do="delete-game"):
    name: str


class ListGames(Request, do="list-games"):
    count: int


class GameRow(TypedDict):
    name: str
    outcome: Literal["won", "lost", "drawn", "unfinished"]
    open: Button
    actions: list[Button]


class BrowserData(TypedDict):
    """The words for saving, restoring and clearing the storage, which the page does by itself."""

    title: Text
    text: Text
    save: Text
    restore: Text
    restored: Text
    unreadable: Text
    tooNew: Text
    noRoom: Text
    clear: Text
    question: Text


class GamesState(TypedDict):
    kind: Literal["games"]
    title: Text
    buttons: list[Button]
    tables: str | None  # where the page asks for the visitor's shared tables
    rows: list[GameRow]
    note: Text | None
    more: Button | None
    data: BrowserData | None
    restore: list[Request]


_BROWSER_DATA = BrowserData(
    title=msg("What this browser keeps"),
    text=msg(
        "Your games, lessons and settings are in this browser alone, and Safari forgets them after a week away. "
        "Save them as a file to keep them or move them. It holds your seats at shared tables too, so keep it to yourself."
    ),
    save=msg("Save to a file"),
    restore=msg("Restore from a file"),
    restored=msg("The file’s games and progress have been added to this browser’s."),
    unreadable=msg("This is not a whole file from “Save to a file”, so nothing was changed."),
    tooNew=msg("This file is from a newer release of the site, so nothing was changed."),
    noRoom=msg(
        "This browser’s storage has no room for that file, so nothing was changed. Delete some games first."
    ),
    clear=msg("Clear everything"),
    question=msg(
        "Delete all games, lessons, settings and seats at shared tables from this browser? Only a saved file can bring them back."
    ),
)


def short_rules_title(rules: Rules) -> Phrase:
    return msg("Quick game") if preset_name(rules) == "quick" else rules_title(rules)


def game_in_words(game: StoredGame) -> tuple[Phrase, Phrase]:
    """Returns who played a game, and how it stands."""
    summary, sheet = game.summary, game.sheet
    names, you = saved_names(summary.seats, summary.names, game.rules.players)
    you = you if summary.you is None else summary.you
    state: Phrase = msg("Turn {turn}", turn=summary.turn)
    if summary.over and you is None and summary.winner is not None:
        state = msg("{name} won", name=names[summary.winner])
    elif summary.over:
        state = result_in_words(result_for(you or 0, summary.winner, summary.left))
    kind = msg("Deal of the day") if summary.day else short_rules_title(game.rules)
    rounds = [round_title(sheet)] if sheet else []
    return (
        each_of(name for seat, name in enumerate(names) if seat != you),
        one_after_another([state, *rounds, kind], " · "),
    )


def game_row(game: StoredGame, daily: DailyDeals) -> GameRow:
    summary, name, (players, state) = game.summary, game.name, game_in_words(game)
    you = (
        saved_names(summary.seats, summary.names, game.rules.players).you
        if summary.you is None
        else summary.you
    )
    outcome = result_for((summary.winner if you is None else you) or 0, summary.winner, summary.left).outcome
    question = msg("Delete this game for good?")
    return GameRow(
        name=name,
        outcome=outcome if summary.over else "unfinished",
        open=Button(
            request=OpenGame(name),
            label=players,
            detail=one_after_another([state, daily.date_in_words(game.at)], " · "),
        ),
        actions=[
            Button(request=ReviewGame(name), label=msg("Review"), icon="review")
            if summary.over
            else Button(request=OpenGame(name), label=msg("Continue"), icon="play"),
            Button(request=DownloadGame(name), label=msg("Download"), icon="download"),
            Button(
                request=DeleteGame(name), label=msg("Delete"), icon="delete", danger=True, confirm=question
            ),
        ],
    )


class GamesScreen:
    def __init__(self, context: Context, visitor: Visitor, tables: str | None) -> None:
        self._context, self._games, self._tables = context, visitor.games, tables
        self._daily = visitor.daily
        self._count = _ROWS_AT_ONCE

    def routes(self) -> Iterator[Route]:
        yield on(ListGames, self._list)
        yield on(DownloadGame, self._download)

    def _list(self, request: ListGames) -> None:
        self._count = min(max(request.count, _ROWS_AT_ONCE), 10**6)
        self.redraw()

    def _download(self, request: DownloadGame) -> Answer:
        if not (game := self._games.get(request.name)):
            return Answer(refused=True)
        return text_needed(game) or Answer(download=game_file(game.text or ""))

    def redraw(self) -> None:
        games, is_pupil = self._games.latest(self._count + 1), self._context.is_pupil
        more = Button(request=ListGames(2 * self._count), label=msg("Show more"), icon="down")
        kept = msg(
            "Your latest {count} games are kept here. Those for a mark are under “Class”.",
            count=MAX_PUPIL_GAMES,
        )
        empty = msg("Every game that you play will be here, to continue or to review.")
        self._context.show(
            GamesState(
                kind="games",
                title=msg("My games"),
                buttons=[OPEN_BUTTON],
                tables=self._tables,
                rows=[game_row(game, self._daily) for game in games[: self._count]],
                note=kept if is_pupil else None if games else empty,
                more=more if len(games) > self._count else None,
                data=None if is_pupil else _BROWSER_DATA,
                restore=[ListGames(self._count)],
            )
        )

"""The buttons and settings beside a table, and ``table_screen``, which assembles a whole table."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Protocol

from hatred_nb.bots import Bot, searches
from hatred_nb.engine.deal import Start
from hatred_nb.engine.game import Game, game_from, next_deal, start_of, tags
from hatred_nb.engine.house_rules import RuleFunction
from hatred_nb.engine.records.files import MAX_BYTES, TOO_LARGE
from hatred_nb.engine.records.text import read_record
from hatred_nb.engine.source_lines import failed_line
from hatred_nb.i18n import LANGUAGES, N_, msg, one_after_another
from hatred_nb.jobs import Job
from hatred_nb.screens.context import Context, SetLanguage
from hatred_nb.screens.protocol import (
    Answer,
    Button,
    Dialog,
    PasteBox,
    Route,
    SizeLimit,
    Text,
    on,
    uploaded_bytes,
)
from hatred_nb.screens.replay.playback import ALL, Playback
from hatred_nb.screens.replay.screen import ReplayScreen
from hatred_nb.screens.rules import rules_of_game
from hatred_nb.screens.table.coach import Coach
from hatred_nb.screens.table.screen import TableScreen, end_screen_of
from hatred_nb.screens.table.state import (
    BackToReviewed,
    LeaveReplay,
    NewGame,
    OfferPaste,
    OpenAllCards,
    OpenReview,
    Paste,
    PlayOn,
    ReplaceBot,
    RetryBot,
    SameDeal,
    SaveGame,
    SetAutoForced,
    SetPace,
    ShowDeal,
    ShowRules,
    TableState,
    Undo,
    Upload,
)
from hatred_nb.screens.table.viewers import Viewer
from hatred_nb.session import HUMAN, Player, Session, against, saved_players

_LIMIT = SizeLimit(maxBytes=MAX_BYTES, tooLarge=TOO_LARGE)
UPLOAD_BUTTON = Button(request=Upload(""), label=msg("Upload game"), file=_LIMIT)
PASTE_TITLE = msg("Paste a game")
PASTE_BOX = PasteBox(label=msg("The text of a saved game"), submit=msg("Open the game"), limit=_LIMIT)


def open_uploaded_game(
    context: Context,
    request: Upload | Paste,
    then: Callable[[Game], Answer | None],
    house_rules: tuple[RuleFunction, ...] = (),
) -> Answer | None:
    data = request.text if isinstance(request, Paste) else uploaded_bytes(request.data, MAX_BYTES)
    reading = partial(read_record, data, context.max_moves, house_rules)
    return context.wait_for(Job.calling(reading, (data, house_rules), "local"), then)


NOT_BY_NUMBER = msg("This game was not dealt by number. Download it to keep its cards.")


class BeginGame(Protocol):
    """A function that puts another game on the table: ``Session.begin``, or ``Visitor.begin`` on the site."""

    def __call__(self, game: Game, players: Sequence[Player], reviewed: Game | None = None) -> None: ...


class GameControls:
    """Undo, a new game, the deal number, and downloading or opening a saved game."""

    def __init__(self, table: TableScreen, begin: BeginGame, is_widget: bool) -> None:
        self._table, self._session, self._begin = table, table.session, begin
        self._is_widget = is_widget  # a widget has no form for a new game

    def routes(self) -> Iterator[Route]:
        game = self._session.game
        functions = tuple(rule for rule in game.rules.house_rules if callable(rule))
        if self._session.can_undo:
            yield on(Undo, lambda _: game.undo(), at=self._table.board.revision)
        yield on(NewGame, lambda _: self._restart(next_deal(game)))
        yield on(SameDeal, lambda _: self._restart(start_of(game)))
        yield on(ShowDeal, self._show_deal)
        yield on(
            SaveGame,
            lambda _: Answer(download={"name": "game.hatred", "type": "text/plain", "text": game.to_text()}),
        )
        yield on(
            Upload, lambda request: open_uploaded_game(self._table.context, request, self._open, functions)
        )
        yield on(
            Paste, lambda request: open_uploaded_game(self._table.context, request, self._open, functions)
        )
        yield on(OfferPaste, lambda _: Answer(dialog={"title": PASTE_TITLE, "paste": PASTE_BOX}))

    def _restart(self, start: Start) -> None:
        game = game_from(start)
        tags(game).names = tags(self._session.game).names
        self._begin(game, self._session.players)

    def _open(self, game: Game) -> Answer:
        session = self._session
        same_size = game.rules.players == session.game.rules.players
        players = saved_players(game, session.seats) or (
            session.players if same_size else against("greedy", game)
        )
        if same_size and self._table.board.seats != session.humans:
            # Keep the players, since others sit at this table on screens of their own.
            players = session.players
        self._begin(game, players)
        return Answer(msg("The saved game is open."))

    def _show_deal(self, _: ShowDeal) -> Answer:
        if (deal := self._session.game.deal) is None:
            return Answer(NOT_BY_NUMBER)
        how = (
            msg("In Python, give hn.Table or hn.Game the argument deal={deal}.", deal=str(deal))
            if self._is_widget
            else msg("Enter it under “More options” in a new game.")
        )
        text = msg(
            "The same number, with the same rules and dealer, always deals the same cards. {how}", how=how
        )
        return Answer(dialog={"title": msg("Deal number"), "text": text, "copy": str(deal)})

    def draw(self, state: TableState) -> None:
        can_undo = self._session.can_undo
        question = msg("Give up this game? To keep it, download it first.")
        confirm = question if can_undo and not self._session.is_over else None
        new = Button(request=NewGame(), label=msg("New game"), confirm=confirm)
        again = Button(request=SameDeal(), label=msg("Same deal again"), confirm=confirm)
        state["side"]["main"] += [
            {"request": Undo(), "label": msg("Undo"), "disabled": not can_undo},
            new,
        ]
        state["side"]["rest"] += [
            again,
            {"request": ShowDeal(), "label": msg("Deal number")},
            {"request": SaveGame(), "label": msg("Download game")},
            {**UPLOAD_BUTTON, "confirm": confirm},
            {"request": OfferPaste(), "label": PASTE_TITLE, "confirm": confirm},
        ]
        if ending := end_screen_of(state):
            ending["buttons"] = [{**new, "primary": True}, *ending["buttons"], again]


_PACES = {0.0: N_("No pauses"), 0.5: N_("Fast"), 1.0: N_("Normal"), 2.0: N_("Slow")}


class SettingsControls:
    """The pace, forced moves, the language, and the Rules button."""

    def __init__(self, table: TableScreen) -> None:
        self._session, self._settings, self._storage = (
            table.session,
            table.context.settings,
            table.context.storage,
        )
        self._has_header = table.context.has_header

    def routes(self) -> Iterator[Route]:
        yield on(ShowRules, self._show_rules)
        yield on(SetAutoForced, self._set_auto_forced)
        yield on(SetPace, self._set_pace)
        yield on(SetLanguage, lambda request: self._settings.change(lang=request.value))

    def _show_rules(self, _: ShowRules) -> Answer:
        title, article = rules_of_game(self._session.game)
        return Answer(dialog={"title": title, "article": article})

    def _set_auto_forced(self, request: SetAutoForced) -> None:
        self._storage.put("setting", "auto", request.value)
        self._session.set_auto_forced(request.value)

    def _set_pace(self, request: SetPace) -> None:
        self._settings.change(pace=request.value)
        self._storage.put("setting", "pace", request.value)

    def draw(self, state: TableState) -> None:
        pace = self._settings.pace
        paces: dict[float, Text] = {pace: f"×{pace:g}"} | {each: msg(label) for each, label in _PACES.items()}
        if (
            self._storage.of("setting").get("pace") == pace
        ):  # a pace that the viewer chose overrides the link's
            state["restore"].insert(0, SetPace(pace))
        state["side"]["rest"].append({"request": ShowRules(), "label": msg("Rules")})
        state["side"]["settings"] += [
            {
                "request": SetAutoForced(False),
                "label": msg("Play forced moves for me"),
                "value": self._session.auto_forced,
            },
            {
                "request": SetPace(pace),
                "label": msg("Pace"),
                "value": pace,
                "options": [(each, paces[each]) for each in sorted(paces)],
            },
        ]
        if not self._has_header:
            lang, names = self._settings.lang, list(LANGUAGES.items())
            state["side"]["settings"].append(
                {"request": SetLanguage("en"), "label": msg("Language"), "value": lang, "options": names}
            )


_KEPT = msg("The game is kept as it was.")
_RUN_AGAIN = msg("Mend the bot, run its cell, and try again.")
_SEAT_AGAIN = msg("To go on with a mended bot, run hn.Table(table.game, opponent=…).")


class BotErrorDialog:
    """Says why a bot cannot move, and offers to retry it or replace it."""

    def __init__(self, table: TableScreen) -> None:
        self._session = table.session

    def routes(self) -> Iterator[Route]:
        if self._session.bot_error:
            yield on(RetryBot, self._retry)
            yield on(ReplaceBot, self._replace)

    def _retry(self, _: RetryBot) -> None:
        seats = tuple(bot and (_latest_definition(bot) or bot) for bot in self._session.seats)
        if seats == self._session.seats:
            self._session.advance()
        else:
            self._session.reseat([bot or HUMAN for bot in seats])

    def _replace(self, _: ReplaceBot) -> None:
        players = self._session.players
        players[self._session.game.to_move or 0] = "greedy"
        self._session.reseat(players)

    def draw(self, state: TableState) -> None:
        bot_error, bot = self._session.bot_error, self._session.seats[self._session.game.to_move or 0]
        if not bot_error:
            return
        line, advice = [], []
        if bot and not searches(bot):
            line = failed_line(bot_error.__cause__ or bot_error, bot)
            advice = [_RUN_AGAIN if _latest_definition(bot) else _SEAT_AGAIN]
        state["prompt"] = title = msg("The bot cannot move.")
        state["dialog"] = Dialog(
            title=title,
            text=one_after_another([bot_error, *line]),
            lines=[one_after_another([_KEPT, *advice])],
            buttons=[
                {"request": RetryBot(), "label": msg("Try again"), "primary": True},
                {"request": ReplaceBot(), "label": msg("Let the greedy bot take over")},
            ],
        )


def _latest_definition(bot: Bot) -> Bot | None:
    """Returns the function that now has the bot's name in its notebook or module, or None if there is none."""
    if isinstance(bot, partial):
        latest = _latest_definition(bot.func)
        return latest and (bot if latest is bot.func else partial(latest, *bot.args, **bot.keywords))
    function = inspect.unwrap(bot)
    found = function.__globals__.get(function.__qualname__) if inspect.isfunction(function) else None
    return found if callable(found) else None


_REVIEW = Button(request=OpenReview(), label=msg("Review"))
_LEAVE = Button(request=LeaveReplay(), label=msg("Back to the table"))
_PLAY_ON = Button(request=PlayOn(), label=msg("Play on from here"))
_BACK = Button(request=BackToReviewed(), label=msg("Back to the reviewed game"))


class ReviewControls:
    """Opening and leaving the review or the replay of a finished game, and playing on from it."""

    def __init__(self, table: TableScreen, begin: BeginGame) -> None:
        self._table, self._session, self._begin = table, table.session, begin

    def routes(self) -> Iterator[Route]:
        if self._session.is_over:
            yield on(OpenReview, lambda _: self._review())
            yield on(OpenAllCards, self._open_all_cards)
        if self._table.replay:
            yield on(LeaveReplay, lambda _: self._table.show_table())
            yield on(PlayOn, self._play_on)
        if self._session.reviewed:
            yield on(BackToReviewed, self._go_back)

    def _playback(self) -> Playback:
        return Playback(self._table.context, self._session.game, self._table.board.player_names)

    def _review(self) -> None:
        game, playback = self._session.game, self._playback()
        seats = sorted(
            self._table.board.seats or range(game.rules.players),
            key=lambda seat: seat == self._session.winner,
        )
        playback.go(0, seats[0])
        may_play_on = self._table.viewer.may_ask(PlayOn, self._session)
        self._table.show_replay(
            ReplayScreen(
                playback,
                [_LEAVE],
                reviewing=seats,
                onward=[_PLAY_ON] * may_play_on,
                opened_by=[OpenReview()],
            )
        )

    def _open_all_cards(self, _: OpenAllCards) -> None:
        playback = self._playback()
        playback.go(0, ALL)
        self._table.show_replay(ReplayScreen(playback, [_REVIEW, _LEAVE], opened_by=[OpenAllCards()]))

    def _play_on(self, _: PlayOn) -> None:
        if self._table.replay:
            game = self._table.replay.playback.position()
            tags(game).assisted, tags(game).resigned = True, None
            self._begin(game, self._session.players, self._session.reviewed or self._session.game.copy())

    def _go_back(self, _: BackToReviewed) -> None:
        if self._session.reviewed:
            self._begin(self._session.reviewed, self._session.players)
            self._review()

    def draw(self, state: TableState) -> None:
        main = state["side"]["main"]
        if ending := end_screen_of(state):
            ending["buttons"] += [_REVIEW, {"request": OpenAllCards(), "label": msg("Open all cards")}]
            # Review waits for the animation, or it would reveal that the game is over.
            main[0] = {**_REVIEW, "meanwhile": main[0]}
        if self._session.reviewed:
            state["side"]["rest"].append(_BACK)
            if ending:
                ending["buttons"].append(_BACK)


def table_screen(
    session: Session,
    viewer: Viewer,
    context: Context | None = None,
    begin: BeginGame | None = None,
    *,
    is_widget: bool = False,
) -> TableScreen:
    """Returns a table with all its usual parts."""
    table, begin = TableScreen(context or Context(), session, viewer), begin or session.begin
    table.parts += [
        Coach(table),
        ReviewControls(table, begin),
        GameControls(table, begin, is_widget),
        SettingsControls(table),
        BotErrorDialog(table),
    ]
    return table

"""The buttons and settings beside a table, and ``table_screen``, which assembles a whole table."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Protocol

from hatred_nb.bots import Bot, searches
from hatred_nb.engine.deal import Start
from hatred_nb.engine.game import Game, game_from, next_deal, start_of, tags
from hatred_nb.engine.house_rules import RuleFunction
from hatred_nb.engine.records.files import MAX_BYTES, TOO_LARGE
from hatred_nb.engine.records.text import read_record
from hatred_nb.engine.rules import write_rules
from hatred_nb.engine.scoring import ScoreSheet, next_round
from hatred_nb.engine.source_lines import failed_line
from hatred_nb.i18n import LANGUAGES, N_, msg, one_after_another, plural
from hatred_nb.jobs import Job
from hatred_nb.screens.context import Context, SetLanguage
from hatred_nb.screens.protocol import (
    Answer,
    Button,
    CoachVerdict,
    Dialog,
    Download,
    PasteBox,
    Route,
    SizeLimit,
    Text,
    on,
    uploaded_bytes,
)
from hatred_nb.screens.replay.playback import ALL, Playback
from hatred_nb.screens.replay.review import Reviews
from hatred_nb.screens.replay.screen import ReplayScreen
from hatred_nb.screens.rules import rules_of_game
from hatred_nb.screens.table.coach import Coach
from hatred_nb.screens.table.ending import line_to_share, result_for, result_in_words, score_dialog
from hatred_nb.screens.table.screen import TableScreen, end_screen_of
from hatred_nb.screens.table.state import (
    AskVerdict,
    BackToReviewed,
    LeaveReplay,
    NewGame,
    NextRound,
    OfferToOpen,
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
    ShareGame,
    ShowDeal,
    ShowRules,
    ShowScore,
    TableState,
    TryMistake,
    Undo,
    Upload,
)
from hatred_nb.screens.table.viewers import Viewer
from hatred_nb.session import HUMAN, Player, Session, against, saved_players

OPEN_BUTTON = Button(request=OfferToOpen(), label=msg("Open a game"), icon="open")
_OPEN_DIALOG = Dialog(
    title=msg("Open a game"),
    paste=PasteBox(
        choose=msg("Choose a file"),
        label=msg("Or paste the text of a saved game"),
        submit=msg("Open the game"),
        limit=SizeLimit(maxBytes=MAX_BYTES, tooLarge=TOO_LARGE),
    ),
)


def opening_routes(
    context: Context, then: Callable[[Game], Answer | None], house_rules: tuple[RuleFunction, ...] = ()
) -> Iterator[Route]:
    """Yields the routes of ``OPEN_BUTTON`` and its dialog. They call ``then`` with the game that was read."""

    def read(data: str | bytes) -> Answer | None:
        reading = partial(read_record, data, context.max_moves, house_rules)
        return context.wait_for(Job.calling(reading, (data, house_rules), "local"), then)

    yield on(OfferToOpen, lambda _: Answer(dialog=_OPEN_DIALOG))
    yield on(Upload, lambda request: read(uploaded_bytes(request.data, MAX_BYTES)))
    yield on(Paste, lambda request: read(request.text))


def game_file(text: str) -> Download:
    return {"name": "game.hatred", "type": "text/plain", "text": text}


def share_dialog(message: Text, link: str | None) -> Dialog:
    dialog = Dialog(title=msg("Share"), message=message)
    if link:
        dialog["text"] = msg("This link deals the same cards under the same rules.")
        dialog["link"], dialog["onlyHere"] = link, msg("This address works only on this computer.")
    return dialog


class BeginGame(Protocol):
    """A function that puts another game on the table: ``Session.begin``, or ``Visitor.begin`` on the site."""

    def __call__(
        self,
        game: Game,
        players: Sequence[Player],
        reviewed: Game | None = None,
        sheet: ScoreSheet | None = None,
    ) -> None: ...


DealLink = Callable[[Game], str]
PLAY_AGAIN = Button(request=NewGame(), label=msg("Play again"), icon="again")
SHARE = Button(request=ShareGame(), label=msg("Share"), icon="share")
_NOT_BY_NUMBER = msg("This game was not dealt by number. Download it to keep its cards.")


class GameControls:
    """Undo, the next game or round, sharing, and downloading or opening a saved game."""

    def __init__(self, table: TableScreen, begin: BeginGame, link: DealLink | None, is_widget: bool) -> None:
        self._table, self._session, self._begin, self._link = table, table.session, begin, link
        self._is_widget = is_widget  # a widget has no form for a new game

    @property
    def _may_undo(self) -> bool:
        """A finished round of a match is final, since the next round's score sheet holds its points."""
        return self._session.can_undo and not (self._session.sheet and self._session.is_over)

    def routes(self) -> Iterator[Route]:
        session, game, board = self._session, self._session.game, self._table.board
        if self._may_undo:
            yield on(Undo, lambda _: game.undo(), at=board.revision)
        yield on(
            NewGame,
            lambda _: self._restart(next_deal(game), session.sheet and ScoreSheet(session.sheet.target)),
        )
        yield on(SameDeal, lambda _: self._restart(start_of(game)))
        if score := session.score:
            yield on(ShowScore, lambda _: Answer(dialog=score_dialog(session, score, board.player_names)))
        if session.has_next_round:
            yield on(NextRound, lambda _: self._restart(next_round(game), score))
        yield on(ShareGame, self._share)
        yield on(ShowDeal, self._show_deal)
        yield on(SaveGame, lambda _: Answer(download=game_file(game.to_text())))
        functions = tuple(rule for rule in game.rules.house_rules if callable(rule))
        yield from opening_routes(self._table.context, self._open, functions)

    def _restart(self, start: Start, sheet: ScoreSheet | None = None) -> None:
        game = game_from(start)
        tags(game).names = tags(self._session.game).names
        self._begin(game, self._session.players, sheet=sheet)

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

    def _share(self, _: ShareGame) -> Answer:
        game, winner, names = self._session.game, self._session.winner, self._table.board.player_names
        parts: list[Text] = []
        if self._session.is_over:
            if names.you is None and winner is not None:
                parts.append(msg("{name} won", name=names.names[winner]))
            else:
                parts.append(result_in_words(result_for(names.you or 0, winner, game.view(None).cards_left)))
            parts.append(plural("{n} turn", "{n} turns", game.turns))
            parts += [msg("Assisted game")] * game.assisted
        elif game.deal is None:
            return Answer(_NOT_BY_NUMBER)
        if game.deal is not None and not self._link:
            parts.append(f"rules={write_rules(game.rules)} deal={game.deal}")
        link = self._link(game) if self._link and game.deal is not None else None
        return Answer(dialog=share_dialog(line_to_share(*parts), link))

    def _show_deal(self, _: ShowDeal) -> Answer:
        if (deal := self._session.game.deal) is None:
            return Answer(_NOT_BY_NUMBER)
        how = (
            msg("In Python, give hn.Table or hn.Game the argument deal={deal}.", deal=str(deal))
            if self._is_widget
            else msg("Enter it under “More options” in a custom game.")
        )
        text = msg(
            "The same number, with the same rules and dealer, always deals the same cards. {how}", how=how
        )
        return Answer(dialog={"title": msg("Deal number"), "text": text, "copy": str(deal)})

    def draw(self, state: TableState) -> None:
        session, side = self._session, state["side"]
        question = msg("Give up this game? To keep it, download it first.")
        confirm = question if self._is_widget and session.can_undo and not session.is_over else None
        side["main"].append(
            {"request": Undo(), "label": msg("Undo"), "icon": "undo", "disabled": not self._may_undo}
        )
        side["rest"] += [
            Button(request=NewGame(), label=msg("New game"), icon="add", confirm=confirm),
            Button(request=ShowScore(), label=msg("Score sheet"), icon="trophy")
            if session.sheet
            else Button(request=SameDeal(), label=msg("Same deal again"), icon="again", confirm=confirm),
            SHARE if self._link else Button(request=ShowDeal(), label=msg("Deal number"), icon="cards"),
            Button(request=SaveGame(), label=msg("Download game"), icon="download"),
            {**OPEN_BUTTON, "confirm": confirm},
        ]
        if ending := end_screen_of(state):
            onward = (
                Button(request=NextRound(), label=msg("Next round"), icon="play")
                if session.has_next_round
                else PLAY_AGAIN
            )
            ending["buttons"] = [{**onward, "primary": True}, *ending["buttons"], SHARE]


_PACES = {0.0: N_("No pauses"), 0.5: N_("Fast"), 1.0: N_("Normal"), 2.0: N_("Slow")}


class SettingsControls:
    """The pace, forced moves, the language, and the Rules button."""

    def __init__(self, table: TableScreen) -> None:
        self._session, self._settings, self._storage = (
            table.session,
            table.context.settings,
            table.context.storage,
        )
        self._table, self._has_header = table, table.context.has_header

    def routes(self) -> Iterator[Route]:
        yield on(ShowRules, self._show_rules)
        yield on(SetAutoForced, self._set_auto_forced)
        yield on(SetPace, self._set_pace)
        yield on(SetLanguage, lambda request: self._settings.change(lang=request.value))

    def _show_rules(self, _: ShowRules) -> Answer:
        title, article = rules_of_game(self._session.game, self._table.board.player_names)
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
        state["side"]["rest"].append({"request": ShowRules(), "label": msg("Rules"), "icon": "book"})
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


_REVIEW = Button(request=OpenReview(), label=msg("Review"), icon="review")
_LEAVE = Button(request=LeaveReplay(), label=msg("Back to the table"), icon="back")
_PLAY_ON = Button(request=PlayOn(), label=msg("Play on from here"))
_BACK = Button(request=BackToReviewed(), label=msg("Back to the reviewed game"), icon="back")


class ReviewControls:
    """The coach's verdict on a finished game, opening and leaving its review or replay, and playing on from it."""

    def __init__(self, table: TableScreen, begin: BeginGame) -> None:
        self._table, self._session, self._begin = table, table.session, begin
        self._asked: Reviews | None = None  # the reviews whose verdict the page has asked for
        self._has_declined = False  # whether that verdict was given up, since it needed the compiler

    def routes(self) -> Iterator[Route]:
        if self._session.is_over:
            yield on(AskVerdict, self._ask_verdict)
            yield on(TryMistake, self._try_mistake)
            yield on(OpenReview, self._open_review)
            yield on(OpenAllCards, self._open_all_cards)
        if self._table.replay:
            yield on(LeaveReplay, lambda _: self._table.show_table())
            yield on(PlayOn, self._play_on)
        if self._session.reviewed:
            yield on(BackToReviewed, self._go_back)

    def _playback(self) -> Playback:
        return Playback(self._table.context, self._session.game, self._table.board.player_names)

    @property
    def _seats(self) -> list[int]:
        """The seats that the viewer may review, with the winner's last."""
        seats = self._table.board.seats or range(self._session.game.rules.players)
        return sorted(seats, key=lambda seat: seat == self._session.winner)

    def _ask_verdict(self, _: AskVerdict) -> None:
        reviews = self._table.reviews
        if reviews is not self._asked:
            self._asked, self._has_declined = reviews, False
            reviews.changed.connect(self._follow_verdict)
        reviews.start(self._seats[0])
        self._table.update()

    def _follow_verdict(self) -> None:
        reviews = self._table.reviews
        if self._table.replay or not (task := reviews.task_for(self._seats[0])):
            return
        if task.is_compiling:  # nobody has asked for it, and a kernel would answer no click for a minute
            self._has_declined = True
            reviews.stop()
        if not task.is_running:
            self._table.update()

    def _verdict(self) -> CoachVerdict:
        reviews, seat, names = self._table.reviews, self._seats[0], self._table.board.player_names
        findings, task = reviews.found.get(seat), reviews.task_for(seat)
        if not findings:
            if (task and task.problem) or (self._has_declined and reviews is self._asked):
                text = msg("Open the review for the coach’s verdict.")
                return CoachVerdict(text=text, isReady=True, request=None, button=None)
            text = msg("The coach is going through the game…")
            return CoachVerdict(text=text, isReady=False, request=None if task else AskVerdict(), button=None)
        verdict = CoachVerdict(text=findings.headline, isReady=True, request=None, button=None)
        if names.you is None:
            verdict["text"] = one_after_another([names.names[seat], findings.headline], ": ")
        for worst in list(findings.mistakes.values())[:1]:
            label = msg("Try turn {turn} again", turn=worst.view.turns)
            verdict["button"] = Button(request=TryMistake(), label=label, icon="hint")
        return verdict

    def _review(self, move: int = 0) -> ReplayScreen:
        table, playback = self._table, self._playback()
        playback.go(move, self._seats[0])
        return ReplayScreen(
            playback,
            [_LEAVE],
            reviewing=self._seats,
            onward=[_PLAY_ON] * table.viewer.may_ask(PlayOn, self._session),
            reviews=table.reviews,
            proposal=table.proposal,
            opened_by=[OpenReview()],
        )

    def _open_review(self, _: OpenReview) -> None:
        self._table.show_replay(self._review())

    def _try_mistake(self, _: TryMistake) -> None:
        self._table.show_replay(replay := self._review())
        if (findings := self._table.reviews.found.get(self._seats[0])) and findings.mistakes:
            replay.try_again(next(iter(findings.mistakes)))

    def _open_all_cards(self, _: OpenAllCards) -> None:
        playback = self._playback()
        playback.go(0, ALL)
        self._table.show_replay(
            ReplayScreen(
                playback, [_REVIEW, _LEAVE], proposal=self._table.proposal, opened_by=[OpenAllCards()]
            )
        )

    def _play_on(self, _: PlayOn) -> None:
        if self._table.replay:
            game = self._table.replay.playback.position()
            tags(game).assisted, tags(game).resigned = True, None
            self._begin(game, self._session.players, self._session.reviewed or self._session.game.copy())

    def _go_back(self, _: BackToReviewed) -> None:
        """Opens the review at the position where the reviewed game and this one first differ."""
        if reviewed := self._session.reviewed:
            pairs = zip(reviewed.moves, self._session.game.moves, strict=False)
            shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            self._begin(reviewed, self._session.players)
            self._table.show_replay(self._review(shared))

    def draw(self, state: TableState) -> None:
        side, may_review = state["side"], self._table.viewer.may_ask(AskVerdict, self._session)
        if ending := end_screen_of(state):
            ending["buttons"].append(_REVIEW)
            if self._table.board.seats and may_review:
                ending["verdict"] = self._verdict()
            # Review waits for the animation, or it would reveal that the game is over.
            side["main"][0] = {**_REVIEW, "meanwhile": side["main"][0]}
            side["rest"].append({"request": OpenAllCards(), "label": msg("Open all cards"), "icon": "eye"})
        if self._session.reviewed:
            side["rest"].append(_BACK)
            if ending:
                ending["buttons"].append(_BACK)


def table_screen(
    session: Session,
    viewer: Viewer,
    context: Context | None = None,
    begin: BeginGame | None = None,
    *,
    link: DealLink | None = None,
    is_widget: bool = False,
) -> TableScreen:
    """Returns a table with all its usual parts."""
    table, begin = TableScreen(context or Context(), session, viewer), begin or session.begin
    table.parts += [
        Coach(table),
        ReviewControls(table, begin),
        GameControls(table, begin, link, is_widget),
        SettingsControls(table),
        BotErrorDialog(table),
    ]
    return table

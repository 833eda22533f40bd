"""The front page: one main action, the other ways to play, the ladder and the latest games."""

import secrets
from collections.abc import Iterator, Sequence
from typing import Literal, TypedDict

from hatred_nb.bots import BOT_TITLES
from hatred_nb.engine.cards import read_cards
from hatred_nb.engine.deal import LAST_DEAL
from hatred_nb.engine.game import Game
from hatred_nb.engine.naming import face
from hatred_nb.engine.rules import parent_preset
from hatred_nb.engine.scoring import ScoreSheet
from hatred_nb.i18n import N_, msg, one_after_another
from hatred_nb.lessons.courses import RULES_COURSES, title_of
from hatred_nb.lessons.marks import Marks
from hatred_nb.screens.context import Context
from hatred_nb.screens.learn.state import OpenLesson
from hatred_nb.screens.protocol import Answer, Button, Request, Route, Text, on
from hatred_nb.screens.site.address import Address, rules_text
from hatred_nb.screens.site.custom_game import CustomGameScreen, OpenForm, PlayFriend, StartPlaying
from hatred_nb.screens.site.daily_deal import game_with_opening
from hatred_nb.screens.site.games import GameRow, OpenGame, game_in_words, game_row, short_rules_title
from hatred_nb.screens.site.stored_games import StoredGame
from hatred_nb.screens.site.visitor import Visitor
from hatred_nb.screens.table.ending import result_in_words
from hatred_nb.screens.table.frames import saved_names
from hatred_nb.session import HUMAN


class OpenTable(TypedDict):
    """One of the visitor's shared tables, as the server lists them."""

    id: str
    path: str
    label: Text
    detail: Text
    isYourTurn: bool


_RECENT_GAMES = 3
_FAN = read_cards("AS 2H 3C QD KS")
_WORDS = {
    "hatred": (
        N_("Hatred and Malice"),
        N_(
            "Build runs from ace to king in the centre, whatever the suit. Be the first to get rid of your pile and your hand."
        ),
        N_("Learn the game in ten minutes"),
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


class PlayNow(Request, do="play-now"): ...


class PlayBot(Request, do="play-bot"):
    name: str


class PlayToday(Request, do="today"): ...


class Rung(TypedDict):
    """A bot on the ladder."""

    button: Button
    isBeaten: bool


class Link(TypedDict):
    """A link to another part of a static site."""

    label: Text
    detail: Text
    url: str


class StartState(TypedDict):
    kind: Literal["start"]
    fan: list[str]
    title: Text
    goal: Text
    actions: list[Button]  # the main action, and perhaps a second
    tiles: list[Button]
    tables: str | None  # where the page asks for the visitor's shared tables
    ladderTitle: Text
    ladderText: Text
    ladder: list[Rung]
    gamesTitle: Text
    games: list[GameRow]
    links: list[Link]


class StartScreen:
    def __init__(
        self,
        context: Context,
        visitor: Visitor,
        custom: CustomGameScreen,
        play: StartPlaying,
        tables: str | None,
        links: Sequence[Link],
    ) -> None:
        self._links = list(links)
        self._context, self._visitor, self._custom, self._play, self._tables = (
            context,
            visitor,
            custom,
            play,
            tables,
        )

    def routes(self) -> Iterator[Route]:
        yield on(PlayNow, lambda _: self._start(self._players()))
        yield on(PlayBot, self._play_bot)
        if not self._context.is_pupil:
            yield on(PlayFriend, self._play_friend)

    def _against(self, bot: str) -> list[str]:
        return [HUMAN, *[bot] * (self._custom.usual_rules.players - 1)]

    def _players(self) -> Sequence[str]:
        link = self._custom.link
        is_named = link and link.written.keys() & {"opponent", "seats"}
        return link.players() if link and is_named else self._against(self._visitor.ladder.next_bot)

    def _play_bot(self, request: PlayBot) -> Answer:
        if request.name in BOT_TITLES:
            self._start(self._against(request.name))
        return Answer(refused=request.name not in BOT_TITLES)

    def _start(self, players: Sequence[str]) -> None:
        rules, link = self._custom.usual_rules, self._custom.link or Address()
        if self._visitor.games.latest(1) or link.written.keys() & {"dealer", "starter"}:
            game = Game(rules, dealer=link.dealer, starter=link.starter)
        else:
            game = game_with_opening(rules, secrets.randbelow(LAST_DEAL))
        self._play(game, players, ScoreSheet(link.match) if link.match else None)

    def _play_friend(self, _: PlayFriend) -> Answer:
        chosen = {
            name: text for name, text in self._custom.parameters.items() if name not in ("opponent", "seats")
        }
        return self._custom.invite(chosen | {"rules": rules_text(self._custom.usual_rules)})

    def _play_button(self) -> Button:
        rules = self._custom.usual_rules
        names, you = saved_names(self._players(), (), rules.players)
        opponent = [names[1 - you]] if rules.players == 2 and you is not None else []
        detail = one_after_another([short_rules_title(rules), *opponent], " · ")
        return Button(request=PlayNow(), label=msg("Play"), detail=detail, icon="play")

    def _learn_button(self) -> tuple[Button | None, bool]:
        """Returns the button to a course on the rules, unless it is finished, and whether it has been begun."""
        marks, rules = Marks(self._context.storage), self._custom.usual_rules
        courses = [RULES_COURSES[rules.style], *RULES_COURSES.values()]
        for course in courses:
            if any(marks.of(*course.lessons)) and (lesson := marks.first_unfinished(course.lessons)):
                place = msg(
                    "Lesson {number} of {all}",
                    number=course.lessons.index(lesson) + 1,
                    all=len(course.lessons),
                )
                detail = one_after_another([place, title_of(lesson)], " · ")
                return Button(
                    request=OpenLesson(lesson.name),
                    label=msg("Continue learning"),
                    detail=detail,
                    icon="learn",
                ), True
        if any(marks.of(*courses[0].lessons)):
            return None, True
        label = msg(_WORDS[parent_preset(rules)][2])
        return Button(request=OpenLesson(courses[0].lessons[0].name), label=label, icon="learn"), False

    def _actions(self, latest: Sequence[StoredGame]) -> list[Button]:
        """Returns the ways to continue, to learn and to play, with the one that fits this visitor first."""
        play, (learn, has_begun) = self._play_button(), self._learn_button()
        is_learner = has_begun and not self._visitor.ladder.has_won
        actions = list(filter(None, [learn, play] if is_learner else [play, learn]))
        if latest and not self._custom.link and (resume := _continue_button(latest[0])):
            return [resume, {**play, "label": msg("New game"), "icon": "add"}, *filter(None, [learn])]
        return actions

    def _daily_tile(self) -> Button:
        daily = self._visitor.daily
        found = daily.result(daily.today)
        state = result_in_words(found.result) if found else msg("The same cards for everybody")
        detail = one_after_another(filter(None, [state, daily.streak_in_words]), " · ")
        return Button(
            request=PlayToday(),
            label=msg("Deal of the day"),
            detail=detail,
            icon="check" if found else "calendar",
        )

    def _tiles(self) -> list[Button]:
        how = msg("Send a link, and play on two devices") if self._tables else msg("Take turns at one device")
        friend = Button(
            request=PlayFriend() if self._tables else OpenForm("people"),
            label=msg("Play a friend"),
            detail=how,
            icon="people",
        )
        return [
            self._daily_tile(),
            *[friend] * (not self._context.is_pupil),
            Button(
                request=OpenForm("match"),
                label=msg("Match"),
                detail=msg("Several rounds, with the score kept"),
                icon="trophy",
            ),
            Button(
                request=OpenForm(),
                label=msg("Custom game"),
                detail=msg("Your own rules and players"),
                icon="settings",
            ),
        ]

    def _rungs(self) -> Iterator[Rung]:
        ladder = self._visitor.ladder
        next_bot = ladder.next_bot
        for bot, title in BOT_TITLES.items():
            button = Button(request=PlayBot(bot), label=msg(title), current=bot == next_bot)
            if detail := ladder.record(bot) or (msg("Next to beat") if bot == next_bot else None):
                button["detail"] = detail
            yield Rung(button=button, isBeaten=ladder.against(bot)["won"] > 0)

    def redraw(self) -> None:
        """Shows the page. Its title and sample cards depend on the rules that Play would use."""
        rules, latest = self._custom.usual_rules, self._visitor.games.latest(_RECENT_GAMES)
        title, goal, _ = _WORDS[parent_preset(rules)]
        main, *others = self._actions(latest)
        self._context.show(
            StartState(
                kind="start",
                fan=[face(card, rules) for card in _FAN],
                title=msg(title),
                goal=msg(goal),
                actions=[{**main, "primary": True}, *others[:1]],
                tiles=[*others[1:], *self._tiles()],
                tables=self._tables,
                ladderTitle=msg("The ladder"),
                ladderText=msg("Beat a bot without hints, and the next one is waiting."),
                ladder=list(self._rungs()),
                gamesTitle=msg("Latest games"),
                games=[{**game_row(game, self._visitor.daily), "actions": []} for game in latest],
                links=self._links,
            )
        )


def _continue_button(game: StoredGame) -> Button | None:
    """Returns the button to a game that is unfinished, or whose match is."""
    summary, sheet = game.summary, game.sheet
    if summary.over and not (sheet and sheet.after(game.rules, summary.left, summary.winner).winner is None):
        return None
    label = msg("Continue the match") if sheet else msg("Continue the game")
    return Button(
        request=OpenGame(game.name),
        label=label,
        detail=one_after_another(game_in_words(game), " · "),
        icon="play",
    )

"""Editing one step: its forms, the live picture of its cards, and the table on which its solution is played."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from hatred_nb.engine.cards import Cards
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.game import Game, moments
from hatred_nb.engine.rules import PRESETS, Rules, read_rules, read_value, traits_of
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, msg, one_after_another, plural
from hatred_nb.lessons.goal_text import goals_met, read_goal
from hatred_nb.lessons.lesson_text import (
    CARD_FIELDS,
    MAX_FIELD_LENGTH,
    checked_field,
    moves_of,
    position_of,
    step_from,
    values_of,
)
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms import PRESET_TITLES, Form, FormField, choice, form_of
from hatred_nb.screens.learn.step import learner_board, learner_moves
from hatred_nb.screens.lesson_editor.state import Tab, TakeBackMove
from hatred_nb.screens.protocol import Button, Route, Text, Value, on
from hatred_nb.screens.table.board import Board
from hatred_nb.screens.table.state import FeltState, PlayMove
from hatred_nb.session import Session, against

TAB_TITLES: dict[Tab, Text] = {
    "words": msg("Words"),
    "cards": msg("Cards"),
    "solution": msg("Solution and goal"),
}
_CARD_LABELS = {
    "hand": (msg("The pupil’s hand"), msg("K K Q 4")),
    "centre": (msg("The tops of the centre piles"), msg("Q J - -")),
    "pile": (msg("The pupil’s pile, from the top"), msg("8 2 ...")),
    "stock": (msg("The stock, from the top"), msg("6 ...")),
    "sides": (msg("The pupil’s side piles, from the bottom"), msg("7 10 / 3")),
    "opponent hand": (msg("The opponent’s hand"), msg("9 9 J")),
    "opponent pile": (msg("The opponent’s pile"), msg("5 ...")),
    "opponent sides": (msg("The opponent’s side piles"), msg("7 10 / 3")),
}
_NOTATION = msg(
    "Type cards with spaces between them: A, 2 to 10, J, Q, K, and X for a joker. A dash is an empty centre pile, "
    "and three dots at the end fill up with other cards. What you leave blank is dealt for you."
)
_GOAL = "goal "  # how the name of a goal's switch begins


def tabs_of(step: Mapping[str, str]) -> list[Tab]:
    return ["words", "cards"] if step["kind"] == "question" else ["words", "cards", "solution"]


def problem_of(step: Mapping[str, str]) -> HatredError | None:
    try:
        step_from(step)
    except HatredError as error:
        return error
    return None


class StepEditor:
    """Draws one tab of the step that ``read`` returns, and gives ``write`` each field that the teacher changes."""

    def __init__(
        self,
        context: Context,
        tab: Tab,
        read: Callable[[], Mapping[str, str]],
        write: Callable[[str, str], None],
    ) -> None:
        self._context, self.tab, self._read, self._write = context, tab, read, write
        self._board: Board | None = (
            None  # while the typed cards are impossible, it keeps the last possible ones
        )
        self._board_is_new = False
        self._cards: list[str] | None = None  # the fields from which the board was set up
        self._card_problem: HatredError | None = None
        self.follow_step()

    def follow_step(self) -> None:
        """Sets the table up again, unless it already shows the step's cards and moves."""
        step = self._read()
        cards = [step.get(name, "") for name in ("kind", "rules", *CARD_FIELDS)]
        moves = moves_of(step) if self.tab == "solution" else []
        if cards == self._cards and self._board and learner_moves(self._board.game) == moves:
            return
        try:
            game, self._card_problem = position_of(step), None
        except HatredError as error:
            self._cards, self._card_problem = None, error
            return
        self._cards, self._board_is_new = cards, True
        self._board = None if game is None else self._board_after(game, moves)

    def _board_after(self, game: Game, moves: list[str]) -> Board:
        """Plays as many of the moves as are legal, with the replies that a pupil will get."""

        def open_hands(view: View) -> Mapping[int, Cards]:
            return {1: moments(game)[0].position.hands[1]} if self.tab == "cards" else {}

        session = Session(game, against("greedy", game))
        if self.tab == "solution":
            session.advance()
        with suppress(IllegalMove):
            for move in moves:
                game.play(move)
        return learner_board(self._context, session, open_hands)

    @property
    def _playable_board(self) -> Board | None:
        return self._board if self.tab == "solution" and not self._card_problem else None

    @property
    def _moves(self) -> list[str]:
        return learner_moves(board.game) if (board := self._playable_board) else []

    def routes(self, revision: int) -> Iterator[Route]:
        if board := self._playable_board:
            yield on(PlayMove, lambda request: self._play(board, request), at=board.revision)
            yield on(
                TakeBackMove, lambda _: self._write("solution", ", ".join(self._moves[:-1])), at=revision
            )
            yield from board.routes(lambda: None)

    def _play(self, board: Board, request: PlayMove) -> None:
        board.game.play(request.move)
        self._write("solution", checked_field(", ".join(self._moves)))

    def change(self, name: str, value: Value) -> None:
        if name.startswith(_GOAL):
            goal = name.removeprefix(_GOAL)
            others = [other for other in values_of(self._read(), "goal") if other != goal]
            self._write("goal", checked_field("\n".join([*others, goal] if value else others)))
        else:
            self._write(name, checked_field("yes" if value is True else str(value or "")))

    def text(self) -> Text:
        """Returns what to do on this tab."""
        is_question = self._read()["kind"] == "question"
        if self.tab == "words":
            return (
                msg("With no choices, pupils type a number. With no right answer, the question is a poll.")
                if is_question
                else msg("Say what the pupil should do. Then set up the cards, and play the solution.")
            )
        if self.tab == "cards":
            optional = msg("If you name any cards, the question shows them.")
            return one_after_another([optional, _NOTATION]) if is_question else _NOTATION
        if not self._moves:
            return msg("Play the pupil’s moves on the table. The opponent replies by itself.")
        return plural(
            "Your solution has {n} move. Tick the goal. A pupil may meet it in any way, in no more turns than you took.",
            "Your solution has {n} moves. Tick the goal. A pupil may meet it in any way, in no more turns than you took.",
            len(self._moves),
        )

    def buttons(self) -> list[Button]:
        is_begun = self._playable_board and moves_of(self._read())
        return (
            [{"request": TakeBackMove(), "label": msg("Take back a move"), "icon": "undo"}]
            if is_begun
            else []
        )

    def form(self) -> Form:
        if self.tab == "words":
            return form_of([[field] for field in self._word_fields()], [], None, None)
        if self.tab == "cards":
            fields = list(self._card_fields())
            return form_of([fields[:1], fields[1:]], [], None, self._card_problem)
        return form_of([list(self._goal_switches())], [], None, self._card_problem)

    def _field(self, name: str, label: Text, rows: int = 0) -> FormField:
        value = self._read().get(name, "")
        field = FormField(name=name, kind="text", label=label, value=value, maxLength=MAX_FIELD_LENGTH)
        return {**field, "rows": rows} if rows else field

    def _word_fields(self) -> Iterator[FormField]:
        step = self._read()
        if step["kind"] == "step":
            yield self._field("say", msg("The task"), rows=3)
            yield self._field("done", msg("What to say on success (optional)"), rows=2)
            yield self._field("wrong", msg("What to say after a mistake (optional)"), rows=2)
            has_arrow = read_value(step.get("arrow", "")) is True
            yield FormField(
                name="arrow", kind="switch", label=msg("An arrow shows each move"), value=has_arrow
            )
            return
        yield self._field("say", msg("The question"), rows=3)
        yield self._field("choice", msg("The choices, one on each line (optional)"), rows=3)
        answer = step.get("answer", "")
        if choices := values_of(step, "choice"):
            options = {"": msg("None: this is a poll")} | {text: text for text in (*choices, answer) if text}
            yield choice("answer", msg("The right answer"), answer, options.items())
        else:
            yield self._field("answer", msg("The right answer, as a number (optional)"))
        if step.get("within") or (answer and not choices):
            yield self._field("within", msg("How far off an answer may be (optional)"))
        yield self._field("done", msg("What to say after the answer (optional)"), rows=2)
        if answer:
            yield self._field("wrong", msg("What to say after a mistake (optional)"), rows=2)

    def _card_fields(self) -> Iterator[FormField]:
        step = self._read()
        chosen, rules = step.get("rules") or "hatred", Rules()
        options: dict[Value, Text] = {name: msg(PRESET_TITLES[name]) for name in PRESETS}
        yield choice("rules", msg("Rules"), chosen, (options | {chosen: options.get(chosen, chosen)}).items())
        with suppress(HatredError):
            rules = read_rules(chosen)
        for name, (label, example) in _CARD_LABELS.items():
            if not name.endswith("sides") or traits_of(rules).side_piles or step.get(name):
                yield {**self._field(name, label), "placeholder": msg("Such as {cards}", cards=example)}

    def _goal_switches(self) -> Iterator[FormField]:
        if not (board := self._playable_board):
            return
        ticked = values_of(self._read(), "goal")
        for goal in dict.fromkeys([*(goals_met(board.game) if self._moves else ()), *ticked]):
            label: Text = goal
            with suppress(HatredError):
                label = read_goal(goal, board.game.rules)[1]
            yield FormField(name=_GOAL + goal, kind="switch", label=label, value=goal in ticked)

    def felt(self) -> FeltState | None:
        if not self._board:
            return None
        state, self._board_is_new = self._board.state(cut=self._board_is_new), False
        return state if self._playable_board else {**state, "offers": {}, "prompt": "", "status": "waiting"}

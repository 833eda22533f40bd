"""A question of a lesson: its form, its position if it has one, and the verdict on an answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import HatredError, msg
from hatred_nb.lessons.courses import title_of, words_of
from hatred_nb.lessons.lesson import Lesson, subtitle_of
from hatred_nb.lessons.marks import Marks
from hatred_nb.lessons.questions import MAX_NUMBER_LENGTH, Question, is_right, numeral, read_answer
from hatred_nb.screens.context import Context
from hatred_nb.screens.learn.state import AskHelp, CoachPanel, GiveAnswer, QuestionState, ResumeStep
from hatred_nb.screens.learn.step import learner_board
from hatred_nb.screens.protocol import Button, Route, Text, on
from hatred_nb.screens.table.state import FeltState, ShowSidePiles
from hatred_nb.session import HUMAN, Session, against


def answer_words(lesson: Lesson, question: Question, answer: str) -> Text:
    """Returns a stored answer as it is shown."""
    return words_of(lesson, answer) if question.choices else numeral(answer)


class QuestionScreen:
    """The screen of one question. It takes the same arguments as ``StepScreen``, and ``resumed`` is the last answer."""

    def __init__(
        self,
        context: Context,
        lesson: Lesson,
        index: int,
        back: Button,
        onward: Button | None,
        resumed: Sequence[str] = (),
    ) -> None:
        self._context, self._marks = context, Marks(context.storage)
        self.lesson, self.index, self._back, self._onward = lesson, index, back, onward
        question = lesson.steps[index]
        assert isinstance(question, Question)
        self._question, self.game = question, question.position
        self.board = None
        if self.game is not None:
            self.board = learner_board(
                context, Session(self.game, against(HUMAN, self.game)), lambda view: {}
            )
        self.revision = next(context.revisions)
        self._last_answer: str | None = None
        self._shows_answer = False
        for answer in resumed[:1]:
            with suppress(HatredError):
                self._note(answer)

    @property
    def rules(self) -> Rules:
        return Rules() if self.game is None else self.game.rules

    @property
    def _given(self) -> str | None:
        """The answer on show. A poll takes only one from a learner, so it shows the stored one."""
        is_poll = self._question.answer is None
        return self._marks.first_answer(self._question) if is_poll else self._last_answer

    @property
    def is_solved(self) -> bool:
        return self._given is not None and is_right(self._question, self._given)

    @property
    def is_untried(self) -> bool:
        return self._last_answer is None

    def routes(self) -> Iterator[Route]:
        if self.board:
            yield from (route for route in self.board.routes(self.redraw) if route.kind is ShowSidePiles)
        if not self.is_solved:
            yield on(GiveAnswer, self._answer, at=self.revision)
            if self._given is not None:
                yield on(AskHelp, self._show_answer)

    def _note(self, given: str) -> str:
        self._last_answer = read_answer(self._question, given)
        self._marks.note_answer(self._question, self._last_answer)
        return self._last_answer

    def _answer(self, request: GiveAnswer) -> None:
        before = self._last_answer
        if self._note(request.value) != before and not self.is_solved:
            self._marks.note_failure(self._question)
        self.revision = next(self._context.revisions)
        self.redraw()

    def _show_answer(self, _: AskHelp) -> None:
        self._shows_answer = True
        self.redraw()

    def redraw(self) -> None:
        question, given = self._question, self._given
        self._context.show(
            QuestionState(
                kind="question",
                revision=self.revision,
                key=question.key,
                coach=self._coach(),
                form={
                    "choices": [(choice, words_of(self.lesson, choice)) for choice in question.choices],
                    "label": msg("Your answer"),
                    "given": given if given is None or question.choices else numeral(given),
                    "submit": msg("Answer"),
                    "maxLength": MAX_NUMBER_LENGTH,
                },
                felt=self._felt(),
                restore=[
                    ResumeStep(self.index, question.key, [self._last_answer] if self._last_answer else []),
                    *[AskHelp()] * (self._shows_answer and not self.is_solved),
                ],
            )
        )

    def _felt(self) -> FeltState | None:
        if not self.board:
            return None
        return {
            **self.board.state(cut=True),
            "offers": {},
            "curtain": None,
            "prompt": "",
            "status": "waiting",
        }

    def _coach(self) -> CoachPanel:
        buttons = [self._back]
        if self.is_solved and self._onward:
            buttons.append({**self._onward, "primary": True, "playable": True})
        if self._given is not None and not (self.is_solved or self._shows_answer):
            buttons.append({"request": AskHelp(), "label": msg("Show the answer")})
        return {
            "title": title_of(self.lesson),
            "count": subtitle_of(self.lesson, self.index),
            "text": words_of(self.lesson, self._question.say),
            "notes": [],
            "solved": self.is_solved,
            "coached": False,
            "remark": self._remark(),
            "mistake": self._given is not None and not (self.is_solved or self._shows_answer),
            "buttons": buttons,
        }

    def _remark(self) -> Text | None:
        question = self._question
        if self.is_solved:
            usual = msg("Your answer is noted.") if question.answer is None else msg("That is right.")
            return words_of(self.lesson, question.done) if question.done else usual
        if self._shows_answer and question.answer is not None:
            return msg(
                "The answer is “{answer}”.", answer=answer_words(self.lesson, question, question.answer)
            )
        if self._given is None:
            return None
        reason = words_of(self.lesson, question.wrong) if question.wrong else msg("That is not right.")
        return msg("{reason} Try again.", reason=reason)

    def picture(self) -> str:
        return self.board.picture(words_of(self.lesson, self._question.say)) if self.board else ""

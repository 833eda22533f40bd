"""A pupil's table for a game that counts."""

from collections.abc import Iterable

from hatred_nb.engine.game import tags
from hatred_nb.i18n import msg, one_after_another
from hatred_nb.online.assigned_games import AssignedGame
from hatred_nb.online.assignments import Assignment
from hatred_nb.online.classes import Classroom
from hatred_nb.online.pupils import Pupil
from hatred_nb.screens.classroom import wording
from hatred_nb.screens.classroom.state import OpenAssignment
from hatred_nb.screens.context import Context
from hatred_nb.screens.protocol import Button, Route
from hatred_nb.screens.table.controls import table_screen
from hatred_nb.screens.table.screen import end_screen_of
from hatred_nb.screens.table.state import TableState
from hatred_nb.screens.table.viewers import MarkedSeat

TO_CLASSWORK = Button(request=OpenAssignment(None), label=msg("My assignments"), icon="list")


class AssignedTable:
    """The last part of its ``screen``. It shows nothing until ``open``."""

    def __init__(self, context: Context, classroom: Classroom, game: AssignedGame, pupil: Pupil) -> None:
        self._classroom, self.game, self._pupil = classroom, game, pupil
        self._as_opened = classroom.coursework.assignments[game.record.assignment]
        self.seat = game.record.pupils.index(pupil.key)
        self._names = self._name_players()
        self.screen = table_screen(
            game.session, MarkedSeat(self.seat, lambda: self._assignment.is_closed), context
        )
        self.screen.parts.append(self)

    @property
    def _assignment(self) -> Assignment:
        """The assignment as it is now. After it is deleted, this table may be drawn once more as its partner's closes."""
        return self._classroom.coursework.assignments.get(self._as_opened.key, self._as_opened)

    def _name_players(self) -> tuple[str, ...]:
        pupils = (self._classroom.pupils.get(key or "") for key in self.game.record.pupils)
        tags(self.game.session.game).names = names = tuple(
            pupil.record.name if pupil else "" for pupil in pupils
        )
        return names

    def open(self) -> None:
        self.game.count_page(self._pupil.key, 1)
        self.game.pages_changed.connect(self.screen.update)
        self.screen.redraw()
        self.screen.board.skip_opening()
        if self.game.pages.total() == 1:
            self.game.resume()

    def close(self) -> None:
        self.screen.close()
        self.game.pages_changed.disconnect(self.screen.update)
        self.game.count_page(self._pupil.key, -1)

    def redraw(self) -> None:
        before, self._names = self._names, self._name_players()
        if before == self._names:
            self.screen.redraw()
        else:
            self.screen.show_table()

    @property
    def is_awaited(self) -> bool:
        """Whether another pupil waits for this one's move."""
        return all(self.game.record.pupils) and self.screen.board.may_move and not self._assignment.is_closed

    def routes(self) -> Iterable[Route]:
        return ()

    def draw(self, state: TableState) -> None:
        assignment, session = self._assignment, self.game.session
        hidden = (
            []
            if assignment.is_closed
            else [msg("You can review a finished game once your teacher closes the assignment.")]
        )
        title = one_after_another([wording.assignment_title(assignment), "."], "")
        state["side"]["note"] = one_after_another([title, wording.marking_rule(assignment, {}), *hidden])
        state["side"]["main"].append(TO_CLASSWORK)
        if ending := end_screen_of(state):
            mark = wording.mark_words(assignment, self._pupil.results.get(assignment.key))
            ending["lines"] = [msg("Your mark: {mark}.", mark=mark), *hidden]
            ending["buttons"].insert(0, {**TO_CLASSWORK, "primary": True})
        elif assignment.is_closed:
            state["status"], state["offers"], state["prompt"] = "over", {}, msg("This assignment is closed.")
            state["frames"][-1]["title"] = ""  # it is nobody's turn
        self._draw_presence(state, None if session.is_over or assignment.is_closed else session.game.to_move)

    def _draw_presence(self, state: TableState, mover: int | None) -> None:
        for seat, key in enumerate(self.game.record.pupils):
            if key and seat != self.seat:
                is_here = self.game.pages[key] > 0
                for frame in state["frames"]:
                    frame["scene"]["seats"][1]["presence"] = {
                        "here": is_here,
                        "words": msg("here") if is_here else msg("away"),
                    }
                if seat == mover:
                    name = self.screen.board.player_names.names[seat]
                    state["prompt"] = "" if is_here else msg("{name} is away.", name=name)

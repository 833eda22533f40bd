"""The projector's page: the class's link, an assignment's results, or the spread of answers to a question."""

from collections.abc import Iterator
from typing import Literal

from hatred_nb.i18n import msg, one_after_another, plural
from hatred_nb.jobs import Task
from hatred_nb.lessons.questions import Question
from hatred_nb.online.assignment_marks import GameResult, is_done
from hatred_nb.online.assignments import Assignment
from hatred_nb.online.classes import ClassRegistry, Classroom
from hatred_nb.online.pupils import Pupil
from hatred_nb.screens.classroom import wording
from hatred_nb.screens.classroom.pupil_page import NO_CLASS
from hatred_nb.screens.classroom.reports import done_count, listed_pupils
from hatred_nb.screens.classroom.spread import SIMULATED, SIMULATION_JOB, Simulation, answers_to, spread_of
from hatred_nb.screens.classroom.state import ProjectedRow, ProjectorState
from hatred_nb.screens.context import Context
from hatred_nb.screens.friends.state import RoomState
from hatred_nb.screens.protocol import Links, Route, Text, on
from hatred_nb.screens.site.address import read_address
from hatred_nb.screens.site.state import SERVER_LABELS, Hello, apply_settings, language_route, site_state


class ProjectorPage:
    """The read-only page for a projector. It never holds the teacher's secret."""

    def __init__(self, context: Context, registry: ClassRegistry, links: Links, code: str) -> None:
        self._context, self._registry, self._links, self._code = context, registry, links, code
        self._shown: ProjectorState | RoomState | None = None
        self._task: Task[Simulation] | None = None
        self._simulation: Simulation | None = None
        registry.watchers.append(self._refresh)

    def close(self) -> None:
        self._registry.watchers.remove(self._refresh)

    def routes(self) -> Iterator[Route]:
        yield on(Hello, self._handle_hello)
        yield language_route(self._context)

    def _handle_hello(self, hello: Hello) -> None:
        apply_settings(self._context, hello.languages, read_address(hello.query).lang)
        self._shown = self._section()
        self.redraw()

    def _refresh(self) -> None:
        if self._shown and (state := self._section()) != self._shown:
            self._shown = state
            self.redraw()

    def redraw(self) -> None:
        self._context.show(site_state(self._context, self._shown, SERVER_LABELS, keeps=["setting:lang"]))

    def _section(self) -> ProjectorState | RoomState:
        classroom = self._registry.on_projector(self._code)
        if classroom is None or classroom.record.is_archived:
            return NO_CLASS
        record, names = classroom.record, classroom.names()
        assignment = classroom.coursework.assignments.get(record.projected or "")
        joined = [pupil for pupil in listed_pupils(classroom) if pupil.has_signed_in]
        state = ProjectorState(
            kind="projector",
            title=msg("Class {title}", title=record.title),
            count=msg("Joined: {count}", count=len(joined)),
            invitation=self._links.invitation(f"class/{record.link}"),
            isJoining=assignment is None,
            rows=[_row(pupil, names[pupil.key], "") for pupil in joined],
            spread=None,
        )
        if assignment:
            state["title"], state["count"] = (
                wording.assignment_title(assignment),
                done_count(classroom, assignment),
            )
            rows = {"lessons": _lesson_rows, "pairs": _pair_rows}.get(assignment.kind, _deal_rows)
            state["rows"] = list(rows(classroom, assignment))
            self._add_spread(state, classroom, assignment)
        return state

    def _add_spread(self, state: ProjectorState, classroom: Classroom, assignment: Assignment) -> None:
        record = classroom.record
        if self._task and self._task.problem and not record.shows_answer:
            self._task = None  # the next request for the simulation tries again
        for lesson in wording.assigned_lessons(assignment, classroom.coursework.lessons()):
            for question in lesson.steps:
                if isinstance(question, Question) and question.key == record.revealed:
                    note = self._simulate() if record.shows_answer and question in SIMULATED else None
                    answers = answers_to(classroom, question)
                    spread = spread_of(lesson, question, answers, record.shows_answer, self._simulation)
                    spread["note"] = spread["note"] or note
                    state["rows"], state["spread"] = [], spread
                    state["count"] = msg("Answers: {count}", count=len(answers))

    def _simulate(self) -> Text:
        """Starts the simulation, unless that has been done. Returns what to show until it has a result."""
        if self._task is None:
            self._task = Task(SIMULATION_JOB, self._take_simulation, lambda: None)
            self._context.runner.start(self._task)
        return self._task.problem or msg("Playing…")

    def _take_simulation(self, simulation: Simulation) -> None:
        self._simulation = simulation


def _row(pupil: Pupil, name: Text, status: Text, *, is_done: bool = False) -> ProjectedRow:
    return {"name": name, "status": status, "tone": "done" if is_done else "here" if pupil.pages else "away"}


def _lesson_rows(classroom: Classroom, assignment: Assignment) -> Iterator[ProjectedRow]:
    """Yields each pupil's count of solved steps. The marks are not for the whole room to see."""
    names, lessons = classroom.names(), wording.assigned_lessons(assignment, classroom.coursework.lessons())
    for pupil in listed_pupils(classroom):
        solved, steps = wording.steps_solved(pupil, lessons)
        status = msg("{done} of {all}", done=solved, all=steps)
        yield _row(
            pupil, names[pupil.key], status, is_done=is_done(assignment, pupil.results.get(assignment.key))
        )


def _deal_rows(classroom: Classroom, assignment: Assignment) -> Iterator[ProjectedRow]:
    """Yields the finished games, the best first, and then the others by name."""

    def order(pupil: Pupil) -> tuple[float, ...]:
        result = pupil.results.get(assignment.key)
        if isinstance(result, GameResult) and result.points:
            return -result.points, result.cards_left, result.turns
        return (-(result.points or 0) if result else 1,)

    names = classroom.names()
    for pupil in sorted(listed_pupils(classroom), key=order):
        result = pupil.results.get(assignment.key)
        status: Text = wording.game_status(assignment, result)
        if not isinstance(result, GameResult):
            yield _row(pupil, names[pupil.key], wording.mark_words(assignment, result) or status)
        elif result.outcome == "won":
            turns = plural("{n} turn", "{n} turns", result.turns)
            yield {
                "name": names[pupil.key],
                "status": one_after_another([status, turns], " · "),
                "tone": "won",
            }
        else:
            cards = plural("{n} card", "{n} cards", result.cards_left)
            if not (result.outcome or assignment.is_closed):
                status = msg("turn {turn}", turn=result.turns)
            yield _row(
                pupil,
                names[pupil.key],
                one_after_another([status, cards], " · "),
                is_done=bool(result.outcome),
            )


def _pair_rows(classroom: Classroom, assignment: Assignment) -> Iterator[ProjectedRow]:
    names, games = classroom.names(), set[str | None]()
    for pupil in listed_pupils(classroom):
        result = pupil.results.get(assignment.key)
        if isinstance(result, GameResult) and result.game not in games:
            games.add(result.game)
            pair = [names[pupil.key], wording.opponent_name(assignment, result, names)]
            status: Text = (
                msg("not finished") if assignment.is_closed else msg("turn {turn}", turn=result.turns)
            )
            if result.outcome:
                pair = pair[::-1] if result.outcome == "lost" else pair
                status = msg("drew") if result.outcome == "drawn" else "1 : 0"
            tone: Literal["won", "here"] = "won" if result.outcome else "here"
            yield {"name": one_after_another(pair, " – "), "status": status, "tone": tone}

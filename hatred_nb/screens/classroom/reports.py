"""What the teacher sees of a class's work: one assignment, all the marks, or the steps of a course."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from hatred_nb.i18n import Message, each_of, msg, one_after_another, plural
from hatred_nb.lessons.courses import Course, title_of, words_of
from hatred_nb.lessons.lesson import BaseStep, Lesson
from hatred_nb.lessons.questions import Question
from hatred_nb.online.assignment_marks import GameResult, LessonsResult, is_done, is_late
from hatred_nb.online.assignments import Assignment
from hatred_nb.online.classes import Classroom
from hatred_nb.online.pupils import Pupil
from hatred_nb.screens.classroom import wording
from hatred_nb.screens.classroom.spread import SIMULATED, answers_to
from hatred_nb.screens.classroom.state import (
    ActOnAssignment,
    AssignmentAction,
    GridCell,
    GridColumn,
    GridLabels,
    QuestionRow,
    Report,
    ReportLink,
    RevealAnswers,
    SaveMarks,
    ShowCourse,
    ShowForm,
    ShowReport,
    Square,
)
from hatred_nb.screens.protocol import Button, Icon, Text

ALL_MARKS, STEPS = "marks", "steps"  # the names of the two reports that are not an assignment's
LABELS = GridLabels(
    pupil=msg("Pupil"),
    place=msg("Where now"),
    alone=msg("alone"),
    helped=msg("with help"),
    hint=msg("help taken, not solved"),
    tries=msg("failed tries"),
    here=msg("is here now"),
    stuck=msg("seems stuck"),
)
_MARKS_TITLE, _STEPS_TITLE = msg("All marks"), msg("Progress in the lessons")


def titled_steps(lessons: Sequence[Lesson]) -> Iterator[tuple[BaseStep, Text]]:
    for lesson in lessons:
        for number, step in enumerate(lesson.steps, 1):
            title = title_of(lesson)
            yield (
                step,
                title if len(lesson.steps) == 1 else msg("{title}, step {step}", title=title, step=number),
            )


def place_of(pupil: Pupil) -> Text:
    if pupil.activity:
        return pupil.activity.words
    return msg("away") if pupil.has_signed_in else msg("has not signed in yet")


def listed_pupils(classroom: Classroom, *, may_hide: bool = True) -> list[Pupil]:
    """Returns the pupils by name, or by number while the names are hidden."""
    pupils = list(classroom.pupils.values())
    if may_hide and classroom.record.hides_names:
        return pupils
    return sorted(pupils, key=lambda pupil: pupil.record.name.casefold().replace("ё", "е"))


def done_count(classroom: Classroom, assignment: Assignment) -> Message:
    pupils = classroom.pupils.values()
    done = sum(is_done(assignment, pupil.results.get(assignment.key)) for pupil in pupils)
    return msg("Done: {done} of {all}", done=done, all=len(pupils))


def report_links(classroom: Classroom, shown: str) -> Iterator[ReportLink]:
    def link(name: str, icon: Icon, label: Text) -> ReportLink:
        request, is_shown = ShowReport(name), name == shown
        return ReportLink(request=request, icon=icon, label=label, detail=None, due=None, current=is_shown)

    yield link(ALL_MARKS, "list", _MARKS_TITLE)
    yield link(STEPS, "chart", _STEPS_TITLE)
    for key, assignment in reversed(classroom.coursework.assignments.items()):
        icon = "lock" if assignment.is_closed else wording.KIND_ICONS[assignment.kind]
        yield {
            **link(key, icon, wording.assignment_title(assignment)),
            "detail": done_count(classroom, assignment),
            "due": None if assignment.is_closed else wording.due_time(assignment),
        }


def _report(
    classroom: Classroom, title: Text, columns: list[GridColumn], cells: Callable[[Pupil], list[GridCell]]
) -> Report:
    names = classroom.names()
    return Report(
        title=title,
        due=None,
        lines=[],
        news=list(_presence(classroom)),
        buttons=[],
        menu=None,
        course=None,
        questions=[],
        grid={
            "labels": LABELS,
            "columns": columns,
            "rows": [
                {
                    "key": pupil.key,
                    "name": names[pupil.key],
                    "present": bool(pupil.pages),
                    "stuck": pupil.is_stuck,
                    "place": place_of(pupil),
                    "cells": cells(pupil),
                }
                for pupil in listed_pupils(classroom)
            ],
        },
    )


def _presence(classroom: Classroom) -> Iterator[Message]:
    pupils, names = listed_pupils(classroom), classroom.names()
    if not pupils:
        yield msg(
            "Nobody has joined yet. Show the link on the projector, send it to the class, or add a list of pupils."
        )
        return
    yield msg("Here now: {here} of {all}.", here=sum(bool(pupil.pages) for pupil in pupils), all=len(pupils))
    if stuck := [names[pupil.key] for pupil in pupils if pupil.is_stuck]:
        yield msg("May need help: {names}.", names=each_of(stuck))


def _hardest_step(classroom: Classroom, lessons: Sequence[Lesson]) -> Iterator[Message]:
    titles = {step.key: title for step, title in titled_steps(lessons)}
    troubles = Counter(
        key
        for pupil in classroom.pupils.values()
        for key in sorted(pupil.marks.steps_with_trouble() & titles.keys())
    )
    for key, count in troubles.most_common(1):
        yield plural(
            "The hardest step is “{step}”: {n} pupil failed a try or took help.",
            "The hardest step is “{step}”: {n} pupils failed a try or took help.",
            count,
            step=titles[key],
        )


def _squares(pupil: Pupil, lesson: Lesson) -> GridCell:
    marks, at, squares = pupil.marks, pupil.activity and pupil.activity.step, list[Square]()
    for step in lesson.steps:
        square: Square = {}
        squares.append(square)
        if mark := marks.of_step(step):
            square["mark"] = mark
        elif marks.has_taken_help(step):
            square["hint"] = True
        if tries := marks.failures(step):
            square["tries"] = tries
        if step is at:
            square["here"] = True
    return {"squares": squares}


def _mark_column(title: Text, maximum: int) -> GridColumn:
    return {"title": title, "note": msg("out of {maximum}", maximum=maximum)}


def _mark_cell(assignment: Assignment, pupil: Pupil) -> GridCell:
    result = pupil.results.get(assignment.key)
    if result is None or result.points is None:
        return {"isMark": True}
    cell = GridCell(text=wording.points_words(result.points), isMark=True)
    return {**cell, "warning": wording.LATE} if is_late(assignment, result) else cell


def total_points(pupil: Pupil) -> float | None:
    """Returns the sum of her marks, or None if she has none."""
    marks = [result.points for result in pupil.results.values() if result.points is not None]
    return round(sum(marks), 2) if marks else None


def marks_report(classroom: Classroom) -> Report:
    assignments = list(classroom.coursework.assignments.values())
    columns = [_mark_column(wording.assignment_title(each), each.maximum) for each in assignments]
    if assignments:
        columns.insert(0, _mark_column(msg("In all"), sum(each.maximum for each in assignments)))

    def cells(pupil: Pupil) -> list[GridCell]:
        points = total_points(pupil)
        total = GridCell(text="" if points is None else wording.points_words(points), isMark=True)
        return [total, *(_mark_cell(each, pupil) for each in assignments)] if assignments else []

    report = _report(classroom, _MARKS_TITLE, columns, cells)
    if not assignments:
        report["lines"] = [msg("Each assignment that you set will have a column here.")]
        return report
    sites = {pupil.record.site for pupil in classroom.pupils.values()}
    report["buttons"] = [Button(request=SaveMarks("marks"), label=msg("Download CSV"), icon="download")]
    if "canvas" in sites:
        report["buttons"].append(
            Button(request=SaveMarks("canvas"), label=msg("Download for Canvas"), icon="download")
        )
    if "moodle" in sites:
        report["buttons"].append(
            Button(request=SaveMarks("moodle"), label=msg("Download for Moodle"), icon="download")
        )
    return report


def steps_report(classroom: Classroom, courses: Sequence[Course], shown: int) -> Report:
    lessons = courses[shown].lessons
    columns = [GridColumn(title=title_of(lesson)) for lesson in lessons]
    report = _report(
        classroom, _STEPS_TITLE, columns, lambda pupil: [_squares(pupil, each) for each in lessons]
    )
    report["news"] += _hardest_step(classroom, lessons)
    if classroom.pupils:
        report["buttons"] = [Button(request=SaveMarks("steps"), label=msg("Download CSV"), icon="download")]
        report["course"] = {
            "request": ShowCourse(shown),
            "label": msg("Course"),
            "value": shown,
            "options": [(index, msg(course.title)) for index, course in enumerate(courses)],
        }
    return report


def assignment_report(classroom: Classroom, assignment: Assignment) -> Report:
    every_lesson = classroom.coursework.lessons()
    lessons = wording.assigned_lessons(assignment, every_lesson)
    columns, cells = (_lessons_grid if assignment.kind == "lessons" else _games_grid)(classroom, assignment)

    def with_mark(pupil: Pupil) -> list[GridCell]:
        result = pupil.results.get(assignment.key)
        time = GridCell(at=result.at) if result and result.at else GridCell()
        return [_mark_cell(assignment, pupil), *cells(pupil), time]

    columns = [_mark_column(msg("Mark"), assignment.maximum), *columns, {"title": msg("Last work")}]
    report = _report(classroom, wording.assignment_title(assignment), columns, with_mark)
    report["due"] = wording.due_time(assignment)
    rule = [wording.marking_rule(assignment, every_lesson)]
    if assignment.rules:
        rule.insert(0, one_after_another([wording.game_terms(assignment), "."], ""))
    if assignment.is_closed:
        rule.append(msg("It is closed, so the marks are final."))
    report["lines"] = [one_after_another(rule)]
    report["news"] += _hardest_step(classroom, lessons)
    report["questions"] = list(_questions(classroom, assignment, lessons))
    report["buttons"] = list(_main_buttons(classroom, assignment))
    report["menu"] = {
        "label": msg("More"),
        "buttons": list(_menu_buttons(classroom, assignment)),
        "settings": [],
    }
    return report


_Grid = tuple[list[GridColumn], Callable[[Pupil], list[GridCell]]]


def _lessons_grid(classroom: Classroom, assignment: Assignment) -> _Grid:
    """Shows a lesson's steps while they still count, and otherwise the points that were earned in it."""
    lessons = classroom.coursework.lessons()

    def cell(pupil: Pupil, name: str) -> GridCell:
        if name in lessons and not assignment.is_closed:
            return _squares(pupil, lessons[name])
        result = pupil.results.get(assignment.key)
        points = result.points_by_lesson.get(name) if isinstance(result, LessonsResult) else None
        return {"text": wording.points_words(points)} if points else {}

    columns = [
        GridColumn(title=title_of(lessons[name]) if name in lessons else name) for name in assignment.lessons
    ]
    return columns, lambda pupil: [cell(pupil, name) for name in assignment.lessons]


def _games_grid(classroom: Classroom, assignment: Assignment) -> _Grid:
    names = classroom.names()
    titles = [msg("Result"), *[msg("Turns"), msg("Cards left")] * (assignment.kind != "tally")]
    titles += [msg("Opponent")] * (assignment.kind == "pairs")

    def cells(pupil: Pupil) -> list[GridCell]:
        result, figures = pupil.results.get(assignment.key), list[Text](["", "", ""])
        if isinstance(result, GameResult):
            figures = [
                str(result.turns),
                str(result.cards_left),
                wording.opponent_name(assignment, result, names),
            ]
        return [{"text": text} for text in [wording.game_status(assignment, result), *figures][: len(titles)]]

    return [GridColumn(title=title) for title in titles], cells


def _questions(
    classroom: Classroom, assignment: Assignment, lessons: Sequence[Lesson]
) -> Iterator[QuestionRow]:
    record = classroom.record
    for lesson in lessons:
        for question in lesson.steps:
            if not isinstance(question, Question):
                continue
            buttons = [
                Button(
                    request=RevealAnswers(assignment.key, question.key, False),
                    label=msg("Reveal"),
                    icon="screen",
                )
            ]
            if (record.projected, record.revealed) == (assignment.key, question.key):
                buttons = [
                    Button(
                        request=RevealAnswers(assignment.key, None, False), label=msg("Hide"), current=True
                    )
                ]
                if not record.shows_answer and (question in SIMULATED or question.answer is not None):
                    label = (
                        msg("Add the simulation") if question in SIMULATED else msg("Add the right answer")
                    )
                    buttons.insert(
                        0, Button(request=RevealAnswers(assignment.key, question.key, True), label=label)
                    )
            count = msg("Answers: {count}", count=len(answers_to(classroom, question)))
            yield {"text": words_of(lesson, question.say), "count": count, "buttons": buttons}


def _action(assignment: Assignment, action: AssignmentAction, label: Text, icon: Icon) -> Button:
    return Button(request=ActOnAssignment(assignment.key, action), label=label, icon=icon)


def _main_buttons(classroom: Classroom, assignment: Assignment) -> Iterator[Button]:
    if assignment.is_closed:
        return
    waiting = sum(bool(pupil.pages) for pupil in classroom.coursework.unpaired(assignment))
    if assignment.kind == "pairs" and waiting:
        label = msg("Pair the rest who are here ({count})", count=waiting)
        confirm = msg("Only one pupil is waiting, and will play the bot.") if waiting == 1 else None
        yield {**_action(assignment, "pair", label, "people"), "confirm": confirm}
    yield _action(assignment, "now", msg("Do this now"), "play")


def _menu_buttons(classroom: Classroom, assignment: Assignment) -> Iterator[Button]:
    if classroom.record.projected == assignment.key:
        yield _action(assignment, "unproject", msg("Take it off the projector"), "screen")
    else:
        yield _action(assignment, "project", msg("Show it on the projector"), "screen")
    if assignment.kind == "pairs" and not assignment.is_closed and classroom.coursework.unpaired(assignment):
        yield _action(assignment, "pair-absent", msg("Pair all the rest, absent pupils too"), "people")
    yield Button(request=ShowForm("edit"), label=msg("Change the title or the date"), icon="edit")
    if assignment.kind == "lessons" and assignment.is_closed:
        yield _action(assignment, "reopen", msg("Open it again"), "undo")
    elif not assignment.is_closed:
        confirm = msg(
            "The marks become final, unfinished games stop, and pupils can review the finished ones. It cannot be opened again."
        )
        closing = _action(assignment, "close", msg("Close the assignment"), "lock")
        yield {**closing, "confirm": None if assignment.kind == "lessons" else confirm}
    yield {
        **_action(assignment, "delete", msg("Delete the assignment"), "delete"),
        "danger": True,
        "confirm": msg(
            "The marks and games of “{title}” will be deleted for good.",
            title=wording.assignment_title(assignment),
        ),
    }


def damage_alarms(classroom: Classroom) -> Iterator[Message]:
    if count := classroom.damaged_pupils:
        yield plural(
            "The stored record of {n} pupil is damaged. Whoever is missing here can join again.",
            "The stored records of {n} pupils are damaged. Whoever is missing here can join again.",
            count,
        )
    if count := classroom.coursework.damaged:
        yield plural(
            "{n} stored assignment is damaged, and has been left out.",
            "{n} stored assignments are damaged, and have been left out.",
            count,
        )
    names = classroom.names()
    if harmed := [names[key] for key, pupil in classroom.pupils.items() if pupil.damaged]:
        yield msg("A part of the stored progress is damaged: {names}.", names=each_of(harmed))

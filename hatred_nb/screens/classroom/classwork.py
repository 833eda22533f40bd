"""A pupil's first page: her personal code, what is due, and what she has done."""

import time
from collections.abc import Mapping
from math import inf

from hatred_nb.i18n import msg, one_after_another
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.online.assignment_marks import GameResult, is_done, is_late
from hatred_nb.online.assignments import Assignment
from hatred_nb.online.classes import Classroom
from hatred_nb.online.pupils import Pupil, spaced
from hatred_nb.screens.classroom import wording
from hatred_nb.screens.classroom.state import (
    ClassworkState,
    CodeNotice,
    ConfirmCode,
    OpenAssignment,
    WorkGroup,
    WorkItem,
)
from hatred_nb.screens.protocol import Button, Text
from hatred_nb.screens.site.state import GoToPage


def classwork(classroom: Classroom, pupil: Pupil) -> ClassworkState:
    lessons, current = classroom.coursework.lessons(), classroom.current_assignment
    due, done, missed = list[Assignment](), list[Assignment](), list[Assignment]()
    for key, assignment in reversed(classroom.coursework.assignments.items()):
        (
            done if is_done(assignment, pupil.results.get(key)) else missed if assignment.is_closed else due
        ).append(assignment)
    due.sort(key=lambda each: (each is not current, each.due or inf, each.number))
    groups = [
        WorkGroup(title=title, items=[_item(classroom, pupil, each, lessons) for each in assignments])
        for title, assignments in ((msg("To do"), due), (msg("Done"), done), (msg("Closed"), missed))
        if assignments
    ]
    if due and pupil.record.knows_code and (button := groups[0]["items"][0]["button"]):
        button["primary"] = True
    free = [
        Button(request=GoToPage("learn"), label=msg("Lessons and puzzles"), icon="learn"),
        Button(request=GoToPage("play"), label=msg("Play a game"), icon="cards"),
    ]
    return ClassworkState(
        kind="classwork",
        title=msg("Class {title}", title=classroom.record.title),
        code=None if pupil.record.knows_code else _code_notice(pupil),
        empty=None if due else msg("Nothing is due. Meanwhile you can learn or play as you like."),
        buttons=[] if due else free,
        groups=groups,
    )


def _code_notice(pupil: Pupil) -> CodeNotice:
    return {
        "title": msg("Your personal code"),
        "code": spaced(pupil.record.code),
        "text": msg(
            "Write it down, and keep it to yourself. You will need it to sign in on another device, such as at home."
        ),
        "button": {"request": ConfirmCode(), "label": msg("I have written it down"), "primary": True},
    }


def _item(
    classroom: Classroom, pupil: Pupil, assignment: Assignment, lessons: Mapping[str, Lesson]
) -> WorkItem:
    result = pupil.results.get(assignment.key)
    is_over = assignment.is_closed or is_done(assignment, result)
    status: list[Text] = [wording.game_status(assignment, result)]
    can_open = bool(isinstance(result, GameResult) and result.game) or not is_over
    if assignment.kind == "lessons":
        solved, steps = wording.steps_solved(pupil, wording.assigned_lessons(assignment, lessons))
        status = (
            [] if assignment.is_closed else [msg("Steps solved: {done} of {all}", done=solved, all=steps)]
        )
        can_open = steps > 0
    elif assignment.kind == "pairs" and isinstance(result, GameResult):
        opponent = wording.opponent_name(assignment, result, classroom.names(may_hide=False))
        status.append(msg("Opponent: {name}", name=opponent))
    mark, times = wording.mark_words(assignment, result), list(filter(None, [wording.due_time(assignment)]))
    if mark and result and result.at:
        times.append({"words": msg("Last work:"), "at": result.at})
    is_overdue = not is_over and time.time() > (assignment.due or inf)
    label = msg("Open") if is_over else msg("Carry on") if result and result.at else msg("Start")
    return WorkItem(
        key=assignment.key,
        icon=wording.KIND_ICONS[assignment.kind],
        title=wording.assignment_title(assignment),
        status=one_after_another(status, " · "),
        rule=wording.marking_rule(assignment, lessons),
        times=times,
        warning=msg("overdue")
        if is_overdue
        else wording.LATE
        if mark and is_late(assignment, result)
        else None,
        mark=mark,
        button=Button(request=OpenAssignment(assignment.key), label=label) if can_open else None,
    )

"""The class's progress for the teacher: the grid of steps, the games' results, and the CSV file."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hatred_nb.bots import BOT_TITLES
from hatred_nb.i18n import N_, Message, each_of, msg, one_after_another, plural, say
from hatred_nb.lessons.courses import Course, title_of
from hatred_nb.lessons.lesson import BaseStep, Lesson
from hatred_nb.online.class_tasks import DealResult, class_deal, deal_results, paired_score
from hatred_nb.online.classes import Classroom, Pupil
from hatred_nb.screens.classroom.state import Grid, GridCell, GridLabels, ShowCourse
from hatred_nb.screens.forms import rules_title
from hatred_nb.screens.protocol import ResultsTable, Text
from hatred_nb.stats.csv_files import csv_text, write_csv

_OUTCOMES = {"won": N_("won"), "drawn": N_("drew"), "lost": N_("lost"), "playing": N_("not finished")}
_LABELS = GridLabels(
    pupil=msg("Pupil"),
    place=msg("Where now"),
    alone=msg("alone"),
    helped=msg("with help"),
    tries=msg("failed tries"),
    here=msg("is here now"),
    stuck=msg("seems stuck"),
)


def _steps(courses: Sequence[Course]) -> list[tuple[BaseStep, Text]]:
    """Returns every step with its title."""
    return [
        (task, _step_title(lesson, index))
        for course in courses
        for lesson in course.lessons
        for index, task in enumerate(lesson.steps)
    ]


def _step_title(lesson: Lesson, index: int) -> Text:
    title = title_of(lesson)
    return title if len(lesson.steps) == 1 else msg("{title}, step {step}", title=title, step=index + 1)


def activity_of(pupil: Pupil) -> Text:
    return pupil.activity.words if pupil.pages and pupil.activity else msg("away")


def grid(classroom: Classroom, courses: Sequence[Course], shown: int) -> Grid:
    steps, names = _steps([courses[shown]]), classroom.names()

    def cells(pupil: Pupil) -> Iterator[GridCell]:
        at = pupil.step and pupil.step.key
        for task, _ in steps:
            yield {
                "mark": pupil.marks.of_step(task),
                "tries": pupil.marks.failures(task),
                "here": at == task.key,
            }

    return {
        "course": {
            "request": ShowCourse(shown),
            "label": msg("Course"),
            "value": shown,
            "options": [(index, msg(course.title)) for index, course in enumerate(courses)],
        },
        "labels": _LABELS,
        "columns": [
            {"title": title_of(lesson), "steps": len(lesson.steps)} for lesson in courses[shown].lessons
        ],
        "rows": [
            {
                "key": key,
                "name": names[key],
                "present": pupil.pages > 0,
                "stuck": pupil.is_stuck,
                "place": activity_of(pupil),
                "cells": list(cells(pupil)),
            }
            for key, pupil in classroom.pupils.items()
        ],
    }


def alarms(classroom: Classroom) -> Iterator[Message]:
    """Yields a message for each problem with the stored data."""
    if failure := classroom.store.write_failure:
        yield msg("Some work could not be saved just now, and was refused. {cause}", cause=failure)
    if count := classroom.damaged_pupils:
        yield plural(
            "The stored record of {n} pupil is damaged. Whoever is missing here can join again.",
            "The stored records of {n} pupils are damaged. Whoever is missing here can join again.",
            count,
        )
    if count := classroom.damaged_tables:
        yield plural(
            "{n} stored paired game is damaged, and has been left out.",
            "{n} stored paired games are damaged, and have been left out.",
            count,
        )
    names = classroom.names()
    if harmed := [names[key] for key, pupil in classroom.pupils.items() if pupil.damaged_items]:
        yield msg("A part of the stored progress is damaged: {names}.", names=each_of(harmed))


def news(classroom: Classroom, courses: Sequence[Course]) -> Iterator[Message]:
    pupils, names = classroom.pupils.values(), classroom.names()
    if not pupils:
        yield msg("Nobody has joined yet. Show the link on the projector, or send it to the class.")
        return
    yield msg("Here now: {here} of {all}.", here=sum(pupil.pages > 0 for pupil in pupils), all=len(pupils))
    if stuck := [names[pupil.key] for pupil in pupils if pupil.is_stuck]:
        yield msg("May need help: {names}.", names=each_of(stuck))
    titles = {task.key: title for task, title in _steps(courses)}
    troubles = Counter(
        key for pupil in pupils for key in sorted(pupil.marks.steps_with_trouble()) if key in titles
    )
    for key, count in troubles.most_common(1):
        yield plural(
            "The hardest step is “{step}”: {n} pupil failed a try or took help.",
            "The hardest step is “{step}”: {n} pupils failed a try or took help.",
            count,
            step=titles[key],
        )


def _deal_cells(result: DealResult | None) -> list[Text]:
    if result is None:
        return [msg("not begun"), "", "", ""]
    return [
        msg(_OUTCOMES[result.outcome]),
        str(result.turns),
        str(result.cards_left),
        msg("yes") if result.assisted else "",
    ]


def _deal_order(result: DealResult | None) -> tuple[int, int, int]:
    return (
        (list(_OUTCOMES).index(result.outcome), result.cards_left, result.turns)
        if result
        else (len(_OUTCOMES), 0, 0)
    )


_DEAL_HEAD: list[Text] = [msg("Result"), msg("Turns"), msg("Cards left"), msg("With help")]


def results(classroom: Classroom) -> Iterator[ResultsTable]:
    names = classroom.names()
    scores = {key: paired_score(classroom, pupil) for key, pupil in classroom.pupils.items()}
    if classroom.tables or any(played for _, played in scores.values()):
        yield {
            "title": msg("Standings of the paired games"),
            "head": [msg("Pupil"), msg("Wins"), msg("Games"), msg("Opponent now")],
            "rows": [
                [names[key], *map(str, scores[key]), _opponent(classroom, classroom.pupils[key], names)]
                for key in sorted(scores, key=lambda key: (-scores[key][0], scores[key][1]))
            ],
        }
    if dealt := class_deal(classroom):
        found = deal_results(classroom)
        yield {
            "title": one_after_another([msg("One deal for all"), rules_title(dealt.rules)], " · "),
            "head": [msg("Pupil"), *_DEAL_HEAD],
            "rows": [
                [names[key], *_deal_cells(found[key])]
                for key in sorted(found, key=lambda key: _deal_order(found[key]))
            ],
        }


def _opponent(classroom: Classroom, pupil: Pupil, names: dict[str, Text]) -> Text:
    table = classroom.table_of(pupil)
    if table is None:
        return ""
    other = next(occupant for occupant in table.seats if occupant.holder != pupil.key)
    return msg(BOT_TITLES[other.bot]) if other.bot else names.get(other.holder or "", "")


def marks_csv(classroom: Classroom, courses: Sequence[Course], lang: str) -> str:
    """Returns the CSV file, with a row for each pupil. It has real names even when the page hides them."""
    pupils, names, dealt = classroom.pupils, classroom.names(may_hide=False), deal_results(classroom)
    tried = {key for pupil in pupils.values() for kind in ("step", "tries") for key in pupil.storage.of(kind)}
    steps = [(task, title) for task, title in _steps(courses) if task.key in tried]
    head = [
        msg("Pupil"),
        msg("Steps solved"),
        msg("With help"),
        msg("Failed tries"),
        msg("Paired games won"),
        msg("Paired games"),
    ]
    deal_head = (
        [msg("{name}: {count}", name=msg("One deal"), count=title) for title in _DEAL_HEAD] if dealt else []
    )
    rows: list[list[Text]] = [[*head, *deal_head, *(title for _, title in steps)]]
    for key, pupil in pupils.items():
        marks = [pupil.marks.of_step(task) for task, _ in steps]
        tries = [pupil.marks.failures(task) for task, _ in steps]
        counts = (sum(map(bool, marks)), marks.count("helped"), sum(tries), *paired_score(classroom, pupil))
        cells: list[Text] = [
            _LABELS[mark] if mark else msg("not solved") if failed else ""
            for mark, failed in zip(marks, tries, strict=True)
        ]
        rows.append([names[key], *map(str, counts), *(_deal_cells(dealt[key]) if dealt else []), *cells])
    return csv_text(lambda file: write_csv([[say(cell, lang) for cell in row] for row in rows], file, lang))

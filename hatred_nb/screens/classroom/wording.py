"""The words for an assignment and a result, which the teacher, the pupils and the projector all use."""

from collections.abc import Mapping

from hatred_nb.bots import BOT_TITLES
from hatred_nb.engine.rules import read_rules
from hatred_nb.i18n import N_, Phrase, msg, one_after_another, plural
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.online.assignment_marks import GameResult, Outcome, Result, TallyResult
from hatred_nb.online.assignments import Assignment, AssignmentKind
from hatred_nb.online.pupils import Pupil
from hatred_nb.screens.classroom.state import Time
from hatred_nb.screens.forms import rules_title
from hatred_nb.screens.protocol import Icon, Text

KIND_TITLES: dict[AssignmentKind, str] = {
    "lessons": N_("Lessons"),
    "deal": N_("One deal for all"),
    "pairs": N_("A round of pairs"),
    "tally": N_("Earlier paired games"),
}
KIND_ICONS: dict[AssignmentKind, Icon] = {
    "lessons": "learn",
    "deal": "cards",
    "pairs": "people",
    "tally": "trophy",
}
_OUTCOMES: dict[Outcome, str] = {"won": N_("won"), "drawn": N_("drew"), "lost": N_("lost")}
LATE = msg("late")


def assignment_title(assignment: Assignment) -> Text:
    return assignment.title or msg(KIND_TITLES[assignment.kind])


def marking_rule(assignment: Assignment, lessons: Mapping[str, Lesson]) -> Phrase:
    """Returns the sentence that says how the mark is given, and what an edit to a lesson has done to it."""
    if assignment.kind == "tally":
        return msg("Each paired game that was won gives 1 point.")
    if assignment.kind != "lessons":
        return msg("A win gives 3 points, a draw 2 and a loss 1; an unfinished game gets no mark.")
    sentences = [
        msg("Each solved step gives 1 point, or half a point after a hint or a wrong answer to a question.")
    ]
    for name, steps in assignment.lessons.items():
        if name not in lessons:
            sentences.append(
                msg("The lesson “{name}” no longer exists, but the points earned in it are kept.", name=name)
            )
        elif len(lessons[name].steps) != steps and not assignment.is_closed:
            sentences.append(
                plural(
                    "“{title}” has changed, so its steps now share its {n} point, and points already earned are kept.",
                    "“{title}” has changed, so its steps now share its {n} points, and points already earned are kept.",
                    steps,
                    title=lessons[name].title,
                )
            )
    return one_after_another(sentences)


def game_terms(assignment: Assignment) -> Phrase:
    """Returns the rules of an assignment's games, and the bot if everybody plays it."""
    bot = [msg(BOT_TITLES[assignment.bot])] if assignment.kind == "deal" else []
    return one_after_another([rules_title(read_rules(assignment.rules)), *bot], " · ")


def due_time(assignment: Assignment) -> Time | None:
    return None if assignment.due is None else {"words": msg("Due:"), "at": assignment.due}


def points_words(points: float) -> Numeral:
    return Numeral(points, len(f"{points:.2f}".rstrip("0").partition(".")[2]))


def mark_words(assignment: Assignment, result: Result | None) -> Phrase | None:
    if result is None or result.points is None:
        return None
    return msg("{done} of {all}", done=points_words(result.points), all=assignment.maximum)


def assigned_lessons(assignment: Assignment, lessons: Mapping[str, Lesson]) -> list[Lesson]:
    return [lessons[name] for name in assignment.lessons if name in lessons]


def game_status(assignment: Assignment, result: Result | None) -> Phrase:
    if isinstance(result, TallyResult):
        return msg("Games played: {count}", count=result.games)
    if not isinstance(result, GameResult):
        return msg("not paired") if assignment.kind == "pairs" else msg("not begun")
    status = msg(_OUTCOMES[result.outcome]) if result.outcome else msg("not finished")
    return one_after_another([status, msg("with help")], ", ") if result.assisted else status


def opponent_name(assignment: Assignment, result: GameResult, names: Mapping[str, Text]) -> Text:
    if result.partner is None:
        return msg(BOT_TITLES[assignment.bot])
    return names.get(result.partner, msg("A former pupil"))


def steps_solved(pupil: Pupil, lessons: list[Lesson]) -> tuple[int, int]:
    """Returns how many steps of these lessons the pupil has solved, and how many there are."""
    marks = pupil.marks.of(*lessons)
    return sum(map(bool, marks)), len(marks)

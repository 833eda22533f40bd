"""The teacher's form for setting the class a task."""

from collections.abc import Iterator, Sequence

from hatred_nb.bots.registry import BOT_TITLES
from hatred_nb.engine.rules import PRESETS, Rules
from hatred_nb.i18n import Message, msg
from hatred_nb.lessons.courses import Course, title_of
from hatred_nb.screens.classroom import tasks
from hatred_nb.screens.classroom.classroom import Classroom
from hatred_nb.screens.classroom.state import SetTask
from hatred_nb.screens.elements import Value
from hatred_nb.screens.forms.fields import Form, SetField, choice, field_route, form_of
from hatred_nb.screens.forms.rules import PRESET_TITLES
from hatred_nb.screens.routes import Route, on


class Planner:
    def __init__(self, classroom: Classroom, courses: Sequence[Course]) -> None:
        self._classroom = classroom
        self._lessons = {lesson.name: title_of(lesson) for course in courses for lesson in course.lessons}
        self._chosen = {"lesson": next(iter(self._lessons)), "rules": "quick", "bot": "greedy"}

    def routes(self) -> Iterator[Route]:
        yield field_route(self.form, self._choose)
        yield on(SetTask, self._set)

    def _choose(self, name: str, value: Value) -> None:
        self._chosen[name] = str(value)

    def changes(self) -> list[SetField]:
        return [SetField(name, value) for name, value in reversed(self._chosen.items())]

    def _set(self, request: SetTask) -> None:
        classroom, chosen = self._classroom, self._chosen
        if request.task is None:
            tasks.end_task(classroom)
        elif request.task == "lesson":
            tasks.set_lesson(classroom, chosen["lesson"])
        else:
            (tasks.set_deal if request.task == "deal" else tasks.set_pairs)(
                classroom, Rules.preset(chosen["rules"]), chosen["bot"]
            )

    def form(self) -> Form:
        chosen, register = self._chosen, self._classroom.register
        fields = [
            choice("lesson", msg("Lesson"), chosen["lesson"], self._lessons.items()),
            choice(
                "rules", msg("Rules"), chosen["rules"], [(name, msg(PRESET_TITLES[name])) for name in PRESETS]
            ),
            choice(
                "bot", msg("Bot"), chosen["bot"], [(name, msg(title)) for name, title in BOT_TITLES.items()]
            ),
        ]
        form = form_of([[{**field, "wide": True} for field in fields]], [], None, None)
        is_playing = any(table.session and not table.session.is_over for table in self._classroom.tables)
        confirm = msg("Some paired games are not over. They will end with no result.") if is_playing else None
        replacing = msg("The results of the last deal will be replaced.") if register.deal else None
        form["buttons"] = [
            {"request": SetTask("lesson"), "label": msg("Send everyone to the lesson"), "confirm": confirm},
            {"request": SetTask("deal"), "label": msg("One deal for all"), "confirm": confirm or replacing},
            {"request": SetTask("pairs"), "label": msg("Pair the class"), "confirm": confirm},
            {
                "request": SetTask(None),
                "label": msg("End the task"),
                "confirm": confirm,
                "disabled": not register.task,
            },
        ]
        return form

    def task(self) -> Message:
        register = self._classroom.register
        if register.task == "lesson":
            return msg(
                "The class was sent to the lesson “{title}”.",
                title=self._lessons.get(register.lesson or "", "?"),
            )
        if register.task == "deal":
            return msg("Everyone is playing the same deal against the bot.")
        return (
            msg("The class is playing in pairs.")
            if register.task
            else msg("No task is set, so pupils go where they like.")
        )

"""The lesson editor: the list of a teacher's lessons, and one lesson with its steps. Every change is stored at once."""

from collections.abc import Iterator
from dataclasses import replace

from hatred_nb.browser_storage import Storage
from hatred_nb.i18n import HatredError, msg, one_after_another, plural
from hatred_nb.lessons.lesson import Lesson, link_name
from hatred_nb.lessons.lesson_text import (
    MAX_BYTES,
    MAX_STEPS,
    TOO_LARGE,
    Draft,
    checked_field,
    read_drafts,
    step_from,
    too_many_steps,
    write_drafts,
)
from hatred_nb.online.teacher_lessons import TeacherLessons, WrittenLesson
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms import Form, FormField, field_route, form_of
from hatred_nb.screens.learn.screen import screen_of
from hatred_nb.screens.lesson_editor.state import (
    AddStep,
    DeleteLesson,
    DeleteStep,
    DownloadLessons,
    EditLesson,
    EditorState,
    EditStep,
    LessonListState,
    MoveStep,
    NewLesson,
    PublishLesson,
    StepPanel,
    StepTile,
    TryStep,
)
from hatred_nb.screens.lesson_editor.step import TAB_TITLES, StepEditor, problem_of, tabs_of
from hatred_nb.screens.protocol import (
    Answer,
    Button,
    Menu,
    Request,
    Route,
    Screen,
    Text,
    Value,
    on,
    uploaded_bytes,
)
from hatred_nb.screens.table.state import Upload

_MAX_TITLE_LENGTH = 100
_STOP_TRYING = Button(request=TryStep(False), label=msg("Back to editing"))
_LESSON_MENU = Menu(
    label=msg("More"),
    buttons=[
        {"request": DownloadLessons(), "label": msg("Download as a text file"), "icon": "download"},
        {
            "request": DeleteLesson(),
            "label": msg("Delete the lesson"),
            "icon": "delete",
            "danger": True,
            "confirm": msg(
                "The lesson will be deleted for good. Pupils keep the marks that they have earned."
            ),
        },
    ],
    settings=[],
)
_REPLACES_STEPS = msg(
    "You have changed or deleted a task that pupils may have done. They keep their points, but it becomes a new step, "
    "with empty squares and no answers."
)


def _replaces_steps(written: WrittenLesson) -> bool:
    def keys(draft: Draft) -> set[str]:
        return {step_from(step).key for step in draft.steps if not problem_of(step)}

    return bool(written.published and keys(written.published) - keys(written.draft))


def _status(written: WrittenLesson) -> Text:
    if written.published is None:
        return msg("Draft: pupils do not see it yet")
    return msg("Published") if written.is_up_to_date else msg("Changed: pupils see the earlier version")


class LessonEditor:
    """The editor's screen. It follows the stored lessons, so a second tab shows the same. Close it when done."""

    def __init__(self, context: Context, library: TeacherLessons) -> None:
        self._context, self._library = context, library
        self.key: str | None = None  # the open lesson; None on the list
        self._index = 0
        self._step: StepEditor | None = None
        self._trial: Screen | None = None  # the step as a pupil sees it
        self._revision = next(
            context.revisions
        )  # it changes with the steps, so that a stale click does nothing
        self._seen: WrittenLesson | None = None
        library.changed.connect(self.redraw)

    def close(self) -> None:
        self._library.changed.disconnect(self.redraw)

    @property
    def _draft(self) -> Draft:
        return self._library.written[self.key or ""].draft

    def routes(self) -> Iterator[Route]:
        yield on(EditLesson, lambda request: self.open(request.key))
        yield on(DownloadLessons, self._download)
        if self.key is None:
            yield on(NewLesson, lambda _: self.open(self._library.add([Draft()])), at=self._revision)
            yield on(Upload, self._upload)
            return
        yield on(TryStep, self._try)
        if self._trial:
            yield from self._trial.routes()
            return
        at = self._revision
        yield field_route(self._all_fields, self._change)
        yield on(PublishLesson, lambda _: self._library.publish(self.key or ""))
        yield on(DeleteLesson, lambda _: self._library.delete(self.key or ""), at=at)
        yield on(EditStep, self._edit_step)
        yield on(AddStep, self._add_step, at=at)
        if self._step:
            yield on(MoveStep, self._move_step, at=at)
            yield on(DeleteStep, self._delete_step, at=at)
            yield from self._step.routes(at)

    def open(self, key: str | None) -> None:
        self.key, self._index, self._step, self._trial = key, 0, None, None
        self.redraw()

    def _upload(self, request: Upload) -> None:
        drafts = read_drafts(uploaded_bytes(request.data, MAX_BYTES))
        first = self._library.add(drafts)
        self.open(first if len(drafts) == 1 else None)

    def _download(self, _: DownloadLessons) -> Answer:
        """Offers the open lesson, or from the list all of them in one file."""
        drafts = [self._draft] if self.key else [written.draft for written in self._library.written.values()]
        name = link_name(drafts[0].title) if self.key else ""
        return Answer(
            download={"name": f"{name or 'lessons'}.txt", "type": "text/plain", "text": write_drafts(drafts)}
        )

    def _save(self, draft: Draft) -> None:
        try:
            self._library.save(self.key or "", draft)
        except HatredError:
            self.redraw()  # the page goes back to what is stored
            raise

    def _save_steps(self, steps: list[dict[str, str]], index: int) -> None:
        """Stores the steps, and opens the one at this index."""
        self._save(replace(self._draft, steps=steps))
        self._index, self._step = index, None
        self.redraw()

    def _change(self, name: str, value: Value) -> None:
        if name == "title":
            self._save(replace(self._draft, title=checked_field(str(value))[:_MAX_TITLE_LENGTH]))
        elif self._step:
            self._step.change(name, value)

    def _write_field(self, name: str, value: str) -> None:
        steps = list(self._draft.steps)
        steps[self._index] = steps[self._index] | {name: value}
        self._save(replace(self._draft, steps=steps))

    def _edit_step(self, request: EditStep) -> Answer:
        steps = self._draft.steps
        if not (0 <= request.index < len(steps) and request.tab in tabs_of(steps[request.index])):
            return Answer(refused=True)
        self._index = request.index
        self._step = StepEditor(self._context, request.tab, self._read_step, self._write_field)
        self.redraw()
        return Answer()

    def _read_step(self) -> dict[str, str]:
        return self._draft.steps[self._index]

    def _add_step(self, request: AddStep) -> None:
        steps = self._draft.steps
        if len(steps) >= MAX_STEPS:
            raise too_many_steps()
        rules = steps[-1].get("rules", "") if steps else ""
        self._save_steps([*steps, {"kind": request.kind, "rules": rules}], len(steps))

    def _move_step(self, request: MoveStep) -> None:
        steps = list(self._draft.steps)
        index = min(max(self._index + request.by, 0), len(steps) - 1)
        steps.insert(index, steps.pop(self._index))
        self._save_steps(steps, index)

    def _delete_step(self, _: DeleteStep) -> None:
        steps = self._draft.steps
        self._save_steps(steps[: self._index] + steps[self._index + 1 :], self._index)

    def _try(self, request: TryStep) -> None:
        self._trial = None
        if request.value and self._step:
            step = step_from(self._read_step())
            lesson = Lesson(self._draft.title, [step], name="trial")
            context = replace(
                self._context, storage=Storage(), show=self._show_trial
            )  # so that it earns no mark
            self._trial = screen_of(step)(context, lesson, 0, _STOP_TRYING, None)
        self.redraw()

    def _show_trial(self, state: dict[str, object]) -> None:
        self._context.show({**state, "restore": [*self._restore(), TryStep(True)]})

    def _follow_library(self) -> None:
        """Keeps the open lesson and step valid, since another tab may have changed or deleted them."""
        written = self._library.written.get(self.key or "")
        if written is not self._seen:
            self._seen, self._revision = written, next(self._context.revisions)
        if written is None:
            self.key, self._trial = None, None
        steps = written.draft.steps if written else []
        self._index = max(0, min(self._index, len(steps) - 1))
        if not steps:
            self._step = None
        elif self._step and self._step.tab in tabs_of(steps[self._index]):
            self._step.follow_step()
        else:
            self._step = StepEditor(self._context, "words", self._read_step, self._write_field)

    def redraw(self) -> None:
        self._follow_library()
        if self._trial:
            self._trial.redraw()
        else:
            self._context.show(self._editor_state() if self.key else self._list_state())

    def _list_state(self) -> LessonListState:
        library = self._library
        buttons = [
            Button(request=NewLesson(), label=msg("New lesson"), icon="add", primary=True),
            Button(
                request=Upload(""),
                label=msg("Open a lesson file"),
                icon="open",
                file={"maxBytes": MAX_BYTES, "tooLarge": TOO_LARGE},
            ),
        ]
        if library.written:
            buttons.append(Button(request=DownloadLessons(), label=msg("Download all"), icon="download"))
        damaged = plural(
            "{n} stored lesson is damaged, and has been left as it is.",
            "{n} stored lessons are damaged, and have been left as they are.",
            library.damaged,
        )
        return LessonListState(
            kind="lesson-list",
            revision=self._revision,
            title=msg("My lessons"),
            text=msg(
                "A lesson is a few steps to play and questions to answer. "
                "Once you publish it, pupils find it on the map of lessons, and you can assign it."
            ),
            problem=damaged if library.damaged else None,
            rows=[
                {
                    "request": EditLesson(key),
                    "title": written.draft.title.strip() or msg("Untitled"),
                    "detail": one_after_another(
                        [plural("{n} step", "{n} steps", len(written.draft.steps)), _status(written)], " · "
                    ),
                }
                for key, written in library.written.items()
            ],
            buttons=buttons,
            restore=[],
        )

    def _title_form(self) -> Form:
        title = FormField(name="title", kind="text", label=msg("The lesson’s title"), value=self._draft.title)
        return form_of([[title]], [], None, None)

    def _all_fields(self) -> Form:
        groups = self._step.form()["groups"] if self._step else []
        return form_of([*self._title_form()["groups"], *groups], [], None, None)

    def _restore(self) -> list[Request]:
        return [EditLesson(self.key), *([EditStep(self._index, self._step.tab)] if self._step else [])]

    def _editor_state(self) -> EditorState:
        written = self._library.written[self.key or ""]
        return EditorState(
            kind="lesson-editor",
            revision=self._revision,
            back={"request": EditLesson(None), "label": msg("My lessons"), "icon": "back"},
            titleForm=self._title_form(),
            status=_status(written),
            buttons=[
                {
                    "request": PublishLesson(),
                    "label": msg("Publish"),
                    "primary": True,
                    "disabled": written.is_up_to_date,
                    "confirm": _REPLACES_STEPS if _replaces_steps(written) else None,
                }
            ],
            menu=_LESSON_MENU,
            stepsLabel=msg("Steps"),
            steps=[self._tile(index, step) for index, step in enumerate(written.draft.steps)],
            add=[
                {"request": AddStep("step"), "label": msg("Add a step to play"), "icon": "add"},
                {"request": AddStep("question"), "label": msg("Add a question"), "icon": "add"},
            ],
            step=self._panel(self._step) if self._step else None,
            empty=msg("Begin with a step that pupils play on the table, or with a question."),
            restore=self._restore(),
        )

    def _tile(self, index: int, step: dict[str, str]) -> StepTile:
        is_finished = not problem_of(step)
        label = msg("Step {number}", number=index + 1)
        return {
            "request": EditStep(index, "words"),
            "label": label if is_finished else msg("{step}, not finished", step=label),
            "current": index == self._index,
            "finished": is_finished,
        }

    def _panel(self, editor: StepEditor) -> StepPanel:
        step, index = self._read_step(), self._index
        tabs, problem, form = tabs_of(step), problem_of(step), editor.form()
        buttons = editor.buttons()
        if problem is None:
            buttons.append({"request": TryStep(True), "label": msg("Try it as a pupil"), "icon": "play"})
        elif step["kind"] == "step" and editor.tab != tabs[-1]:
            following = tabs[tabs.index(editor.tab) + 1]
            label = msg("Next: {tab}", tab=TAB_TITLES[following])
            buttons.append({"request": EditStep(index, following), "label": label})
        return {
            "title": msg("Step {number}", number=index + 1),
            "tabs": [
                {"request": EditStep(index, tab), "label": TAB_TITLES[tab], "current": tab == editor.tab}
                for tab in tabs
            ],
            "text": editor.text(),
            "form": form,
            "lacks": None if form["problem"] else problem,
            "buttons": buttons,
            "menu": self._step_menu(),
            "felt": editor.felt(),
        }

    def _step_menu(self) -> Menu:
        is_first, is_last = self._index == 0, self._index == len(self._draft.steps) - 1
        buttons: list[Button] = [
            {"request": MoveStep(-1), "label": msg("Move it earlier"), "icon": "back", "disabled": is_first},
            {"request": MoveStep(1), "label": msg("Move it later"), "icon": "forward", "disabled": is_last},
            {
                "request": DeleteStep(),
                "label": msg("Delete the step"),
                "icon": "delete",
                "danger": True,
                "confirm": msg("Its words, cards and solution will be deleted."),
            },
        ]
        return Menu(label=msg("This step"), buttons=buttons, settings=[])

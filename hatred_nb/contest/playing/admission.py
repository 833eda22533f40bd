"""From what a student has handed in to an entrant, or to the reason why there is none."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from hatred_nb.contest.entrants import Entrant
from hatred_nb.contest.faults import Fault
from hatred_nb.contest.handins.handin import Handin
from hatred_nb.contest.handins.layouts import without_copy_number
from hatred_nb.contest.loading.bot_file import LIKELY, NO_BOT, POSSIBLE, BotFile
from hatred_nb.contest.loading.choosing import Choice, Question
from hatred_nb.contest.loading.recipes import Recipe, Trouble
from hatred_nb.contest.playing.clocks import LOADING
from hatred_nb.contest.playing.watched import Ground, Stopped, watched
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import HatredError, each_of, msg, quoted
from hatred_nb.usercode.reading import is_code, stem_of

MOST_STUCK = 3  # statements that may hang or crash before the file is given up


def drafts_of(handin: Handin) -> list[Entrant]:
    """One for each of the files that look most like the bot's. This reads them, and runs nothing."""
    library = handin.library
    drafts, unread = [], []
    for name in (name for name in library.code if name in handin.own):
        program = library.program(name)
        if isinstance(program, HatredError):
            unread.append(Entrant(handin.name, handin=handin, entry=name, refusal=Fault(program)))
        else:
            file = BotFile(program, library.modules)
            drafts.append(Entrant(handin.name, b"", handin, name, file, library.helpers_of(name)))
    best = max(map(_promise, drafts), default=NO_BOT)
    if unread and best <= POSSIBLE:
        return unread[:1]
    if not drafts:
        return [Entrant(handin.name, handin=handin, refusal=_no_code(handin))]
    chosen = _foremost([draft for draft in drafts if _promise(draft) == best])
    rivals = {
        draft.entry for draft in drafts if draft.entry and (draft in chosen or _promise(draft) >= LIKELY)
    }
    return [replace(draft, rivals=rivals) for draft in chosen]


def is_only_a_helper(entrant: Entrant) -> bool:
    """In a flat folder: another file imports it, and it has no bot. Until it is admitted, that is judged by its text."""
    has_no_bot = _promise(entrant) == NO_BOT or bool(entrant.refusal and entrant.refusal.is_absence)
    return bool(entrant.handin and entrant.handin.is_imported) and has_no_bot


def _promise(draft: Entrant) -> int:
    return draft.file.promise if draft.file else NO_BOT


def _no_code(handin: Handin) -> Fault:
    for name, file in handin.own.items():
        if file.refusal and (is_code(name.name) or name.suffix.lower() == ".zip") and name.name[0] != ".":
            return Fault(
                msg(
                    "The file {name} failed to load. {cause}", name=quoted(name.name, 100), cause=file.refusal
                )
            )
    return Fault(msg("No Python file or notebook was handed in."), is_absence=True)


def _foremost(drafts: list[Entrant]) -> list[Entrant]:
    """A file that builds on another comes before it, unless several do no more than import its bot."""
    drafts = [
        draft for draft in drafts if not str(draft.entry and draft.entry.name).startswith("test_")
    ] or drafts
    helpers = {name for draft in drafts for name in draft.helpers}
    users = _without_doubles([draft for draft in drafts if draft.entry not in helpers] or drafts)
    authors = [draft for draft in drafts if draft.file and not draft.file.imports_the_bot]
    return (
        users
        if len(users) == 1
        else _without_doubles([each for each in users if each in authors] or authors or users)
    )


def _without_doubles(drafts: list[Entrant]) -> list[Entrant]:
    """A script comes before the notebook of the same name, and a file called ``bot`` before all others."""

    def stem(draft: Entrant) -> PurePosixPath:
        return (entry := draft.entry or PurePosixPath()).parent / stem_of(entry.name)

    def is_script(draft: Entrant) -> bool:
        return bool(draft.entry and draft.entry.suffix.lower() == ".py")

    drafts = list({stem(draft): draft for draft in sorted(drafts, key=is_script)}.values())
    called_bot = [draft for draft in drafts if without_copy_number(stem(draft)).name.lower() == "bot"]
    return called_bot or drafts


def admitted(drafts: Sequence[Entrant], rules: Rules, ground: Ground) -> Entrant:
    """Load each draft in a process of its own, to learn which of them has a bot."""
    surveyed = [
        _surveyed(draft, len(drafts) == 1, rules, ground) if draft.file else draft for draft in drafts
    ]
    with_bots = [each for each in surveyed if not (each.refusal and each.refusal.is_absence)]
    if len(with_bots) == 1 or len(surveyed) == 1:
        return (with_bots or surveyed)[0]
    names = each_of(quoted(each.entry, 100) for each in with_bots or surveyed)
    if with_bots:
        fault = Fault(
            msg(
                "It is not clear which file to enter: {names} each hold a bot. Hand in only one, or call it bot.py or bot.ipynb.",
                names=names,
            )
        )
    else:
        fault = Fault(msg("There is no bot in {name}. Define bot(view, rng).", name=names), is_absence=True)
    return Entrant(drafts[0].name, handin=drafts[0].handin, rivals=drafts[0].rivals, refusal=fault)


def _surveyed(draft: Entrant, is_alone: bool, rules: Rules, ground: Ground) -> Entrant:
    assert draft.file and draft.handin
    is_only_code = draft.handin.is_flat or len(draft.handin.library.code) == 1
    is_trusted = (
        is_alone and is_only_code and not draft.handin.is_imported and not draft.file.program.is_notebook
    )
    stuck: dict[int, Trouble] = {}
    for recipe, question in draft.file.inquiries(is_trusted):
        answer = _inquire(draft, recipe, question, stuck, rules, ground)
        if isinstance(answer, Fault):
            return replace(draft, refusal=answer)
        choice, failures = answer
        if choice.name or choice.others:
            break
    if choice.name:
        recipe = draft.file.recipe(choice.name, recipe.as_main)
    remarks = draft.file.remarks(recipe, failures | stuck)
    if fault := draft.file.fault(choice, remarks):
        return replace(draft, remarks=[each for each in remarks if each.is_failure], refusal=fault)
    return replace(draft, source=_without(recipe, stuck), others=choice.others, remarks=remarks)


def _inquire(
    draft: Entrant,
    recipe: Recipe,
    question: Question,
    stuck: dict[int, Trouble],
    rules: Rules,
    ground: Ground,
) -> tuple[Choice, dict[int, Trouble]] | Fault:
    """A statement that has to be stopped is added to ``stuck``, and the file is loaded again without it."""
    if not recipe.statements:
        return Choice(""), {}
    while True:
        with watched([replace(draft, source=_without(recipe, stuck))], ground) as process:
            try:
                answer: tuple[Choice, dict[int, Trouble]] = process.ask(
                    LOADING, "survey", process.orders[0], question, rules
                )
                process.check()
            except Stopped as stopped:
                trouble = Trouble(stopped.reason, stopped.frames)
                if stopped.statement < 0 or len(stuck) == MOST_STUCK:
                    return draft.fault_of(trouble)
                stuck[stopped.statement] = trouble
            else:
                return answer


def _without(recipe: Recipe, stuck: dict[int, Trouble]) -> Recipe:
    return recipe._replace(
        statements={number: code for number, code in recipe.statements.items() if number not in stuck}
    )

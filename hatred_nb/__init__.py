"""Hatred and Malice: learn it, play it, study it. Whatever is not in ``__all__`` is private."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from hatred_nb.bots import bot
from hatred_nb.engine.arrange import position
from hatred_nb.engine.cards import Card
from hatred_nb.engine.errors import IllegalMove, RecordError, RulesError
from hatred_nb.engine.game import Game
from hatred_nb.engine.moves import Move
from hatred_nb.engine.records.files import load
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import set_language

if TYPE_CHECKING:
    from hatred_nb import rl
    from hatred_nb.bots.checking import check_bot
    from hatred_nb.coach.hints import hint
    from hatred_nb.coach.reviews import review
    from hatred_nb.grading.contest.checking import check_entry
    from hatred_nb.grading.contest.tournaments import tournament
    from hatred_nb.lessons import goals
    from hatred_nb.lessons.exercises import exercise
    from hatred_nb.lessons.exercises.checking import Exercise
    from hatred_nb.lessons.lesson import Lesson, Step
    from hatred_nb.lessons.questions import Question
    from hatred_nb.stats import plot
    from hatred_nb.stats.comparison import compare
    from hatred_nb.stats.simulation import match, simulate
    from hatred_nb.widgets.cards import Cards
    from hatred_nb.widgets.explore import Explore
    from hatred_nb.widgets.forms import RulesForm
    from hatred_nb.widgets.learn import learn
    from hatred_nb.widgets.replay import Replay
    from hatred_nb.widgets.table import Table

__version__ = "1.0.0"

__all__ = [
    "Card",
    "Cards",
    "Exercise",
    "Explore",
    "Game",
    "IllegalMove",
    "Lesson",
    "Move",
    "Question",
    "RecordError",
    "Replay",
    "Rules",
    "RulesError",
    "RulesForm",
    "Step",
    "Table",
    "View",
    "bot",
    "check_bot",
    "check_entry",
    "compare",
    "exercise",
    "goals",
    "hint",
    "learn",
    "load",
    "match",
    "plot",
    "position",
    "review",
    "rl",
    "set_language",
    "simulate",
    "tournament",
]

# Names that need a heavy library are imported when they are first used.
_LAZY = {
    "check_bot": "bots.checking",
    "check_entry": "grading.contest.checking",
    "hint": "coach.hints",
    "review": "coach.reviews",
    "compare": "stats.comparison",
    "match": "stats.simulation",
    "simulate": "stats.simulation",
    "tournament": "grading.contest.tournaments",
    "Explore": "widgets.explore",
    "exercise": "lessons.exercises",
    "Exercise": "lessons.exercises.checking",
    "Cards": "widgets.cards",
    "RulesForm": "widgets.forms",
    "Table": "widgets.table",
    "Replay": "widgets.replay",
    "learn": "widgets.learn",
    "Lesson": "lessons.lesson",
    "Step": "lessons.lesson",
    "Question": "lessons.questions",
}
_LAZY_MODULES = {"goals": "lessons.goals", "plot": "stats.plot", "rl": "rl"}

if "pyodide_kernel" in sys.modules:  # JupyterLite's kernel
    import_module(f"{__name__}.static.lite_kernel").prepare()
    _LAZY |= dict.fromkeys(["check_entry", "tournament"], "static.lite_kernel")


def __getattr__(name: str) -> Any:
    if name in _LAZY_MODULES:
        return import_module(f"{__name__}.{_LAZY_MODULES[name]}")
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

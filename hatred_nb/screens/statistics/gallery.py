"""Statistics for a site that cannot simulate: the presets' plots, drawn beforehand."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hatred_nb.engine.rules import PRESETS, Rules, parent_preset, preset_name
from hatred_nb.i18n import Message, msg, one_after_another
from hatred_nb.i18n.numerals import games_count
from hatred_nb.screens.context import Context
from hatred_nb.screens.elements import Value
from hatred_nb.screens.forms.fields import Form, choice, field_route, form_of
from hatred_nb.screens.forms.rules import PRESET_TITLES, rules_in_words
from hatred_nb.screens.routes import Route
from hatred_nb.screens.statistics.experiment import Experiment
from hatred_nb.screens.statistics.screen import BY_CARD, StatisticsState, starter_field

EXPERIMENTS = [Experiment(Rules.preset(name), starter=starter) for name in PRESETS for starter in (None, 0)]


class Exhibit(NamedTuple):
    """An experiment's results, in one language."""

    games: int
    answer: str
    pictures: list[str]


class Gallery(NamedTuple):
    """``exhibit`` is given one of the EXPERIMENTS and a language. ``live_url`` is a site that can simulate."""

    exhibit: Callable[[Experiment, str], Exhibit]
    live_url: str | None


class GalleryScreen:
    """A link to any other experiment shows the nearest one that there is, and says so."""

    def __init__(self, context: Context, experiment: Experiment, gallery: Gallery) -> None:
        self._context, self._gallery = context, gallery
        self._preset = preset_name(experiment.rules) or parent_preset(experiment.rules)
        self._starter = None if experiment.starter is None else 0
        self._asked = experiment  # by the link, until a choice is made

    @property
    def experiment(self) -> Experiment:
        return Experiment(Rules.preset(self._preset), starter=self._starter)

    def routes(self) -> Iterator[Route]:
        yield field_route(self._form, self._change)

    def _change(self, name: str, value: Value) -> None:
        if name == "preset":
            self._preset = str(value)
        else:
            self._starter = None if value == BY_CARD else 0
        self._asked = self.experiment
        self.redraw()

    def _form(self) -> Form:
        presets = [(name, msg(PRESET_TITLES[name])) for name in PRESETS]
        fields = [choice("preset", msg("Rules"), self._preset, presets), starter_field(self._starter)]
        for field in fields:
            field["wide"] = True
        return form_of([fields], [], None, self._problem())

    def _problem(self) -> Message | None:
        shown = self.experiment
        if self._asked.rules != shown.rules:
            return msg(
                "This site has no games under the link’s rules ({asked}). The figures below are for other rules: {shown}.",
                asked=rules_in_words(self._asked.rules),
                shown=rules_in_words(shown.rules),
            )
        if self._asked != shown:
            return msg(
                "This site does not have the games that the link asks for. The figures below are for other games."
            )
        return None

    def redraw(self) -> None:
        exhibit = self._gallery.exhibit(self.experiment, self._context.settings.lang)
        url = self._gallery.live_url
        introduction = [
            msg(
                "Greedy bots played these games beforehand. Does starting matter? "
                "A 95% interval misses the true figure in about one run of twenty."
            )
        ]
        if not url:
            introduction.append(
                msg(
                    "For other rules and fresh deals, use the live page, which the command “hatred play” starts."
                )
            )
        self._context.show(
            StatisticsState(
                kind="statistics",
                title=msg("Statistics"),
                introduction=one_after_another(introduction),
                link=(url, msg("Try other rules and fresh deals on the live page.")) if url else None,
                form=self._form(),
                news=msg("{games}, seed {seed}", games=games_count(exhibit.games), seed=self.experiment.seed),
                answer=exhibit.answer,
                pictures=exhibit.pictures,
                stale=False,
                restore=[],
            )
        )

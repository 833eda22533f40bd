"""The spread of a class's answers to a question, and the simulation that checks the guesses of ``guess-first``."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import count, pairwise
from math import floor, inf
from statistics import median
from typing import NamedTuple

from hatred_nb.i18n import msg
from hatred_nb.i18n.numerals import Numeral, games_count
from hatred_nb.jobs import Job, Notice, Steps
from hatred_nb.lessons.courses import words_of
from hatred_nb.lessons.courses.guesses import STARTER_WINS, TURNS, WHO_WINS
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.lessons.questions import Question, is_right, numeral
from hatred_nb.online.classes import Classroom
from hatred_nb.screens.classroom.state import Spread, SpreadBar
from hatred_nb.screens.learn.question import answer_words
from hatred_nb.screens.statistics import SHARED_GAMES, Experiment, play

SIMULATED = (WHO_WINS, STARTER_WINS, TURNS)
_MAX_BARS = 8  # with more different numbers than this, they are counted in ranges


class Interval(NamedTuple):
    value: float
    low: float
    high: float


class Simulation(NamedTuple):
    games: int
    starter_wins: Interval  # in per cent
    turns: Interval


def _simulate(on_compile: Notice) -> Steps[Simulation]:
    yield 0.0
    results = play(Experiment(games=SHARED_GAMES[-1]), True, on_compile)
    wins, turns = results.estimate("starter_wins"), results.estimate("turns")
    return Simulation(
        len(results),
        Interval(*(100 * float(each) for each in (wins.value, *wins.interval))),
        Interval(*map(float, (turns.value, *turns.interval))),
    )


# It plays the games that pupils get in Statistics when they choose the largest number.
SIMULATION_JOB = Job(_simulate, "guesses", "long")


def answers_to(classroom: Classroom, question: Question) -> list[str]:
    answers = (pupil.marks.first_answer(question) for pupil in classroom.pupils.values())
    return [answer for answer in answers if answer is not None]


def spread_of(
    lesson: Lesson,
    question: Question,
    answers: Sequence[str],
    shows_answer: bool,
    simulation: Simulation | None,
) -> Spread:
    """Returns the spread. With ``shows_answer`` it has the right answer, or the simulation's once that is known."""
    spread = Spread(question=words_of(lesson, question.say), bars=[], figures=[], note=None)
    answer = question.answer if shows_answer else None
    if answers and not question.choices:
        spread["figures"].append(
            (msg("The class’s median"), numeral(f"{median(map(Decimal, answers)).normalize():f}"))
        )
    if answer is not None:
        spread["figures"].append((msg("The right answer"), answer_words(lesson, question, answer)))
    if shows_answer and simulation and question in SIMULATED:
        answer = _add_simulation(spread, question, simulation)
    counts = Counter(answers)
    if question.choices:
        spread["bars"] = [
            SpreadBar(label=words_of(lesson, choice), count=counts[choice], isAnswer=choice == answer)
            for choice in question.choices
        ]
    elif len(counts) > _MAX_BARS:
        spread["bars"] = _ranges(sorted(map(Decimal, answers)), None if answer is None else Decimal(answer))
    else:
        right = {each for each in counts if answer and question.answer and is_right(question, each)} | {
            answer
        }
        spread["bars"] = [
            SpreadBar(label=numeral(each), count=counts[each], isAnswer=each in right)
            for each in sorted(filter(None, counts.keys() | right), key=Decimal)
        ]
    return spread


def _add_simulation(spread: Spread, question: Question, simulation: Simulation) -> str:
    """Adds the simulation's figure, and returns the answer that agrees with it."""
    value, low, high = simulation.turns if question is TURNS else simulation.starter_wins
    label = (
        msg("In the simulation, turns on average")
        if question is TURNS
        else msg("In the simulation, the starter’s wins of 100")
    )
    spread["figures"].append((label, Numeral(value, 1)))
    spread["note"] = msg(
        "{games} between greedy bots. The 95% interval is from {low} to {high}.",
        games=games_count(simulation.games),
        low=Numeral(low, 1),
        high=Numeral(high, 1),
    )
    if question is WHO_WINS:
        return question.choices[0 if low > 50 else 1 if high < 50 else 2]
    return f"{Decimal(f'{value:.1f}').normalize():f}"


def _ranges(values: Sequence[Decimal], answer: Decimal | None) -> list[SpreadBar]:
    """Counts sorted numbers in ranges of a round width. A tenth at each end may lie outside, so a wild guess costs no detail."""
    margin = len(values) // 10
    first, last = values[margin], values[-1 - margin]
    finest = min(int(value.as_tuple().exponent) for value in values)
    widths = (Decimal(digit).scaleb(power) for power in count(finest) for digit in (1, 2, 5))
    width = next(each for each in widths if floor(last / each) - floor(first / each) < _MAX_BARS - 1)
    edges = [width * number for number in range(floor(first / width), floor(last / width) + 2)]
    shown = [numeral(f"{edge.normalize():f}") for edge in edges]
    labels = [
        msg("under {number}", number=shown[0]),
        *(msg("{low} to under {high}", low=low, high=high) for low, high in pairwise(shown)),
        msg("{number} or more", number=shown[-1]),
    ]
    counts = Counter(bisect_right(edges, value) for value in values)
    right = inf if answer is None else bisect_right(edges, answer)
    return [
        SpreadBar(label=label, count=counts[index], isAnswer=index == right)
        for index, label in enumerate(labels)
        if counts[index] or index == right or 0 < index < len(edges)
    ]

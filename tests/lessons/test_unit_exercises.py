"""What the exercises of the course's notebooks say about the usual mistakes, and to a hurried student."""

import random
import re
from math import sqrt
from statistics import mean, pstdev, stdev

import pytest

import hatred_nb as hn

DECK, TURNS = list(range(1, 14)) * 8, [101, 99, 120]


def around(values, margin):
    return mean(values) - margin, mean(values) + margin


def own_hand(view, rank, rng):
    return float(any(card.rank == rank for card in view.sample(rng).view(view.seat).hand))


def tidy(view, rng):
    first = view.legal_moves[0]
    sides = view.side_piles[view.seat]
    discards = [move for move in view.legal_moves if move.kind == "discard"]
    return min(discards, key=lambda move: len(sides[move.to - 1])) if first.kind == "discard" else first


def plays_or_discards(view, rng):
    return tidy(view, rng) if view.legal_moves[0].kind != "end" else view.legal_moves[0].to - 1


def kings_held(view, rank, rng):
    return mean(sum(card.rank == rank for card in view.sample(rng).view(1).hand) for _ in range(300))


def fair_unless_tied(tops, rng):
    return rng.choice([0, 1]) if tops[0] != tops[1] else None


def own_top(view, rng):
    top = view.pile_tops[view.seat]
    return next(
        (move for move in view.legal_moves if not top or move.rank != top.rank - 1), view.legal_moves[0]
    )


ANSWERS = [
    *(("ace-chance", rounded, "too few digits") for rounded in (0.34, 0.33, 0.3)),
    *(("ace-chance", percentage, "percentage") for percentage in (33.5, 33.54, 34, 66.5)),
    ("ace-chance", "33.5%", "no quotes"),
    ("ace-chance", (0, 335), "no comma"),
    ("ace-chance", [0.335], "one number, and not [0.335]"),
    ("ace-chance", 0.66, "opposite"),
    ("ace-chance", 0.077, "one card"),
    ("ace-chance", 0.2889, "exactly one"),
    ("ace-chance", 0.35, "0.35 is not the answer"),
    ("ace-chance", 5, "5 is not the answer"),
    ("next-ace", 0.05, "too few digits"),
    ("next-ace", 5.3, "percentage"),
    ("next-ace", 6 / 94, "Count the aces again"),
    ("first-play", 0.452, "Correct"),
    ("first-play", 0.45, "too few digits"),
    ("first-play", 45.2, "percentage"),
    ("enough-games", (40, 0), "no comma"),
    ("quick-length", (47, 4), "no comma"),
    ("fooled", 33, "percentage"),
    ("one-each", 42, "percentage"),
    ("comeback", 12, "percentage"),
    (
        "ace-trial",
        lambda deck, rng: rng.sample(DECK, 5).count(1),
        "variable DECK, and never its own argument deck",
    ),
    ("ace-trial", lambda deck, rng: rng.sample(DECK, 5).count(1), "a deck that has none"),
    ("ace-trial", lambda deck, rng: [rng.randint(1, 13) for _ in range(5)].count(1), "a deck that has none"),
    ("ace-trial", lambda deck, rng: rng.sample(deck, 5).count("A"), "gave 0 every time"),
    ("ace-trial", lambda deck, rng: random.Random(1).sample(deck, 5).count(1), "every time"),
    ("repeat", lambda trial, times: [trial for _ in range(times)], "Call it"),
    ("interval", lambda values: around(TURNS, 1.96), "variable TURNS, and never its own argument values"),
    ("resample", lambda values, rng: mean(rng.choice(TURNS) for _ in range(3)), "variable TURNS"),
    (
        "by-deal",
        lambda first, second: [first[i] + second[i] + len(TURNS) for i in range(1)],
        "Not yet. <lambda>(",
    ),
    ("fair-starter", fair_unless_tied, "equal top cards"),
    ("chance-holds", kings_held, "the chance is about 0.65"),
    ("no-gifts", own_top, "the top of the opponent’s pile is"),
    ("one-card", lambda view, rng: view.legal_moves[0], "already played a card"),
    ("own-idea", plays_or_discards, "The legal moves were: end."),
    *((name, 0.165, "without calling it") for name in ("brier-score", "split-by-game", "top-fits")),
    ("brier-score", lambda chances, won: round(((chances - won) ** 2).mean(), 3), "Correct"),
    ("ace-chance", 0.335, "Correct"),
    ("ace-chance", 0.6647, "opposite"),
    ("ace-chance", 40 / 104, "twice"),
    ("ace-chance", 1 - (12 / 13) ** 5, "one fewer"),
    ("ace-trial", lambda deck, rng: rng.shuffle(deck) or deck[:5].count(1), "Correct"),
    ("ace-trial", lambda deck, rng: rng.choices(deck, k=5).count(1), "must leave the deck"),
    ("ace-trial", lambda deck, rng: random.sample(deck, 5).count(1), "Use rng"),
    ("ace-trial", lambda deck, rng: rng.sample(deck, 5), "number of aces"),
    ("ace-trial", lambda deck, rng: 1 in rng.sample(deck, 5), "wrong chances"),
    ("ace-trial", lambda deck, rng: [deck.pop() for _ in range(5)].count(1), "for good"),
    ("repeat", lambda trial, times: [trial()] * times, "inside the loop"),
    ("repeat", lambda trial, times: [trial() for _ in range(1, times)], "returned [1, 2, 3]"),
    ("next-ace", 0.0532, "Correct"),
    ("next-ace", 6 / 95, "under the two"),
    ("next-ace", 5 / 51, "all the unseen"),
    ("interval", lambda values: around(values, 1.96 * pstdev(values) / sqrt(len(values))), "Correct"),
    ("interval", lambda values: around(values, 1.96 * stdev(values)), "single game"),
    ("interval", lambda values: around(values, stdev(values) / sqrt(len(values))), "Take 1.96"),
    ("count-misses", lambda intervals, truth: sum(a < truth < b for a, b in intervals), "Count the others"),
    ("count-misses", lambda intervals, truth: sum(truth < a for a, b in intervals), "either side"),
    ("resample", lambda values, rng: mean(rng.choice(values) for _ in values), "Correct"),
    ("resample", lambda values, rng: mean(rng.sample(values, len(values))), "with replacement"),
    ("resample", lambda values, rng: mean(rng.choices(values, k=100)), "as many times"),
    ("resample", lambda values, rng: rng.choices(values, k=len(values)), "Return the mean"),
    ("by-deal", lambda first, second: first + second, "one for each deal"),
    ("fair-starter", lambda tops, rng: 0, "Correct"),
    ("fair-starter", lambda tops, rng: tops.index(min(tops)), "in 0% of the deals"),
    ("fair-starter", lambda tops, rng: rng.choice(tops), "0 or 1"),
    ("chance-holds", own_hand, "the chance is about 0"),
    ("fooled", 0.5, "ties"),
    ("cautious", lambda tally, margin: max(tally, key=tally.get), "use the margin"),
    ("one-each", 0.21, "both orders"),
    ("widest-gap", "skipbo", "name of a preset"),
    ("lucky-classic", hn.Rules(), 'style="classic"'),
    ("own-idea", lambda view, rng: None, "returned None"),
    ("own-idea", lambda view, rng: ..., "Not tried"),
    *(
        pytest.param(*case, marks=pytest.mark.slow)
        for case in [
            ("widest-gap", "classic", "more often still"),
            ("lucky-classic", hn.Rules(style="classic", centre_piles=3), "wins 92%"),
            ("own-idea", tidy, "Correct"),
            ("own-idea", hn.bot("greedy"), "won 50%"),
        ]
    ),
]


@pytest.mark.parametrize(("name", "answer", "words"), ANSWERS)
def test_feedback(name, answer, words):
    feedback = hn.exercise(name).check(answer)
    assert words in repr(feedback)
    hn.set_language("ru")
    assert re.search("[а-я]", repr(feedback)) and not re.search(r"\b(the|your|is)\b", repr(feedback))


def test_a_notebook_goes_on_with_the_readers_answer_if_it_is_right_and_else_with_the_solution(capsys):
    def mine(trial, times):
        return [trial() for _ in range(times)]

    assert hn.exercise("repeat").or_solution(mine) is mine
    assert capsys.readouterr().out == ""
    assert hn.exercise("repeat").or_solution(lambda trial, times: [])(lambda: 7, 2) == [7, 7]
    assert "solution stands in" in capsys.readouterr().out
    with pytest.raises(ValueError, match="No solution"):
        hn.exercise("own-idea").or_solution(...)

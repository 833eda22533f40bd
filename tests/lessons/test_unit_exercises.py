"""What the exercises of the course's notebooks say about the usual mistakes."""

import random
from math import sqrt
from statistics import mean, pstdev, stdev

import pytest

import hatred_nb as hn


def around(values, margin):
    return mean(values) - margin, mean(values) + margin


def own_hand(view, rank, rng):
    return float(any(card.rank == rank for card in view.sample(rng).view(view.seat).hand))


def tidy(view, rng):
    first = view.legal_moves[0]
    sides = view.side_piles[view.seat]
    discards = [move for move in view.legal_moves if move.kind == "discard"]
    return min(discards, key=lambda move: len(sides[move.to - 1])) if first.kind == "discard" else first


ANSWERS = [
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
    assert words in repr(hn.exercise(name).check(answer))


def test_a_notebook_goes_on_with_the_readers_answer_if_it_is_right_and_else_with_the_solution(capsys):
    def mine(trial, times):
        return [trial() for _ in range(times)]

    assert hn.exercise("repeat").or_solution(mine) is mine
    assert capsys.readouterr().out == ""
    assert hn.exercise("repeat").or_solution(lambda trial, times: [])(lambda: 7, 2) == [7, 7]
    assert "solution stands in" in capsys.readouterr().out
    with pytest.raises(ValueError, match="No solution"):
        hn.exercise("own-idea").or_solution(...)

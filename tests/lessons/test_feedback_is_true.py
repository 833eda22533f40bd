"""Whatever a lesson says of a try is true of that try. Each sentence has a check here, made on the engine."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from hatred_nb.engine.choices import distinct_moves
from hatred_nb.engine.game import moments
from hatred_nb.engine.naming import card_name
from hatred_nb.i18n import say
from hatred_nb.lessons.coaching import remark
from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.lessons.lesson import judge_of
from tests.coach.sentences import check_sentence
from tests.lessons.test_courses import STEPS

RANKS = dict(
    zip(
        [
            "joker",
            "ace",
            "two",
            "three",
            "four",
            "five",
            "six",
            "seven",
            "eight",
            "nine",
            "ten",
            "jack",
            "queen",
            "king",
        ],
        range(14),
        strict=True,
    )
)
FIRST_GAME = OUR_LESSONS["first-game"].steps[0]


class Try:
    """A failed try. ``move`` is the learner's last choice, made between ``before`` and ``after``."""

    def __init__(self, game, first):
        past = moments(game)[first:]
        chosen = [
            pair for pair in pairwise(past) if pair[0].position.seat == 0 and len(pair[0].legal_moves) > 1
        ]
        before, after = chosen[-1]
        self.game, self.move, self.legal = game, after.move, before.legal_moves
        self.before, self.after, self.end = before.position, after.position, past[-1].position
        self.event = after.events[0]
        events = [event for moment in past[1:] for event in moment.events]
        self.plays = [event for event in events if event.kind == "played" and event.seat == 0]
        self.replies = [event for event in events if event.kind == "played" and event.seat != 0]
        self.discards = [event.card.rank for event in events if event.kind == "discarded" and event.seat == 0]
        self.hand = [card.rank for card in self.end.hands[0]]

    def could_play(self, name):
        at = self.before
        return any(
            say(card_name(card, at.rules), form="acc") == name
            for move in self.legal
            if move.kind == "play"
            for card in (
                at.own_sides[move.side - 1][-1:]
                if move.side
                else at.pile[:1]
                if move.source == "pile"
                else at.hand
            )
            if move.rank in (None, card.rank)
        )

    def misplayed(self, rank, wanted):
        """Whether the move put a card of this rank in the centre as none of the wanted ranks."""
        return self.move.kind == "play" and self.event.card.rank == rank and self.event.rank not in wanted

    def strands(self):
        held = [card.rank for card in self.after.hands[0] if card.rank < self.event.rank]
        return any(fits(self.before, rank) and not fits(self.after, rank) for rank in held)


def fits(at, rank):
    return any(rank in at.fitting_ranks(top) for top in at.centre_ranks)


def left_pile_top(rank):
    return lambda it: it.move == "take stock" and it.end.piles[0][0].rank == rank


CHECKS = {
    r"You ended your turn too soon: you could still have played (.+)\.": lambda it, name: (
        it.move.kind in ("end", "discard") and it.could_play(name)
    ),
    r"That leaves an? (\w+) unplayed\.": lambda it, name: RANKS[name] in it.hand,
    r"That way you do not get to put an? (\w+) in the centre\.": lambda it, name: (
        RANKS[name] not in [play.rank for play in it.plays]
    ),
    r"You were to keep an? (\w+) in your hand\.": lambda it, name: (
        RANKS[name] in (it.move.rank, *it.discards)
    ),
    r"You were to put a five on a side pile\.": lambda it: 5 not in it.discards,
    r"This time take from your pile\.|That was the stock, .*": lambda it: it.move == "take stock",
    r"The six is on top of your pile\. .*": left_pile_top(6),
    r"The seven is on top of your pile\. .*": left_pile_top(7),
    r"You took from the stock\. Play the nine again, .*": left_pile_top(5),
    r"A card from the stock is one more .*": lambda it: (
        it.move == "take stock" and it.after.cards_left[0] == it.before.cards_left[0] + 1
    ),
    r"You stopped, so your hand was refilled\. .*": lambda it: (
        it.move == "end" and len(it.hand) > len(it.before.hand)
    ),
    r"You need both jokers to bridge the gaps: .*": lambda it: (
        it.misplayed(0, (4, 6)) or (it.move.rank == 0 and it.event.to != 2)
    ),
    r"Play the joker first, as a rank below nine, .*": lambda it: (
        it.move.rank == 9 or it.misplayed(0, (7, 8))
    ),
    r"You have two pairs of neighbours\. .*": lambda it: (
        it.move.rank in (6, 11) and it.before.centre_ranks[it.move.to - 1] == 0
    ),
    r"Your opponent used the places that you left, .*": lambda it: (
        it.move == "end"
        and it.replies[0].rank in [move.rank for move in it.legal]
        and not fits(it.end, it.replies[0].rank)
    ),
    r"You hold no king and the stock is not empty, .*": lambda it: (
        13 not in it.hand and it.before.stock and len(it.plays) > 1
    ),
    r"With a king in your hand, or no stock left, .*": lambda it: 13 in it.hand and it.move == "end",
    r"That card took the last place for a lower one in your hand\.": Try.strands,
    r"The seven to play is the one on your pile, .*": lambda it: it.end.piles[0][0].rank == 7,
    r"Move the ten from the side pile first, .*": lambda it: (it.move.source, it.move.rank) == ("hand", 10),
    r"The eight needs a seven, so the king belongs on the six\.": lambda it: it.misplayed(13, [7]),
    r"The king has to be a four, .*": lambda it: it.misplayed(13, [4]),
    r"Build on the five, and keep the king for the rank that you lack\.": lambda it: it.misplayed(13, [8]),
    r"Finish the run on the nine\. You need the buried jack .*": lambda it: (
        it.misplayed(13, [12]) or (it.move.source, it.move.rank) == ("hand", 5)
    ),
    r"The wild card has to be an 11, .*": lambda it: it.misplayed(0, [11]),
    r"The smaller pile won\. Play your six while you can\.": lambda it: (
        it.game.winner == 1 and len(it.end.piles[1]) < len(it.end.piles[0]) and it.end.piles[0][0].rank == 6
    ),
    r"Only the pile counts, and that move left no place for its five\.": lambda it: (
        it.end.piles[0][0].rank == 5 and not fits(it.end, 5)
    ),
    r"The king has to be the eight, on top of your seven\.": lambda it: it.misplayed(13, [8]),
}


def to_next_choice(judge, game):
    """The moves that a table makes unasked."""
    while not (verdict := judge.verdict(game)) and (game.to_move or game.legal_moves == ("end",)):
        game.play(judge.opponent(game.view(game.to_move), None))
    return verdict


@cache
def first_choice(step):
    game = step.position
    to_next_choice(judge_of(step), game)
    return game.view(0)


def failures(judge, game):
    if verdict := to_next_choice(judge, game):
        if not verdict.solved:
            yield game, verdict.reason
        return
    for move in distinct_moves(game.view(0)):
        trial = game.copy()
        trial.play(move)
        yield from failures(judge, trial)


@pytest.mark.slow
def test_every_failing_line_of_every_step_is_told_the_truth():
    met = Counter()
    for step in (lesson.steps[index] for lesson, index in STEPS if not lesson.steps[index].coached):
        for game, reason in failures(judge_of(step), step.position):
            text = step.wrong or say(reason)
            ((pattern, found),) = [(x, found) for x in CHECKS if (found := re.fullmatch(x, text))] or [
                (text, None)
            ]
            assert CHECKS[pattern](Try(game, len(step.position.moves)), *found.groups()), (text, game.moves)
            met[pattern] += 1
            if "could still have played" not in text:  # which may name a card that the try turned up
                check_sentence(text, first_choice(step))  # the table is set back before the text is read
    assert met.keys() == CHECKS.keys() and met.total() > 1000


def single_slips():
    judge, game = judge_of(FIRST_GAME), FIRST_GAME.position
    while not to_next_choice(judge, game):
        model = judge.next_move(game)
        for move in distinct_moves(game.view(0), [model, *game.legal_moves])[1:]:
            slipped = game.copy()
            slipped.play(move)
            yield slipped
        game.play(model)


@pytest.mark.slow
def test_after_any_single_slip_the_first_games_hints_win_it():
    judge, slips = judge_of(FIRST_GAME), list(single_slips())
    for game in slips:
        while not to_next_choice(judge, game):
            game.play(judge.next_move(game))
    assert len(slips) >= 14 and [game.winner for game in slips] == [0] * len(slips)


def test_what_a_step_says_of_its_position_is_so():
    """A sentence that begins with "When" or "If" states a rule, and not a fact."""
    made = set()
    for step in (lesson.steps[index] for lesson, index in STEPS):
        for sentence in re.split(r"(?<=\.) ", step.say):
            if not re.match("When|If", sentence):
                made |= check_sentence(sentence, first_choice(step))
    assert len(made) >= 5


def can_win_now(game):
    def wins(move):
        trial = game.copy()
        trial.play(move)
        return trial.winner == 0 or can_win_now(trial)

    return any(wins(move) for move in game.legal_moves if move.kind == "play")


def test_the_first_games_remarks_are_true_however_it_is_played():
    said = set()
    for seed in range(30):
        game, rng = FIRST_GAME.position, Random(seed)
        while not game.over:
            if game.to_move == 0 and game.legal_moves != ("end",):
                said.add(text := say(remark(view := game.view(0))))
                check_sentence(text, view)
                if "end" in game.legal_moves:
                    assert ("you can win" in text) == can_win_now(game)
                if "Another card fits" in text:
                    stopped, went_on = game.copy(), game.copy()
                    stopped.play("end")
                    went_on.play(game.legal_moves[0])
                    went_on.play("end")
                    if "will refill" in text:
                        assert went_on.view(0).stock_size < view.stock_size
                    else:
                        assert went_on.view(0).cards_left[0] == stopped.view(0).cards_left[0] - 1
            game.play(game.legal_moves[0] if rng.random() < seed / 29 else rng.choice(game.legal_moves))
    assert len(said) == 9

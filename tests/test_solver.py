import random
import subprocess
import sys

import pytest

import hatred_nb as hn
from hatred_nb.solver import MAX_CARDS, Solver, Unsolvable, deduced
from tests.helpers import played, position_of, random_moves, ranks, texts


def small_endgame(rng):
    """A few cards under random options, perhaps in mid-turn. No pile hides a card."""
    rules = hn.Rules(
        decks=3,
        jokers=rng.choice([0, 8]),
        centre_piles=rng.randint(1, 3),
        any_start=rng.random() < 0.3,
        any_higher=rng.random() < 0.3,
    )
    names = ["A", "2", "10", "J", "Q", "Q", "K", "K", *["X"] * bool(rules.jokers)]

    def cards(least, most):
        return " ".join(rng.choices(names, k=rng.randint(least, most)))

    game = hn.position(
        rules,
        hand=cards(1, 3),
        other_hands=cards(1, 2),
        pile=cards(0, 1),
        other_piles=cards(0, 1),
        stock="",
        centre=rng.choices(["-", "A", "9", "10", "J", "Q"], k=rules.centre_piles),
        blocked=rng.random() < 0.15,
    )
    for _ in random_moves(game, rng.random(), rng.randint(0, 2)):
        pass
    return game


def exhaustive(game):
    """The winner and the last turn, with no memory and no pruning: the winner hurries, and the loser delays."""
    if game.over:
        return game.winner, game.turns
    mover, outcomes = game.to_move, []
    for move in game.legal_moves:
        game.play(move)
        outcomes.append(exhaustive(game))
        game.undo()
    wins = [outcome for outcome in outcomes if outcome[0] == mover]
    return min(wins) if wins else max(outcomes)


@pytest.mark.slow
def test_the_solver_agrees_with_exhaustive_search_under_random_options():
    rng, solver, mattered = random.Random(1), Solver(), 0  # one memory for all rules
    for _ in range(700):
        game = small_endgame(rng)
        # Exhaustive search cannot afford a joker that may be any of 13 ranks on each of several piles.
        if game.over or len(game.legal_moves) > 8:
            continue
        view = game.view(game.to_move)
        outcomes = {move: exhaustive(played(game.copy(), move)) for move in game.legal_moves}
        winning = tuple(move for move, (winner, _) in outcomes.items() if winner == view.seat)
        best = min(outcomes[move] for move in winning) if winning else max(outcomes.values())
        assert solver.winning_moves(view) == winning
        assert outcomes[solver.best_move(view)] == best
        assert solver.winner(game.view(0)) == solver.winner(game.view(1)) == best[0]
        mattered += 0 < len(winning) < len(outcomes)
    assert mattered > 25


@pytest.mark.slow
def test_what_is_deduced_in_real_games_is_true_even_under_the_top_of_a_pile():
    buried = 0
    for deal in range(60):
        game = hn.Game(hn.Rules.preset("quick", jokers=deal % 3, any_start=deal % 2 == 0), deal=deal)
        for _ in random_moves(game, deal):
            real = position_of(game)
            if real.stock:
                continue
            try:
                found = deduced(game.view(real.seat))
            except Unsolvable:
                assert max(map(len, real.piles)) > 1
                continue
            assert [ranks(hand) for hand in found.hands] == [ranks(hand) for hand in real.hands]
            assert [[card.rank for card in pile] for pile in found.piles] == [
                [card.rank for card in pile] for pile in real.piles
            ]
            buried += max(map(len, real.piles)) > 1
    assert buried > 10


def test_a_pass_tells_which_of_two_unseen_cards_lies_under_a_pile():
    game = hn.position(hand="5S 9S", pile="QS 6H", stock="", centre="4", other_hands="KH", other_piles="")
    played(game, "5 to 1", "end")
    with pytest.raises(Unsolvable, match="no telling"):
        deduced(game.view(0))
    game.play("end")  # so the other hand does not hold the six
    assert texts(deduced(game.view(0)).pile) == ["QS", "6H"]


def test_the_order_within_a_pile_is_not_known_unless_its_ranks_are_alike():
    def view(pile):
        return hn.position(hand="5S", pile=pile, stock="", other_hands="", other_piles="K").view(0)

    assert [card.rank for card in deduced(view("Q 7 7")).pile] == [12, 7, 7]
    with pytest.raises(Unsolvable, match="no telling"):
        deduced(view("Q 7 8"))


def _endgame(rules, hand, other, **cards):
    return hn.position(rules, hand=hand, other_hands=other, pile="", other_piles="", stock="", **cards)


LOW_CARDS = "A A A 2 2 2 3 3 4 4 5 6 7 8 9 10 J Q K"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("view", "cause"),
    [
        (hn.position(hand="5", pile="", stock="6 7", other_piles="").view(0), "stock still holds 2 cards"),
        (hn.Game(hn.Rules(players=3, pile_size=5), deal=1).view(0), "game for two"),
        (_endgame("hatred", "5", "6").view(None), "a player’s view"),
        (_endgame("hatred", "? " * MAX_CARDS, "6").view(0), "played: 41. The solver takes 40 at most"),
        (_endgame("easy", LOW_CARDS, LOW_CARDS, centre="5 7 9 Q").view(0), "too many lines"),
    ],
    ids=["stock", "players", "onlooker", "cards", "positions"],
)
def test_what_cannot_be_solved_is_refused_with_the_cause(view, cause):
    with pytest.raises(Unsolvable, match=cause):
        Solver().winner(view)


@pytest.mark.slow
def test_puzzles_load_no_numeric_library():
    script = """
import sys, hatred_nb as hn, hatred_nb.lessons.puzzles
from hatred_nb.solver import Solver
print(Solver().winner(hn.position(hand="A", pile="", stock="", other_piles="").view(0)), "numpy" in sys.modules)
hn.learn("puzzle-1")
print({"numba", "pandas"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "0",
        "False",
        "set()",
    ]

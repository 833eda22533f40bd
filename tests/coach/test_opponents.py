"""The chances allow for whoever sits opposite."""

from random import Random

import pytest

import hatred_nb as hn
from benchmarks.coach import forecasts
from hatred_nb.bots.search import Search
from hatred_nb.coach.decisions import players_for
from hatred_nb.coach.styles import real_chance
from tests.coach.games import SHORT_CLASSIC, play


def greedy(view, rng):
    """Somebody's own bot, whatever its name."""
    return view.legal_moves[0]


@pytest.mark.parametrize(
    ("opponent", "name"),
    [
        *((equal, "") for equal in (None, "human", "expert", greedy, ["human", "own_greedy"])),
        *((weaker, "greedy") for weaker in (" Greedy", hn.bot("greedy"), ("random", "greedy"))),
        (hn.bot("steady", budget=5), "steady"),
    ],
)
def test_a_person_or_an_unknown_bot_counts_as_an_equal(opponent, name):
    assert players_for(hn.Game(deal=1).view(0), opponent) == ("", name)


@pytest.mark.parametrize(
    ("opponent", "words"),
    [("gredy", "There is no bot “gredy”"), (3, "There is no bot “3”"), (["greedy"], "list 2")],
)
def test_a_wrong_opponent_is_explained(opponent, words):
    game = hn.Game(deal=7)
    with pytest.raises(ValueError, match=words):
        hn.hint(game.view(0), opponent=opponent)
    with pytest.raises(ValueError, match=words):
        hn.review(game, opponent=opponent)


@pytest.mark.parametrize("rules", ["quick", SHORT_CLASSIC], ids=["hatred", "classic"])
@pytest.mark.slow
def test_equals_start_even_and_each_weaker_bot_leaves_better_chances(rules):
    views = [(game := hn.Game(rules, deal=deal)).view(game.to_move) for deal in range(20)]
    starts = []
    for opponent in ("greedy", "steady", None):
        hints = [hn.hint(view, budget=300, opponent=opponent) for view in views]
        starts.append(sum(hint.chances[hint.move].chance for hint in hints) / len(hints))
    assert starts == sorted(set(starts), reverse=True)
    assert abs(starts[-1] - 0.5) < 0.06 and starts[0] > starts[-1] + 0.04


@pytest.mark.parametrize("rules", [hn.Rules.preset("quick"), SHORT_CLASSIC], ids=["hatred", "classic"])
@pytest.mark.parametrize("opponent", [None, "greedy"])
@pytest.mark.slow
def test_chances_are_calibrated(rules, opponent):
    """Of the positions given more than a half, and of those given less, about as many are won as was said."""
    groups = {True: [], False: []}
    for said, result in forecasts(rules, opponent, 50, 0):
        for view, raw in said[:1]:
            chance = real_chance(raw, view, players_for(view, opponent))
            groups[chance > 0.5].append((result - chance, chance * (1 - chance)))
    assert sum(map(len, groups.values())) > 20
    for gaps, variances in (zip(*group, strict=True) for group in groups.values() if group):
        assert abs(sum(gaps)) < 3 * sum(variances) ** 0.5


@pytest.mark.slow
def test_a_random_seat_wins_as_often_in_playouts_as_the_random_bot_does():
    rules = hn.Rules.preset("quick", players=3, pile_size=4)
    view = hn.Game(rules, deal=1, starter=0).view(0)
    search = Search(view, heavy=True, players=("greedy", "random", "random"))
    said = search.play_out(view.legal_moves[:1], 4000, Random(0))[0].chance
    bots, won = [hn.bot(name) for name in ("greedy", "random", "random")], 0
    for seed in range(200):
        game = view.sample(rng := Random(seed))
        while not game.over:
            game.play(bots[game.to_move](game.view(game.to_move), rng))
        won += game.winner == 0
    assert abs(said - won / 200) < 0.09 < said - 1 / 3


@pytest.mark.slow
def test_a_classic_review_plots_the_real_chances_and_still_finds_mistakes_against_greedy():
    game = play(SHORT_CLASSIC, ["random", "greedy"], 1, moves=12)
    equal, easy = (hn.review(game, opponent=opponent) for opponent in (None, "greedy"))
    assert easy.mistakes == equal.mistakes != ()
    assert all(more > less for more, less in zip(easy.chances, equal.chances, strict=True))
    assert "as against an equal" in easy._repr_html_() and "as against an equal" not in equal._repr_html_()

import pickle
import re
from statistics import fmean, median, stdev
from xml.etree import ElementTree

import pytest

import hatred_nb as hn
from hatred_nb import progress_bar
from hatred_nb.bots.search import candidate_moves
from hatred_nb.coach import reviews
from hatred_nb.coach import summary as summaries
from hatred_nb.coach.comparison import CoachSearch
from hatred_nb.coach.styles import coaching
from hatred_nb.coach.summary import Breakdown, summary
from hatred_nb.engine.game import moments
from hatred_nb.i18n import say
from tests.coach.games import SHORT_CLASSIC, decisions, king_on_queen, play, reviewed

STYLES = pytest.mark.parametrize("rules", ["quick", SHORT_CLASSIC], ids=["hatred", "classic"])


@pytest.fixture(autouse=True)
def short_reviews(monkeypatch):
    for name in ("_VERDICTS_MS", "_CURVE_MS", "LUCK_MS"):
        monkeypatch.setattr(reviews, name, getattr(reviews, name) / 8)


def finish(steps):
    shares = []
    try:
        while True:
            shares.append(next(steps))
    except StopIteration as stop:
        return shares, stop.value


def usual(view, rng):
    return CoachSearch(view, ("", "")).contenders[0]


def thrown_game():
    game = king_on_queen()
    game.play("end")
    while not game.over:
        game.play(game.legal_moves[0])
    return game


@STYLES
@pytest.mark.slow
def test_a_review_covers_the_game(rules):
    review = reviewed(rules, "random", 1)
    game = review.game
    assert len(review.chances) == len(game.moves) + 1 and all(0 <= x <= 1 for x in review.chances)
    assert (review.start, review.chances[-1]) == (0.5, game.winner == 0)
    assert [judged.view for judged in review.verdicts.values()] == decisions(game)
    for index, judged in review.verdicts.items():
        assert (review.position(index).view(0), game.moves[index]) == (judged.view, judged.move)
    losses = [review.verdicts[index].loss for index in review.mistakes]
    assert (
        losses
        and losses == sorted((x.loss for x in review.verdicts.values() if x.is_mistake), reverse=True)[:5]
    )


@STYLES
@pytest.mark.slow
def test_luck_and_play_explain_the_result_against_an_opponent_who_gives_little_away(rules):
    """``opponents`` is the remainder, so it is small only if the two parts that are measured are right."""
    found = [hn.review(play(rules, ["random", usual], deal)) for deal in range(6)]
    explained = [review.start + review.luck + review.play for review in found]
    gaps = [(review.game.winner == 0) - result for review, result in zip(found, explained, strict=True)]
    assert median(map(abs, gaps)) < 0.2 < -fmean(review.play for review in found)


@STYLES
@pytest.mark.slow
def test_the_expert_is_blamed_far_less_than_random_play(rules):
    deals = range(1, 7 if rules == "quick" else 2)  # in the hatred style a game may hold no costly choice
    random, expert = (
        fmean(reviewed(rules, bot, deal).play for deal in deals) for bot in ("random", "expert")
    )
    assert random < -0.2 and expert > random / 4


@pytest.mark.slow
def test_a_thrown_game_is_put_down_to_the_move_that_threw_it():
    review = hn.review(thrown_game())
    assert review.mistakes == (1,) and review.chances[1:3] == (1, 0)
    assert (review.play, review.luck, review.opponents) == (-1, 0.5, 0)
    assert repr(review).startswith(
        "<Review of seat 0: You lost, more through your own moves than through the cards."
    )
    assert hn.review(thrown_game(), seat=1).opponents == 1


@pytest.mark.slow
def test_a_planted_blunder_is_found_in_a_classic_game():
    game, planted = hn.Game(SHORT_CLASSIC, deal=3), None
    while not game.over:
        if planted is None and game.to_move == 0 and game.turns > 4 and game.legal_moves[0].source == "pile":
            planted = len(game.moves)
            game.play(game.legal_moves[-1])
        else:
            game.play(usual(game.view(game.to_move), None))
    assert hn.review(game).mistakes[0] == planted


@pytest.mark.parametrize(
    ("rules", "opponent", "games", "milliseconds"),
    [
        (hn.Rules.preset("quick", pile_size=4), lambda view, rng: view.legal_moves[-1], 60, 4),
        (hn.Rules.preset("classic", pile_size=3), "random", 40, 40),
    ],
    ids=["hatred", "classic"],
)
@pytest.mark.slow
def test_luck_averages_zero_however_badly_the_opponent_plays(rules, opponent, games, milliseconds):
    lucks, results = [], []
    for deal in range(games):
        game = play(rules, [usual, opponent], deal)
        lucks.append(finish(coaching(rules).luck(moments(game), 0, milliseconds))[1])
        results.append((game.winner == 0) - 0.5)
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / games**0.5 < fmean(results)


@pytest.mark.slow
def test_a_game_between_equals_is_all_luck(monkeypatch):
    monkeypatch.undo()  # the full number of playouts
    review = hn.review(play(SHORT_CLASSIC, [usual], 1))
    assert abs(review.luck) > 0.35 and abs(review.opponents) < 0.2


@pytest.mark.slow
def test_a_review_repeats_reports_its_progress_and_owns_its_game():
    game = play("quick", ["greedy"], 2, moves=25)
    steps = reviews.reviewing(game, 1)
    first = hn.review(game, seat=1)
    game.undo()
    shares, second = finish(steps)
    assert second == first == pickle.loads(pickle.dumps(first)) and len(second.game.moves) == 25
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1) and len(shares) > 5
    second.game.undo()
    assert len(second.position(25).moves) == 25


@pytest.mark.slow
def test_an_unfinished_game_has_chances_and_no_luck():
    for seat in (0, 1):
        review = hn.review(hn.Game("quick", deal=1), seat=seat)
        assert len(review.chances) == 1 and (review.luck, review.opponents, review.play) == (None, None, 0)
        assert "In the last position your chances" in review._repr_html_()


@pytest.mark.slow
def test_a_very_long_game_has_only_its_last_decisions_judged(monkeypatch):
    monkeypatch.setattr(reviews, "_MAX_VERDICTS", 3)
    game = play(SHORT_CLASSIC, ["greedy"], 1, moves=30)
    review = hn.review(game)
    made = [view for view in decisions(game) if view != game.view(0)]
    assert [judged.view for judged in review.verdicts.values()] == made[-3:]
    assert "Only your last 3 decisions" in repr(review)


@pytest.mark.slow
def test_a_draw_is_worth_a_half():
    game = play(hn.Rules.preset("classic", decks=1), [lambda view, rng: candidate_moves(view)[-1]], 1)
    review = hn.review(game)
    assert game.winner is None and review.chances[-1] == 0.5 and "drawn" in repr(review)


@pytest.mark.parametrize(
    ("result", "luck", "own", "words"),
    [
        (
            1,
            0.45,
            0,
            "the cards helped. Between equals your chances are 50%, and luck added about 45 points.",
        ),
        (
            1,
            -0.2,
            0,
            "in spite of the cards. Between equals your chances are 50%, and bad luck took away about 20",
        ),
        (
            1,
            0.05,
            -0.1,
            "You won. Between equals your chances are 50%, and over the whole game luck changed that little. Your own moves",
        ),
        (0, -0.48, -0.02, "You lost, more through the cards than through your own moves."),
        (0, -0.3, -0.53, "You lost, more through your own moves than through the cards."),
        (0, -0.3, -0.35, "You lost. "),
        (0, 0.37, -0.28, "You lost, but luck and your own moves do not fully explain it"),
        (0, 0.37, -0.7, "You lost, more through your own moves than through the cards."),
        (0, -0.65, -0.26, "these figures do not add up to the result"),
        (1, 0.97, -0.27, "these figures do not add up to the result"),
        (0, 0.7, -1.2, "Your own moves cost over 100 points, since"),
    ],
)
def test_the_summary_says_what_decided_the_game(result, luck, own, words):
    text = say(summary(Breakdown(0.5, luck, own, result, 0.05), 0.02, None))
    assert words in text and "opponent" not in text


@pytest.mark.parametrize(
    ("result", "luck", "own", "words"),
    [
        (1, 0.37, -0.28, "The cards were lucky."),
        (0, 0.37, -0.8, "The cards were lucky."),
        (0, 0.37, -0.28, "Luck and mistakes do not fully explain this loss."),
        (0, 0.0, 0.0, "Luck and mistakes do not fully explain this loss."),
        (0, -0.3, 0.0, "The cards were unlucky."),
    ],
)
def test_the_headline_blames_luck_and_play_only_for_what_they_explain(result, luck, own, words):
    assert say(summaries.headline(Breakdown(0.5, luck, own, result, 0.05), 1)).startswith(words)


@pytest.mark.parametrize(
    ("result", "luck", "own", "percents"),
    [(0, -0.8, -0.6, [-57, -43]), (1, 1.3, -0.8, [62, -38]), (1, 0.5, 0.01, [100, 0]), (1, 0.05, -0.02, [])],
)
def test_the_shares_of_luck_and_play_add_up_to_a_hundred(result, luck, own, percents):
    assert [share.percents for share in summaries.shares(Breakdown(0.5, luck, own, result, 0.05))] == percents


@pytest.mark.slow
def test_a_review_draws_its_curve_with_the_mistakes_marked():
    review = reviewed("quick", "random", 1)
    hn.set_language("ru")
    html = review._repr_html_()
    curve = ElementTree.fromstring(re.search("<svg.*</svg>", html)[0])
    assert len(curve.find("polyline").get("points").split()) == len(review.chances)
    assert len(curve.findall("circle")) == html.count("<li>") == len(review.mistakes) > 0
    assert not re.search("[a-z]", re.sub(r"<.*?>|hn\.learn\(.*?\)", "", html))


@pytest.mark.slow
def test_a_notebook_is_shown_the_progress(monkeypatch):
    shown = []
    monkeypatch.setattr(progress_bar, "_in_notebook", lambda: True)
    monkeypatch.setattr(progress_bar, "DELAY", 0)
    monkeypatch.setattr(progress_bar, "_REDRAW", 0)
    monkeypatch.setattr(progress_bar.Progress, "_show", lambda self, html: shown.append(html))
    hn.review(thrown_game(), progress=False)
    assert not shown
    hn.review(thrown_game())
    assert shown[-1].endswith("</progress> Reviewing the game: 100%")


@pytest.mark.slow
def test_bad_arguments_are_explained():
    game = thrown_game()
    with pytest.raises(ValueError, match="game must be Game, not View"):
        hn.review(game.view(0))
    with pytest.raises(ValueError, match="seat must be a whole number from 0 to 1, not 2"):
        reviews.reviewing(game, 2)
    with pytest.raises(ValueError, match="index must be a whole number from 0 to"):
        hn.review(game).position(-1)

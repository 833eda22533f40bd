"""Every kind of claim is checked against the engine, by code that shares nothing with the coach's."""

import re
from collections import Counter
from dataclasses import replace
from itertools import permutations
from operator import sub
from random import Random
from statistics import fmean, stdev

import pytest

import hatred_nb as hn
from hatred_nb.bots.search import candidate_moves
from hatred_nb.coach.claims import Claim
from hatred_nb.coach.decisions import candidate_for, players_for
from hatred_nb.coach.hints import hint_reason
from hatred_nb.coach.lines import line_after, usual_move
from hatred_nb.coach.reasons import facts_against, trends_against
from hatred_nb.coach.styles import coaching
from hatred_nb.coach.verdicts import verdict, verdict_reason
from hatred_nb.coach.wording import describe
from hatred_nb.engine.deal import Start
from hatred_nb.engine.game import game_from, moments
from hatred_nb.engine.naming import card_name, shown_rank
from hatred_nb.engine.position import replaced
from hatred_nb.i18n import say
from hatred_nb.lessons.courses import OUR_LESSONS
from tests.coach.games import SHORT_CLASSIC, play, reviewed
from tests.coach.sentences import check_sentence
from tests.helpers import played, position_of

KING = 13
MAX_CHECKED = 5  # on the engine, of each kind under each set of rules


def ranks(cards):
    return [card.rank for card in cards]


def playable(at, cards):
    """Those of the cards that the engine would let a player put on this centre."""
    at = at._replace(hands=replaced(at.hands, at.seat, tuple(cards)), over=False)
    allowed = {move.rank for move in game_from(Start(at)).legal_moves if move.kind == "play"}
    return [card for card in cards if card.rank in allowed]


def reaches(at, seat, hand):
    """Whether the seat can play its pile's top with this hand and its side piles, by trying every play."""
    useless = hn.Card(at.piles[seat][0].rank, "S")  # keeps the hand from being refilled

    tried = set()

    def search(game):
        view = game.view(seat)
        key = (
            tuple(sorted(view.centre_ranks)),
            tuple(sorted(ranks(view.hand))),
            tuple(map(len, view.side_piles[seat])),
        )
        if key in tried:
            return False
        tried.add(key)
        for move in view.legal_moves:
            if move.source == "pile":
                return True
            if move.kind == "play" and move.rank != useless.rank:
                game.play(move)
                if search(game):
                    return True
                game.undo()
        return False

    return search(game_from(Start(at._replace(seat=seat, hands=replaced(at.hands, seat, (*hand, useless))))))


def lacks(at, seat, hand):
    """How many wild cards it takes, up to 3."""
    return next((count for count in range(3) if reaches(at, seat, (*hand, *[hn.Card(0)] * count))), 3)


class Played:
    """A line as it goes in the real game, with the real hidden cards."""

    def __init__(self, game, line):
        self.seat, self.before = game.to_move, position_of(game)
        game, first = game.copy(), len(game.moves) + 1
        for move in line.moves:
            game.play(move)
        events = [event for moment in moments(game)[first:] for event in moment.events]
        self.move, self.game, self.first = line.moves[0], game, first
        self.plays = [event for event in events if event.kind == "played"]
        self.cards = [event.card for event in self.plays]
        self.discard = next((event for event in events if event.kind == "discarded"), None)
        self.drawn = sum(
            event.count for event in events if event.kind == "refilled" and event.seat == self.seat
        )
        self.after = position_of(game)
        self.hand = self.after.hands[self.seat][: len(self.after.hands[self.seat]) - self.drawn]
        # A blocked table is cleared, so the centre is taken from before the turn's end.
        self.centre = moments(game)[-2].position if line.moves[-1].kind == "end" else self.after
        self.sides = self.after.sides[self.seat] if self.after.sides else ()
        side = self.sides[self.discard.to - 1] if self.discard else ()
        self.under = side[-2] if len(side) > 1 else None
        self.reaches_pile = any(event.source == "pile" for event in self.plays)
        self.wilds = sum(event.card.rank in (0, KING) for event in self.plays if event.source != "pile")
        self.at_hand = ranks([*self.hand, *(side[-1] for side in self.sides if side)])
        self.rival = (self.seat + 1) % game.rules.players
        self.others = [seat for seat in range(game.rules.players) if seat != self.seat]
        self.theirs = [card for seat in self.others for card in self.before.hands[seat]]


def feeds(good, bad, card):
    return (
        card == good.before.piles[good.rival][0]
        and playable(bad.after, [card])
        and not playable(good.after, [card])
    )


def could_reach_pile(played):
    """By any way of going on from the line's first move, with the cards that were in sight."""
    after = moments(played.game)[played.first].position
    if played.move.kind != "play" or played.move.source == "pile":
        return played.move.source == "pile"
    emptied = played.move.source == "hand" and len(played.before.hand) == 1
    return reaches(after, played.seat, () if emptied else after.hand)


def gap(at, card):
    return min((card.rank - 1 - top) % 12 for top in at.centre_ranks)


def leaves_queen(good, bad):
    king = [hn.Card(KING, "S")]
    return playable(bad.centre, king) and not playable(good.centre, king)


CLAIMS = {
    "wins-now": lambda good, bad, card: good.game.winner == good.seat and good.cards == [card],
    "wins": lambda good, bad, *cards: good.game.winner == good.seat and good.cards == list(cards),
    # The hatred style.
    "sheds-king": lambda good, bad, card: (
        card.rank == KING
        and card in good.cards
        and ranks(good.cards).count(KING) > ranks(bad.cards).count(KING)
    ),
    "offers-queen": lambda good, bad: (
        leaves_queen(good, bad)
        and ranks([*good.theirs, *good.before.stock, *sum(good.before.piles, ())]).count(KING)
        > ranks(good.before.pile[:1]).count(KING)
    ),
    "pile-fits": lambda good, bad, card: (
        card == good.before.pile[0] and good.game.legal_moves[0].rank == card.rank
    ),
    "pile-must-go": lambda good, bad: good.after.cards_left[good.seat] + 1 == bad.after.cards_left[good.seat],
    "no-refill": lambda good, bad: (
        not good.before.stock and good.after.cards_left[good.seat] < bad.after.cards_left[good.seat]
    ),
    # The classic style.
    "pile-now": lambda good, bad, card: good.cards == [card] and good.reaches_pile and not bad.reaches_pile,
    "pile-first": lambda good, bad: (
        good.move.source == "pile" != bad.move.source and good.after.piles[good.seat]
    ),
    "reaches-pile": lambda good, bad, *cards: (
        good.cards == list(cards)
        and cards[-1] == good.before.pile[0]
        and good.reaches_pile > could_reach_pile(bad)
    ),
    "shorter-way": lambda good, bad: (
        good.reaches_pile and bad.reaches_pile and len(good.cards) < len(bad.cards)
    ),
    "blocks": lambda good, bad, card: feeds(good, bad, card) and playable(good.before, [card]),
    "feeds": lambda good, bad, card: feeds(good, bad, card) and not playable(good.before, [card]),
    "feeds-sides": lambda good, bad, card: (
        card == good.before.piles[good.rival][0]
        and reaches(bad.after, bad.rival, ()) > reaches(good.after, good.rival, ())
    ),
    "feeds-near": lambda good, bad, card: (
        card == good.before.piles[good.rival][0]
        and lacks(bad.after, bad.rival, ()) < lacks(good.after, good.rival, ())
    ),
    "nearer-pile": lambda good, bad, card: (
        card == good.before.pile[0]
        and lacks(good.after, good.seat, good.hand) < lacks(bad.after, bad.seat, bad.hand)
    ),
    "saves-wild": lambda good, bad: (
        bad.cards[0].rank in (0, KING)
        and good.wilds < bad.wilds
        and not could_reach_pile(bad)
        and gap(moments(bad.game)[bad.first].position, bad.before.pile[0])
        >= gap(bad.before, bad.before.pile[0])
    ),
    "holds-wild": lambda good, bad: (
        bad.move.kind == "discard" and bad.move.rank in (0, KING) and {0, KING} & set(ranks(good.hand))
    ),
    "empties-hand": lambda good, bad: good.drawn and not good.hand and good.game.to_move == good.seat,
    "covers-only": lambda good, bad, card: (
        not bad.cards and card == bad.under and card.rank not in bad.at_hand
    ),
    "covers-nothing": lambda good, bad, card: (
        not (good.cards or bad.cards or good.under) and card == bad.under
    ),
    "same-rank": lambda good, bad: good.under.rank == good.move.rank and not good.cards,
    "spare": lambda good, bad, card: (
        card == good.discard.card
        and shown_rank(card.rank, good.game.rules) in [shown_rank(x.rank, good.game.rules) for x in good.hand]
        and not good.cards
    ),
    "draws-more": lambda good, bad: len(good.hand) < min(len(bad.hand), good.game.rules.hand_size),
    "uncovers": lambda good, bad, card: card == good.before.own_sides[good.move.side - 1][-2],
}
FORCED = {
    "must-play": lambda at, card: playable(at, at.hand) == [card] and not at.has_played,
    "must-play-any": lambda at, *cards: (
        playable(at, at.hand) == list(cards)
        and len(set(ranks(cards))) == 1 < len(cards)
        and not at.has_played
    ),
    "only-pile": lambda at: not playable(at, at.hand) and at.pile and not at.stock,
    "only-stock": lambda at: not playable(at, at.hand) and at.stock and not at.pile,
    "played-out": lambda at: not playable(at, at.hand) and at.has_played,
    "misfit": lambda at: not playable(at, at.hand) and at.has_taken and not at.has_played,
    "pass": lambda at: not (playable(at, at.hand) or at.pile or at.stock),
    "empty-hand": lambda at: not at.hand,
    "must-discard": lambda at: {move.kind for move in game_from(Start(at)).legal_moves} == {"discard"},
}
GAMES = [
    (hn.Rules.preset("quick"), "greedy", 3),
    (hn.Rules.preset("quick", jokers=3), "random", 2),
    (hn.Rules.preset("quick", any_start=True, any_higher=True, pile_size=4), "greedy", 2),
    (hn.Rules(players=3, decks=1, pile_size=8), "random", 1),
    (hn.Rules.preset("classic", pile_size=10), "steady", 3),
    (hn.Rules.preset("classic", decks=1, players=3, pile_size=5, hand_size=2), "greedy", 2),
    (hn.Rules.preset("skipbo", jokers=24, pile_size=8), "random", 1),
    (hn.Rules.preset("classic", jokers=12, pile_size=8), "random", 1),
]


def positions():
    yield hn.position("classic", hand="4H 9C 9D", pile="QS ...", centre="3", other_piles="5S ...")
    yield hn.position("easy", hand="9H 2C 2D 2H 2S", centre="2 8 Q Q")
    yield hn.position("classic", hand="", pile="QS ...")
    yield hn.position("classic", hand="9H 9S", pile="QS ...")
    yield hn.Game("quick", deal=19)
    yield hn.position(hand="9H", pile="4S ...", stock="", centre="3")
    yield hn.position("skipbo", hand="X 9 7", pile="5 ...", sides="K / 10")
    yield played(hn.position(hn.Rules(jokers=1), hand="AS X 9H"), "A to 1")
    for rules, bot, deals in GAMES:
        for deal in range(deals):
            game = play(rules, [bot], deal, moves=160)
            while game.moves:
                game.undo()
                yield game


def check(claim, game):
    """The claim holds in the real game, and its sentence names the moves and cards that it is about."""
    view, text = claim.line.view, say(claim.sentence)
    check_sentence(text, view)
    if claim.kind in FORCED:
        assert FORCED[claim.kind](position_of(game), *claim.cards), (text, game.to_text())
        return
    good, bad = (line and Played(game, line) for line in (claim.line, claim.rival))
    is_about_trials = claim.figures or claim.kind == "playouts"
    assert is_about_trials or CLAIMS[claim.kind](good, bad, *claim.cards), (text, game.to_text())
    if "draws fewer cards" in text:
        assert len(good.after.stock) > len(bad.after.stock), (text, game.to_text())
    for first, whole, line in (("move", "line", good), ("other", "rival", bad)):
        if f"{{{first}}}" in claim.wording.text:
            assert f"“{say(describe(line.move, view))}”" in text
        if f"{{{whole}}}" in claim.wording.text:
            cards = [*line.cards, line.discard.card][1:] if line.discard else line.cards[1:]
            names = [say(describe(line.move, view)), *(say(card_name(card, view.rules)) for card in cards)]
            assert re.search("“" + "[^”]*".join(map(re.escape, names)), text)
    assert not re.search("[a-z{]", say(claim.sentence, "ru"))


@pytest.mark.slow
def test_every_kind_of_fact_is_met_and_is_true():
    met, rng = Counter(), Random(1)
    for game in positions():
        view = game.view(game.to_move)
        moves, players = candidate_moves(view), players_for(view, None)
        lines = [
            line_after(view, players, move)
            for move in dict.fromkeys([moves[0], *rng.sample(moves, min(3, len(moves)))])
        ]
        claims = [claim for pair in permutations(lines, 2) for claim in facts_against(*pair)]
        for claim in claims if len(moves) > 1 else [coaching(view.rules).why_forced(lines[0])]:
            met[claim.kind, view.rules] += 1
            if met[claim.kind, view.rules] <= MAX_CHECKED:
                check(claim, game)
            else:
                check_sentence(say(claim.sentence), view)
    assert {kind for kind, _ in met} == set(CLAIMS | FORCED)


def kings(at, seat):
    return ranks(at.hands[seat] + at.piles[seat]).count(KING)


# When a trial game has gone far enough, and what is then read from its first and last positions.
TRENDS = {
    "no-kings": (lambda start, at: not at.stock, lambda start, at: kings(at, start.seat) == 0),
    "fewer-kings": (
        lambda start, at: not at.stock,
        lambda start, at: kings(at, start.seat) < kings(at, 1 - start.seat),
    ),
    "pile-sooner": (
        lambda start, at: at.turn == start.turn + 10,
        lambda start, at: len(start.pile) - len(at.piles[start.seat]),
    ),
    "pile-soon": (
        lambda start, at: at.turn == start.turn + 3 or len(at.piles[start.seat]) < len(start.pile),
        lambda start, at: len(at.piles[start.seat]) < len(start.pile),
    ),
    "their-pile-soon": (
        lambda start, at: at.turn == start.turn + 2,
        lambda start, at: len(at.piles[1 - start.seat]) < len(start.piles[1 - start.seat]),
    ),
}


def trial_games(view, move, kind, count):
    """Played on the engine, with no compiled playout."""
    is_done, reading = TRENDS[kind]
    for seed in range(count):
        game = view.sample(Random(seed))
        start = position_of(game)
        game.play(move)
        while not (game.over or is_done(start, position_of(game))):
            game.play(usual_move(game.view(game.to_move), ("", "")))
        yield float(reading(start, position_of(game)))


@pytest.mark.parametrize(
    ("kind", "rules", "most_stock"),
    [
        ("no-kings", "quick", 5),
        ("fewer-kings", "quick", 5),
        ("pile-sooner", "easy", 99),
        ("pile-soon", "classic", 99),
        ("their-pile-soon", "classic", 99),
    ],
)
@pytest.mark.slow
def test_what_is_said_of_trial_games_comes_true_on_the_engine(kind, rules, most_stock):
    def claims():
        for deal in range(40):
            for moment in moments(play(rules, ["greedy"], deal))[:-1]:
                game = game_from(
                    Start(moment.position)
                )  # with no past, from which the coach would infer cards
                view = game.view(game.to_move)
                if len(moves := candidate_moves(view)) > 1 and 0 < view.stock_size <= most_stock:
                    for pair in permutations(
                        line_after(view, ("", ""), move) for move in (moves[0], moves[-1])
                    ):
                        yield from ((claim, game) for claim in trends_against(*pair, ("", "")))

    claim, game = next(x for x in claims() if x[0].kind == kind and abs(sub(*x[0].figures)) > 0.3)
    check(claim, game)
    found = [
        list(trial_games(claim.line.view, line.moves[0], kind, 50)) for line in (claim.line, claim.rival)
    ]
    for figure, readings in zip(claim.figures, found, strict=True):
        assert abs(figure - fmean(readings)) < 0.08 + 2.5 * stdev(readings) / 50**0.5
    assert sub(*claim.figures) * sub(*map(fmean, found)) > 0


def opening(rules, deal):
    game = hn.Game(rules, deal=deal)
    while game.to_move:
        game.play(hn.bot("greedy")(game.view(1), None))
    return game


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (opening("classic", 23), "K to 2"),
        (opening("classic", 163), "A to side 1"),
        (opening("classic", 45), "K to 1"),
    ],
    ids=["another pile", "a discard", "a king that fills the gap"],
)
@pytest.mark.slow
def test_a_verdicts_reason_is_about_the_hints_move_and_the_move_made(game, move):
    judged = verdict(game.view(0), move)
    assert judged.is_mistake and judged.best == hn.hint(game.view(0)).move
    assert say(describe(judged.best, judged.view)) in judged.reason and "wild card" not in judged.reason
    for claim in verdict_reason(judged).claims:
        assert [replace(line.moves[0], suit=None) for line in (claim.line, claim.rival)] == [
            judged.best,
            move,
        ]
        check(claim, game)


@pytest.mark.slow
def test_kings_are_a_reason_only_if_one_is_held_or_fewer_cards_are_drawn():
    said, game = Counter(), play("quick", ["greedy"], 6)
    while game.moves:
        game.undo()
        view = game.view(game.to_move)
        if view.stock_size and len(moves := candidate_moves(view)) > 1:
            for pair in permutations(line_after(view, ("", ""), move) for move in (moves[0], moves[-1])):
                for trend in coaching(view.rules).trends(*pair):
                    claim = Claim(trend.wording, *pair, figures=(0.7, 0.6))
                    check(claim, game)
                    said[trend.wording.text] += 1
    assert len(said) == 4


@pytest.mark.parametrize(
    ("rules", "opponent"), [("quick", "greedy"), (SHORT_CLASSIC, None)], ids=["hatred", "classic"]
)
@pytest.mark.slow
def test_a_review_and_the_hints_of_a_game_agree_and_say_only_what_is_true(rules, opponent):
    review = reviewed(rules, "random", 1, opponent)
    assert review.mistakes
    total = re.search(r"cost (?:about|over) (\d+) point", repr(review))[1]
    assert int(total) >= min(100, round(100 * sum(review.verdicts[index].loss for index in review.mistakes)))
    for index in review.mistakes:
        judged, game = review.verdicts[index], review.position(index)
        hint = hn.hint(judged.view, opponent=opponent)
        assert judged.best == hint.move and candidate_for(judged.view, judged.move) not in hint.too_close
        for claim in (*verdict_reason(judged).claims, *hint_reason(hint).claims):
            assert replace(claim.line.moves[0], suit=None) == hint.move
            check(claim, game)
    assert review.lesson in {review.verdicts[index].lesson for index in review.mistakes} & OUR_LESSONS.keys()


@pytest.mark.slow
def test_every_lesson_that_a_reason_names_exists_in_that_style():
    for style in ("hatred", "classic"):
        found, view = coaching(hn.Rules(style=style)), hn.position(style, hand="AS KH").view(0)
        line = line_after(view, ("", ""), view.legal_moves[0])
        for name in {kind.wording.lesson for kind in (*found.facts, *found.trends(line, line))} - {None}:
            assert OUR_LESSONS[name].steps[0].position.rules.style == style


@pytest.mark.parametrize(
    ("rules", "move", "english", "russian"),
    [
        ("hatred", "7 to 2", "7♥ on centre pile 2", "7♥ на центральную стопку 2"),
        ("hatred", "take pile", "Take from your pile", "Взять из своей стопки"),
        ("hatred", "end", "End the turn", "Закончить ход"),
        (
            "easy",
            "X as 9 to 1",
            "Joker as a nine on centre pile 1",
            "Джокера как девятку на центральную стопку 1",
        ),
        ("classic", "9 to side 3", "9♣ on side pile 3", "9♣ на боковую стопку 3"),
        (
            "classic",
            "pile to 2",
            "7♠ from your pile on centre pile 2",
            "7♠ из своей стопки на центральную стопку 2",
        ),
        ("skipbo", "Q to side 1", "12 on side pile 1", "Карту 12 на боковую стопку 1"),
        (
            "skipbo",
            "pile to 2",
            "7 from your pile on centre pile 2",
            "Семёрку из своей стопки на центральную стопку 2",
        ),
        ("skipbo", "K to 1", "Wild card on centre pile 1", "Джокера на центральную стопку 1"),
    ],
)
def test_a_move_has_a_short_label(rules, move, english, russian):
    game = hn.position(hn.Rules.preset(rules, jokers=2), hand="7H 9C X QD KD", pile="7S ...", centre="- 6")
    label = describe(hn.Move.from_text(move), game.view(0))
    assert (say(label), say(label, "ru")) == (english, russian)

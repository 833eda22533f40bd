"""Every kind of reason is checked against the engine, for every pair of moves in many positions."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

import hatred_nb as hn
from hatred_nb.bots.search import candidate_moves
from hatred_nb.coach.lines import line_after
from hatred_nb.coach.reasons import why_better
from hatred_nb.coach.styles import coaching
from hatred_nb.coach.wording import describe
from hatred_nb.engine.deal import Start
from hatred_nb.engine.game import game_from, moments
from hatred_nb.engine.position import replaced
from hatred_nb.i18n import say
from tests.coach.games import play
from tests.helpers import played, position_of

KING = 13
MOST_CHECKED = 30  # of each kind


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
        self.move, self.game = line.moves[0], game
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
        self.open = len(playable(self.centre, [hn.Card(rank, "S") for rank in range(1, KING + 1)]))
        self.rival = (self.seat + 1) % game.rules.players
        self.others = [seat for seat in range(game.rules.players) if seat != self.seat]
        self.theirs = [card for seat in self.others for card in self.before.hands[seat]]


def theirs_and_only_after_bad(good, bad, cards):
    held = all(card in good.theirs for card in cards)
    return held and playable(bad.centre, cards) == cards and not playable(good.centre, cards)


def feeds(good, bad, card):
    return (
        card == good.before.piles[good.rival][0]
        and playable(bad.after, [card])
        and not playable(good.after, [card])
    )


CLAIMS = {
    "wins": lambda good, bad, cards=None: (
        good.game.winner == good.seat and good.cards == (cards or good.cards[:1])
    ),
    # The hatred style.
    "pile-fits": lambda good, bad, card: (
        card == good.before.pile[0] and good.game.legal_moves[0].rank == card.rank
    ),
    "pile-must-go": lambda good, bad: good.after.cards_left[good.seat] + 1 == bad.after.cards_left[good.seat],
    "pile-can-wait": lambda good, bad, card: {move.rank for move in bad.game.legal_moves} == {card.rank},
    "sheds-king": lambda good, bad, cards=(): (
        ranks(good.cards).count(KING) > ranks(bad.cards).count(KING)
        and good.cards[1 : len(cards) + 1] == list(cards)
        and good.cards[len(cards)].rank == KING
    ),
    "offers-queen": lambda good, bad: (
        playable(bad.centre, [hn.Card(KING, "S")])
        and not playable(good.centre, [hn.Card(KING, "S")])
        and KING in ranks([*good.theirs, *good.before.stock, *sum(good.before.piles, ())])
    ),
    "saves-joker": lambda good, bad: ranks(bad.cards).count(0) > ranks(good.cards).count(0),
    "strands": lambda good, bad, cards: (
        set(ranks(cards)) <= set(ranks(bad.hand)) & set(ranks(good.cards)) and not playable(bad.centre, cards)
    ),
    "refill": lambda good, bad, n: bad.drawn - good.drawn == n,
    "keeps-a-move": lambda good, bad, card: (
        card.rank in ranks(good.hand)
        and card in bad.cards
        and playable(good.centre, [card])
        and good.before.stock
    ),
    "widens": lambda good, bad: good.open > bad.open and any(good.before.piles[seat] for seat in good.others),
    "narrows": lambda good, bad: good.open < bad.open,
    "shuts-out": lambda good, bad, cards: (
        theirs_and_only_after_bad(good, bad, cards) and playable(good.before, cards)
    ),
    "opens": lambda good, bad, cards: (
        theirs_and_only_after_bad(good, bad, cards) and not playable(good.before, cards)
    ),
    "no-refill": lambda good, bad: not good.before.stock and len(good.cards) > len(bad.cards),
    "king-waits": lambda good, bad: KING in ranks(good.hand) and len(good.cards) > len(bad.cards),
    "sheds-more": lambda good, bad, n: (
        bad.after.cards_left[good.seat] - good.after.cards_left[good.seat] == n
    ),
    # The classic style.
    "pile-now": lambda good, bad, card: good.cards == [card] and good.reaches_pile and not bad.reaches_pile,
    "pile-first": lambda good, bad: good.move.source == "pile" != bad.move.source,
    "reaches-pile": lambda good, bad, cards, card: (
        good.cards == [*cards, card] and good.reaches_pile > bad.reaches_pile
    ),
    "shorter-way": lambda good, bad, card: (
        good.reaches_pile and bad.reaches_pile and good.cards[-1] == card and len(good.cards) < len(bad.cards)
    ),
    "blocks": lambda good, bad, card: feeds(good, bad, card) and playable(good.before, [card]),
    "feeds": lambda good, bad, card: feeds(good, bad, card) and not playable(good.before, [card]),
    "feeds-sides": lambda good, bad, card: (
        reaches(bad.after, bad.rival, ()) > reaches(good.after, good.rival, ())
    ),
    "feeds-near": lambda good, bad, card: lacks(bad.after, bad.rival, ()) < lacks(good.after, good.rival, ()),
    "nearer-pile": lambda good, bad, card: (
        lacks(good.after, good.seat, good.hand) < lacks(bad.after, bad.seat, bad.hand)
    ),
    "saves-wild": lambda good, bad: good.wilds < bad.wilds,
    "holds-wild": lambda good, bad: bad.discard.card.rank in (0, KING) and {0, KING} & set(ranks(good.hand)),
    "empties-hand": lambda good, bad, cards=None: (
        good.drawn
        and not good.hand
        and good.game.to_move == good.seat
        and good.cards == (cards or good.cards[:1])
    ),
    "covers-only": lambda good, bad, card: (
        card == bad.under and card.rank in set(good.at_hand) - set(bad.at_hand)
    ),
    "buries": lambda good, bad, card: card == bad.under and 0 < card.rank < bad.discard.card.rank < KING,
    "spare": lambda good, bad, card: card == good.discard.card and card.rank in ranks(good.hand),
    "same-rank": lambda good, bad: good.under.rank == good.discard.card.rank,
    "descending": lambda good, bad, card, under: (
        (card, under) == (good.discard.card, good.under) and card.rank + 1 == under.rank
    ),
    "covers-nothing": lambda good, bad: good.under is None and bad.under is not None,
    "uncovers": lambda good, bad, card: card == good.before.own_sides[good.move.side - 1][-2],
    "frees-side": lambda good, bad: len(good.before.own_sides[good.move.side - 1]) == 1,
    "draws-more": lambda good, bad, n: len(bad.hand) - len(good.hand) == n,
}
FORCED = {
    "must-play": lambda at, card: set(ranks(playable(at, at.hand))) == {card.rank} and not at.has_played,
    "only-pile": lambda at: not playable(at, at.hand) and at.pile and not at.stock,
    "only-stock": lambda at: not playable(at, at.hand) and at.stock and not at.pile,
    "played-out": lambda at: not playable(at, at.hand) and at.has_played,
    "misfit": lambda at: not playable(at, at.hand) and at.has_taken and not at.has_played,
    "pass": lambda at: not (playable(at, at.hand) or at.pile or at.stock),
    "empty-hand": lambda at: not at.hand,
    "must-discard": lambda at, card: card in at.hand and not playable(at, at.hand),
}
GAMES = [
    (hn.Rules.preset("quick"), "greedy", 3),
    (hn.Rules.preset("quick", jokers=3), "random", 2),
    (hn.Rules.preset("quick", any_start=True, any_higher=True, pile_size=4), "greedy", 2),
    (hn.Rules(players=3, decks=1, pile_size=8), "random", 1),
    (hn.Rules.preset("classic", pile_size=10), "steady", 3),
    (hn.Rules.preset("classic", decks=1, players=3, pile_size=5, hand_size=2), "greedy", 2),
]


def positions():
    yield hn.position("classic", hand="4H 9C 9D", pile="QS ...", centre="3", other_piles="5S ...")
    yield hn.position("easy", hand="9H 2C 2D 2H 2S", centre="2 8 Q Q")
    yield hn.position("classic", hand="", pile="QS ...")
    yield played(hn.position(hn.Rules(jokers=1), hand="AS X 9H"), "A to 1")
    for rules, bot, deals in GAMES:
        for deal in range(deals):
            game = play(rules, [bot], deal, moves=160)
            while game.moves:
                game.undo()
                yield game


def particulars(fact):
    args = {name: value for name, value in fact.text.args if name != "rival"}
    return {name: list(value.items) if name == "cards" else value for name, value in args.items()}


@pytest.mark.slow
def test_every_kind_of_reason_is_met_and_is_true():
    met, rng = Counter(), Random(1)
    for game in positions():
        view = game.view(game.to_move)
        moves = candidate_moves(view)
        if len(moves) == 1:
            fact = coaching(view.rules).why_forced(view)
            assert FORCED[fact.kind](position_of(game), **particulars(fact)), (say(fact), game.to_text())
            met[fact.kind] += 1
            continue
        lines = [
            line_after(view, move)
            for move in dict.fromkeys([moves[0], *rng.sample(moves, min(3, len(moves)))])
        ]
        for (good, ours), (bad, other) in permutations([(line, Played(game, line)) for line in lines], 2):
            for fact in why_better(good, bad):
                met[fact.kind] += 1
                if met[fact.kind] > MOST_CHECKED:
                    continue
                assert CLAIMS[fact.kind](ours, other, **particulars(fact)), (
                    say(fact),
                    good.moves,
                    bad.moves,
                    game.to_text(),
                )
                if rival := dict(fact.text.args).get("rival"):
                    assert say(rival).startswith(say(describe(other.move, view)))
                    assert all(say(card) in say(rival) for card in other.cards[1:])
                assert "{" not in say(fact, "ru") != say(fact, "en")
    assert set(met) == set(CLAIMS | FORCED)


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

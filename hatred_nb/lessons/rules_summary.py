"""The text of the rules on one page, for each style."""

from typing import NamedTuple

from hatred_nb.i18n import N_


class Rule(NamedTuple):
    text: str
    # Whether the rule is our decision, since the traditional description does not cover it.
    ruling: bool = False


HOUSE_RULES = Rule(
    N_(
        "Families differ. Before a game you may agree who starts, and add any of these rules under “More options”."
    )
)
ALL_MOVES_FORBIDDEN = Rule(
    N_("If the house rules forbid every move, they are waived for that one move."), True
)

HATRED_PREFACE = N_(
    "A patience for two, of the Spite and Malice family, known from a description in Russian. Where that is silent we have decided, and marked the rule as a ruling."
)

HATRED_SECTIONS: dict[str, tuple[Rule, ...]] = {
    N_("The goal"): (
        Rule(N_("Be the first to empty both your pile and your hand. You win at that very moment.")),
    ),
    N_("The deal"): (
        Rule(
            N_(
                "Shuffle two decks, and draw lots for the dealer, or agree on one. Each player gets a pile of 20 and a hand of 5. The rest is the stock."
            )
        ),
        Rule(N_("The highest card on top of a pile starts. Players who tie compare their next cards.")),
        Rule(
            N_(
                "The top card of every pile lies face up. A joker compares as a king. If whole piles tie, the first player after the dealer starts."
            ),
            True,
        ),
    ),
    N_("What fits"): (
        Rule(
            N_(
                "There are four places for centre piles. An ace starts one, and it goes up one rank at a time to the king. Suits never matter."
            )
        ),
        Rule(
            N_(
                "Everyone plays on the same centre piles. One that reaches the king is set aside for good, and its place is empty again."
            ),
            True,
        ),
    ),
    N_("Your turn"): (
        Rule(N_("If a card in your hand fits, play it. Then go on playing, or end your turn.")),
        Rule(
            N_(
                "If none fits, take one card from your pile or the stock. If it fits, play it; if not, your turn ends."
            )
        ),
        Rule(N_("If you played, refill your hand to five from the stock, as far as it lasts.")),
        Rule(
            N_(
                "You must play if you can, and otherwise you must take. You take only at the start of a turn, so the top of your pile may fit and be out of reach."
            ),
            True,
        ),
        Rule(N_("A taken card that does not fit stays in your hand, however large that grows."), True),
        Rule(
            N_(
                "With nothing to play or take, you pass. If everyone passes in a row, the centre piles are set aside, and from then on any card may start one."
            ),
            True,
        ),
    ),
    N_("Other ways to play"): (
        Rule(N_("The quick game has one deck, and piles of 10.")),
        Rule(N_("In the simplified game any card starts a centre pile, and any higher card may follow.")),
        Rule(N_("You may add centre piles, or play with up to eight players and a deck for each.")),
        Rule(N_("You may add jokers. A joker stands for any rank that fits; if several do, you name one.")),
        Rule(N_("A joker keeps its rank once it is played."), True),
    ),
}


CLASSIC_PREFACE = N_(
    "The English cousin of Hatred and Malice. It has side piles and wild kings, and far more to decide in a turn."
)

_WHO_STARTS = Rule(N_("The highest card on top of a pile starts. Players who tie compare their next cards."))

CLASSIC_SECTIONS: dict[str, tuple[Rule, ...]] = {
    N_("The goal"): (
        Rule(N_("Be the first to empty your pile. Cards in your hand and on your side piles do not count.")),
    ),
    N_("The deal"): (
        Rule(
            N_(
                "Shuffle two decks. Each player gets a pile of 20, with its top card face up, and a hand of 5. The rest is the stock."
            )
        ),
        _WHO_STARTS,
    ),
    N_("What fits"): (
        Rule(
            N_(
                "There are three places for centre piles. An ace starts one, and it goes up one rank at a time to the queen. Then it is set aside. Suits never matter."
            )
        ),
        Rule(N_("Kings are wild, and so are jokers if you add any: each stands for any rank that fits.")),
    ),
    N_("Your turn"): (
        Rule(
            N_(
                "Your hand is refilled to five. If the stock runs out, the cards set aside are shuffled into a new one."
            )
        ),
        Rule(
            N_(
                "Play as many cards to the centre as you wish, or none: from your hand, the top of your pile and the tops of your four side piles."
            )
        ),
        Rule(
            N_("If you play the last card of your hand to the centre, you draw five more at once and go on.")
        ),
        Rule(
            N_(
                "End your turn by putting a card from your hand on any of your side piles, where a wild card stays wild. With an empty hand, just end it."
            )
        ),
    ),
    N_("If nobody can finish"): (
        Rule(
            N_(
                "When there is nothing left to draw and nobody plays to the centre for two whole rounds, the smallest pile wins. A tie is a draw."
            )
        ),
        Rule(N_("The same holds when turn 2,000 ends."), True),
    ),
}

SKIPBO_PREFACE = N_("Skip-Bo is a trademark of Mattel, named here only to say which rules these are.")

SKIPBO_SECTIONS = CLASSIC_SECTIONS | {
    N_("The deal"): (
        Rule(N_("The cards are numbers from 1 to 12, twelve of each, and 18 wild cards.")),
        Rule(
            N_(
                "Each player gets a pile of 30, with its top card face up, and a hand of 5. The rest is the stock."
            )
        ),
        _WHO_STARTS,
    ),
    N_("What fits"): (
        Rule(
            N_(
                "There are four places for centre piles. A 1 starts one, and it goes up in order to 12. Then it is set aside."
            )
        ),
        Rule(N_("A wild card stands for any number that fits.")),
    ),
}

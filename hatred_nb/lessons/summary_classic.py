"""The rules of the classic style on one page, and the same for number cards."""

from hatred_nb.i18n import N_
from hatred_nb.lessons.summary import Rule

PREFACE = N_(
    "The English cousin of Hatred and Malice. It has side piles and wild kings, and far more to decide in a turn."
)

_WHO_STARTS = Rule(N_("The highest card on top of a pile starts. Players who tie compare their next cards."))

SECTIONS: dict[str, tuple[Rule, ...]] = {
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

SKIPBO_SECTIONS = SECTIONS | {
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

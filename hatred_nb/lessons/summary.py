"""The rules on one page."""

from typing import NamedTuple

from hatred_nb.i18n import N_


class Rule(NamedTuple):
    text: str
    ruling: bool = False  # the description of the game is silent here, and this is our decision


PREFACE = N_(
    "A patience for two, of the Spite and Malice family, known from a description in Russian. Where that is silent we have decided, and marked the rule as a ruling."
)

SECTIONS: dict[str, tuple[Rule, ...]] = {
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
        Rule(N_("In the simplified game any card starts a centre pile, and any higher card may follow.")),
        Rule(N_("You may add centre piles, or play with up to eight players and a deck for each.")),
        Rule(N_("You may add jokers. A joker stands for any rank that fits; if several do, you name one.")),
        Rule(N_("A joker keeps its rank once it is played."), True),
    ),
}

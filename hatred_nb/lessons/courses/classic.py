"""The classic style, and the Skip-Bo rules. Each tactic has won a match in benchmarks/tactics.py."""

from hatred_nb.engine.arrange import position
from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import N_
from hatred_nb.lessons.courses.positions import quiet_classic_position
from hatred_nb.lessons.goals import discards, draws, ends_turn, keeps, plays, plays_from, wins
from hatred_nb.lessons.judge import MistakeText
from hatred_nb.lessons.lesson import Lesson, Step


def _nothing_to_draw(pile: str, size: int) -> Game:
    """Returns a one-deck position with no stock. The learner's pile has ``size`` cards, and the two piles have 33."""
    return position(
        Rules.preset("classic", decks=1),
        hand="9H 10S",
        pile=pile + " ?" * (size - len(pile.split())),
        stock="",
        centre="5 5 5",
        other_hands="9 J",
        other_piles="J ...",
    )


_PILE = [
    Step(
        say=N_(
            "In classic Spite and Malice you race to empty your pile, at the bottom left, into the centre. Click the ace on top of it."
        ),
        position=quiet_classic_position(hand="4H 6S 9D 9C JH", pile="AS 8D ..."),
        goal=plays_from("pile"),
        solution=["pile to 1"],
        done=N_(
            "An ace starts a run on one of the three centre piles. A run goes up one rank at a time, and suits never matter."
        ),
        point=True,
    ),
    Step(
        say=N_("Each card that leaves your pile turns up the next. Play three from it."),
        position=quiet_classic_position(hand="2H 7S 7D JC JH", pile="4S 5H 9C 3D ...", centre="3 8"),
        goal=plays_from("pile", 3),
        solution=["pile to 1", "pile to 1", "pile to 2"],
        done=N_("In one turn you may play as many cards as you like."),
    ),
    Step(
        say=N_("Only the pile counts: you win the moment it is empty. Win now."),
        position=quiet_classic_position(hand="3S 7H 9D 10C 10H", pile="7S", centre="6 4"),
        goal=wins(),
        solution=["pile to 1"],
        done=N_("You win, though there are still cards in your hand."),
        wrong=N_("The seven to play is the one on your pile, at the bottom left."),
    ),
]
_DISCARDING = [
    Step(
        say=N_(
            "To end a turn, put a card from your hand on one of your four side piles. Click a card, then a side pile."
        ),
        position=quiet_classic_position(hand="5H 8S 8D 10C JH", pile="7C ...", centre="2"),
        goal=ends_turn(),
        solution=["J to side 1"],
        done=N_("Any card may go on any side pile, and there it lies face up."),
        point=True,
    ),
    Step(
        say=N_("No play is compulsory in this game. Your five fits, but put it on a side pile."),
        position=quiet_classic_position(hand="5D 8S 9H 9C JD", pile="10H ...", centre="4", sides="JS"),
        goal=discards("5"),
        solution=["5 to side 2"],
        done=N_("It can wait there until you need it."),
    ),
]
_SIDES = [
    Step(
        say=N_(
            "You may play the top card of each of your own side piles. Play the six, and then your pile’s seven."
        ),
        position=quiet_classic_position(
            hand="3H 3S 9D 10C JH", pile="7D 4C ...", centre="5", sides="JS / 9H 6C"
        ),
        goal=plays_from("pile"),
        solution=["side 2 to 1", "pile to 1"],
        done=N_("Side piles are like a second hand."),
    ),
    Step(
        say=N_(
            "Only the top card, though. Your pile’s eight needs the seven that lies under a ten. Dig it out."
        ),
        position=quiet_classic_position(
            hand="2H 4S 4D 5C 10H", pile="8C 3D ...", centre="6 9", sides="7H 10S / 3C"
        ),
        goal=plays_from("pile"),
        solution=["side 1 to 2", "side 1 to 1", "pile to 1"],
        done=N_("Take care what you cover on a side pile."),
        wrong=MistakeText("play", N_("Move the ten from the side pile first, and then the seven under it.")),
    ),
]
_KINGS = [
    Step(
        say=N_(
            "Kings are wild: a king stands for whatever a centre pile needs. Use yours to play your pile’s eight."
        ),
        position=quiet_classic_position(hand="5S 5D 10H JC KH", pile="8S 4D ...", centre="2 6"),
        goal=plays_from("pile"),
        solution=["K to 2", "pile to 2"],
        done=N_("In the centre that king is a seven, and stays one."),
        wrong=MistakeText("play", N_("The eight needs a seven, so the king belongs on the six.")),
    ),
    Step(
        say=N_("So a run is complete at the queen. Finish one, to make room for your pile’s ace."),
        position=quiet_classic_position(hand="3S 6D 9H 9C QH", pile="AD 10S ...", centre="4 J 7"),
        goal=plays_from("pile"),
        solution=["Q to 2", "pile to 2"],
        done=N_("Finished runs are set aside. When the stock runs out, they are shuffled into a new one."),
    ),
    Step(
        say=N_("A king on a side pile is still wild. Play your pile’s six."),
        position=quiet_classic_position(
            hand="2S 2D 8H 8C 9D", pile="6H 9S ...", centre="3 9", sides="JD / 5C KS"
        ),
        goal=plays_from("pile"),
        solution=["side 2 to 1", "side 2 to 1", "pile to 1"],
        done=N_("A king has no rank until it reaches the centre."),
        wrong=MistakeText("play", N_("The king has to be a four, for the five under it to follow.")),
    ),
]
_REFILLING = [
    Step(
        say=N_(
            "Each turn begins with a refill to five from the stock, the face-down cards on the left. End this turn, and play the four that you draw."
        ),
        position=quiet_classic_position(hand="7S 8D 9H 9C JD", pile="10C ...", stock="4H ...", centre="3"),
        goal=plays("4"),
        solution=["J to side 1", "4 to 1"],
        done=N_("The more cards leave your hand, the more new ones you see."),
    ),
    Step(
        say=N_(
            "Play all five cards to the centre, and you draw five more at once and go on. Reach your pile’s seven."
        ),
        position=quiet_classic_position(
            hand="3H 4S 5D 9C 10H", pile="7S 3C ...", stock="6D 2C 4H 9S 9D ...", centre="2 8"
        ),
        goal=plays_from("pile"),
        solution=["3 to 1", "4 to 1", "5 to 1", "9 to 2", "10 to 2", "6 to 1", "pile to 1"],
        done=N_("A last card put on a side pile brings no refill: it ends the turn."),
    ),
]
_REACHING = [
    Step(
        say=N_(
            "Before you play, count the way to your pile’s top. Use your hand and your side piles to reach this nine."
        ),
        position=quiet_classic_position(
            hand="3D 6H 10S JC KD", pile="9H 2S ...", centre="2 5", sides="4C / JH 7S"
        ),
        goal=plays_from("pile"),
        solution=["6 to 2", "side 2 to 2", "K to 2", "pile to 2"],
        done=N_("The six from the hand, the seven from a side pile, and the king as an eight."),
        wrong=MistakeText("play", N_("Build on the five, and keep the king for the rank that you lack.")),
    ),
    Step(
        say=N_("Your last card is a two, and no place is free. Win in this turn."),
        position=quiet_classic_position(
            hand="AH 5S 8D 10C KC", pile="2D", centre="9 4 6", sides="JS 5H / 9D"
        ),
        goal=wins(),
        solution=["10 to 1", "side 1 to 2", "side 1 to 1", "K to 1", "A to 1", "pile to 1"],
        done=N_("You finished one run to start another."),
        wrong=MistakeText(
            "play",
            N_("Finish the run on the nine. You need the buried jack for that, and the king as a queen."),
        ),
    ),
]
_NUMBERS = [
    Step(
        say=N_(
            "The Skip-Bo rules are the same game with number cards: runs go from 1 to 12. Reach the 3 on your pile."
        ),
        position=quiet_classic_position("skipbo", hand="1 2 7 9 11", pile="3 8 ..."),
        goal=plays_from("pile"),
        solution=["1 to 1", "2 to 1", "pile to 1"],
        done=N_("There are four centre piles, and each player’s pile has 30 cards."),
    ),
    Step(
        say=N_("Wild cards take the place of kings, and a 12 completes a run. Reach the 1 on your pile."),
        position=quiet_classic_position(
            "skipbo", hand="4 7 9 10 X", pile="1 9 ...", centre="2 10 4 7", sides="6 / 12"
        ),
        goal=plays_from("pile"),
        solution=["X to 2", "side 2 to 2", "pile to 2"],
        done=N_("Of the 162 cards, 18 are wild."),
        wrong=MistakeText("play", N_("The wild card has to be an 11, for the 12 to follow.")),
    ),
]
_STUCK = [
    Step(
        say=N_(
            "Nothing fits, and nothing is left to draw. Put your cards on side piles, and see how such a game ends."
        ),
        position=_nothing_to_draw("QH", 16),
        goal=wins(),
        solution=["10 to side 1", "9 to side 1"],
        done=N_(
            "After two such rounds with no card played to the centre, the smaller pile wins. Yours is smaller by one."
        ),
    ),
    Step(
        say=N_("Again nothing is left to draw, and this time your pile is the larger. Play for a draw."),
        position=_nothing_to_draw("6D QH", 17),
        goal=draws(),
        solution=["pile to 1", "10 to side 1", "9 to side 1"],
        done=N_("The piles are equal, so it is a draw."),
        wrong=N_("The smaller pile won. Play your six while you can."),
    ),
]
_PILE_FIRST = [
    Step(
        say=N_("One place needs a five, and you have three to choose from. Play the best one."),
        position=quiet_classic_position(hand="2D 5H 8S 9C JH", pile="5S 10D ...", centre="4", sides="9D 5C"),
        goal=plays_from("pile"),
        solution=["pile to 1"],
        done=N_(
            "A bot that plays from its pile first wins nearly every game against one that plays from it last."
        ),
        wrong=MistakeText("play", N_("Only the pile counts, and that move left no place for its five.")),
    ),
]
_SAVE_KINGS = [
    Step(
        say=N_(
            "Your king fits anywhere, but would not bring your pile’s nine into play. Keep it, and end your turn."
        ),
        position=quiet_classic_position(hand="2S 6D 10H JC KS", pile="9H ...", centre="3 4"),
        goal=keeps("K") & ends_turn(),
        solution=["J to side 1"],
        done=N_("A king in the hand is ready for the moment when it counts."),
    ),
    Step(
        say=N_("Now the moment has come. Spend the king where it does most good."),
        position=quiet_classic_position(hand="2S 4C 7D 10H KS", pile="9H 5D ...", centre="3 6"),
        goal=plays_from("pile"),
        solution=["7 to 2", "K to 2", "pile to 2"],
        done=N_(
            "A bot that saves its kings for this wins more than six games in ten against one that spends them at once."
        ),
        wrong=MistakeText("play", N_("The king has to be the eight, on top of your seven.")),
    ),
]

LESSONS = (
    Lesson(N_("Playing from the pile"), _PILE, name="classic-pile"),
    Lesson(N_("Ending a turn"), _DISCARDING, name="classic-turn"),
    Lesson(N_("Playing from side piles"), _SIDES, name="classic-sides"),
    Lesson(N_("Kings and queens"), _KINGS, name="classic-kings"),
    Lesson(N_("Five new cards"), _REFILLING, name="classic-refill"),
    Lesson(N_("Reaching the pile’s top"), _REACHING, name="classic-reach"),
    Lesson(N_("The Skip-Bo rules"), _NUMBERS, name="classic-numbers"),
    Lesson(N_("A stuck table"), _STUCK, name="classic-stuck"),
)
TACTICS = (
    Lesson(N_("The pile comes first"), _PILE_FIRST, name="classic-pile-first"),
    Lesson(N_("Save your kings"), _SAVE_KINGS, name="classic-save-kings"),
)

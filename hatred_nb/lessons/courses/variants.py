"""The variants, and the blocked table."""

from hatred_nb.engine.arrange import position
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import N_
from hatred_nb.lessons.courses.positions import quiet_position
from hatred_nb.lessons.goals import centre_reaches, plays, wins
from hatred_nb.lessons.judge import MistakeText
from hatred_nb.lessons.lesson import Lesson, Step

_JOKERS = Rules(jokers=4)
_THREE = Rules(players=3)

_SIMPLIFIED = [
    Step(
        say=N_("In the simplified game any card may start a centre pile. Start one with your six."),
        position=position("easy", hand="6H", pile="9S ..."),
        goal=plays("6"),
        solution=["6 to 1"],
        done=N_("No more waiting for aces."),
    ),
    Step(
        say=N_(
            "Any higher card may follow, not only the next. Play all three cards. If a card can go to several piles, click it and then the pile."
        ),
        position=position("easy", hand="5C 8D JS", centre="3 Q Q 9"),
        goal=plays("5 8 J"),
        solution=["5 to 1", "8 to 1", "J to 4"],
        done=N_("A run may skip ranks here, but it never goes down."),
    ),
    Step(
        say=N_("A king fits anywhere, and finishes the run. Use it to make room for your two."),
        position=position("easy", hand="2D KS", centre="7 9 J 5"),
        goal=plays("2"),
        solution=["K to 3", "2 to 3"],
        done=N_("Low cards are the hard ones to get rid of in this game."),
    ),
]
_JOKER = [
    Step(
        say=N_(
            "A joker stands for whatever rank a centre pile needs. Click it, then the pile where it will be a seven."
        ),
        position=quiet_position(_JOKERS, hand="X 5S 10D", centre="2 6"),
        goal=centre_reaches(7),
        solution=["X to 2"],
        done=N_("It keeps that rank, so this pile needs an eight now."),
        point=True,
    ),
    Step(
        say=N_(
            "A joker always fits, so while you hold one you must play, and cannot take. Use it as an ace."
        ),
        position=quiet_position(_JOKERS, hand="X 9S JD", pile="5C ...", centre="4 6"),
        goal=centre_reaches(1),
        solution=["X to 3"],
        done=N_("The five on your pile fitted, but the joker kept it out of reach."),
    ),
    Step(
        say=N_("Two gaps and two jokers. Win in this turn."),
        position=quiet_position(_JOKERS, hand="X X 5D 7C 8S", pile="", centre="9 3 J"),
        goal=wins(),
        solution=["X to 2", "5 to 2", "X to 2", "7 to 2", "8 to 2"],
        done=N_("Each joker bridged a gap in your hand."),
        wrong=MistakeText(
            "play", N_("You need both jokers to bridge the gaps: one as a four, and one as a six.")
        ),
    ),
    Step(
        say=N_(
            "With jokers in the simplified game, you name the rank. Play the joker so that your nine can follow it."
        ),
        position=position(Rules.preset("easy", jokers=4, centre_piles=1), hand="X 9S", centre="6"),
        goal=plays("X 9") & (lambda view: [card.rank for card in view.centre[0][-2:]] == [0, 9]),
        solution=["X as 8 to 1", "9 to 1"],
        done=N_("A seven or an eight: either leaves room for the nine."),
        wrong=MistakeText("play", N_("Play the joker first, as a rank below nine, and then the nine.")),
    ),
]
_MORE_PILES = [
    Step(
        say=N_(
            "You can agree on more centre piles. With six places, there is room for both of your aces: play them."
        ),
        position=quiet_position(Rules(centre_piles=6), hand="AS AD 7C 10H", centre="3 5 8 J"),
        goal=plays("A A"),
        solution=["A to 5", "A to 6"],
        done=N_("With four places, both would have had to wait for a king."),
    ),
    Step(
        say=N_("More runs mean more ranks are needed at once. Empty your hand."),
        position=quiet_position(Rules(centre_piles=6), hand="2C 4H 6D 9S QC", centre="3 5 8 J A 2"),
        goal=plays("2 4 6 9 Q"),
        solution=["2 to 5", "4 to 1", "6 to 2", "9 to 3", "Q to 4"],
        done=N_("Five cards on five different piles."),
    ),
]
_MORE_PLAYERS = [
    Step(
        say=N_(
            "Up to eight can play, with a deck for each. The turn goes round the table. Play your three, and later your six."
        ),
        position=position(
            _THREE, hand="3H 6S 9D 9C JH QS", centre="2", other_hands=["4 K K K K K", "5 K K K K K"]
        ),
        goal=plays("3 6"),
        solution=["3 to 1", "6 to 1"],
        done=N_("Everyone builds on the same centre piles."),
    ),
    Step(
        say=N_(
            "The first player with no cards left wins, and the game ends there. Both opponents are close: win now."
        ),
        position=position(
            _THREE, hand="5C 6H 10S", pile="", centre="4 9", other_hands=["6", "J"], other_piles=["", ""]
        ),
        goal=wins(),
        solution=["5 to 1", "6 to 1", "10 to 2"],
        done=N_("There is no second place."),
    ),
]
_PASSING = [
    Step(
        say=N_(
            "With nothing to play and nothing to take, a player passes. Play your four; you will then pass until your opponent has played a six."
        ),
        position=position(
            _JOKERS, hand="4D 7S", pile="", stock="", centre="3", other_hands="5C K K", other_piles="6H K"
        ),
        goal=wins(),
        solution=["4 to 1", "7 to 1"],
        done=N_("A pass is never a choice, so the table makes it for you."),
    ),
]
_BLOCKED = [
    Step(
        say=N_(
            "If everyone passes in a row, the table is blocked: the centre piles are set aside, and any card may start one. Play your four, watch, and then win."
        ),
        position=position(
            _JOKERS, hand="4D 9S", pile="", stock="", centre="3 6", other_hands="2H JC", other_piles="Q"
        ),
        goal=wins(),
        solution=["4 to 1", "9 to 1"],
        done=N_("So every game has a winner. The usual game never blocks, but one with jokers often does."),
    ),
    Step(
        say=N_(
            "This table was blocked earlier, and any card may still start a centre pile. Only two places are empty. Win in this turn."
        ),
        position=position(
            _JOKERS,
            hand="5C 6D 10H JS",
            pile="",
            stock="",
            centre="2 7",
            other_hands="3H",
            other_piles="",
            blocked=True,
        ),
        goal=wins(),
        solution=["5 to 3", "6 to 3", "10 to 4", "J to 4"],
        done=N_("Start each run with its lowest card."),
        wrong=MistakeText(
            "play",
            N_("You have two pairs of neighbours. Start each empty place with the lower card of a pair."),
        ),
    ),
]

VARIANTS = (
    Lesson(N_("The simplified game"), _SIMPLIFIED, name="simplified"),
    Lesson(N_("Playing with jokers"), _JOKER, name="jokers"),
    Lesson(N_("More centre piles"), _MORE_PILES, name="more-piles"),
    Lesson(N_("More players"), _MORE_PLAYERS, name="more-players"),
)
BLOCKED = (
    Lesson(N_("Passing"), _PASSING, name="passing"),
    Lesson(N_("When nobody can move"), _BLOCKED, name="blocked"),
)

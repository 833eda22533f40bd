"""Tactics. Each has won a match in benchmarks/tactics.py, under the name of its lesson."""

from hatred_nb.engine.arrange import position
from hatred_nb.i18n import N_
from hatred_nb.lessons.courses.positions import quiet_position
from hatred_nb.lessons.goals import ends_turn, keeps, plays, takes, wins
from hatred_nb.lessons.judge import MistakeText
from hatred_nb.lessons.lesson import Lesson, Step

_PILE_FIRST = [
    Step(
        say=N_(
            "Nothing in your hand fits, and neither does the top of your pile. The stock might be luckier. Which is the better place to take from?"
        ),
        position=quiet_position(hand="3C 9D JS", pile="QH ...", stock="8C ...", centre="5"),
        goal=takes("pile"),
        solution=["take pile"],
        done=N_(
            "Your pile has to go anyway. A bot that takes from its pile first wins seven games in ten against one that prefers the stock."
        ),
        wrong=N_("A card from the stock is one more to get rid of."),
    ),
    Step(
        say=N_(
            "Nothing fits yet, and the game is nearly over. Take the card that gives you the best chance to win."
        ),
        position=position(hand="8D", pile="7S", stock="JC", centre="5", other_hands="6H K", other_piles=""),
        goal=wins(),
        solution=["take pile", "7 to 1", "8 to 1"],
        done=N_("The seven did not fit when you took it, but it was ready when its moment came."),
        wrong=MistakeText("take", N_("A card from the stock is one more to get rid of.")),
    ),
]
_KEEP_PLAYING = [
    Step(
        say=N_(
            "It is tempting always to stop after one card, so as not to help your opponent. Here, play all that you can."
        ),
        position=position(hand="4H 5C 6D 10S 10D JC QH KS", centre="3", other_hands="5S 6H 7D K K K K K"),
        goal=plays("4 5 6"),
        solution=["4 to 1", "5 to 1", "6 to 1"],
        done=N_(
            "A bot that plays all it can wins more than eight games in ten against one that stops after a card."
        ),
        wrong=N_("Your opponent used the places that you left, and your cards must wait for another run."),
    ),
    Step(
        say=N_(
            "Finishing a run opens a place for your opponent’s aces too. Play on all the same, as far as you can."
        ),
        position=position(
            hand="QD KS AH 2C 7D 7S 9H 9C 10D", stock="", centre="J 4 4 5", other_hands="K A 2 10 10 10 J J"
        ),
        goal=plays("Q K A 2"),
        solution=["Q to 1", "K to 1", "A to 1", "2 to 1"],
        done=N_("A place that you do not use is used by your opponent."),
        wrong=N_("Your opponent used the places that you left, and your cards must wait for another run."),
    ),
]
_HOLD_BACK = [
    Step(
        say=N_(
            "There is one good time to stop early: while the stock lasts and you hold no king. Play only what you must."
        ),
        position=quiet_position(hand="4H 5C 6D 9S 9D JC", centre="3"),
        goal=keeps("5 6") & ends_turn(),
        solution=["4 to 1", "end"],
        done=N_(
            "A bot that stops just then wins more than six games in ten against one that always plays on."
        ),
        wrong=N_("You hold no king and the stock is not empty, so end your turn after one card."),
    ),
    Step(
        say=N_("The same hand, with a king in it. What now?"),
        position=quiet_position(hand="4H 5C 6D 9S 9D JC KH", centre="3"),
        goal=plays("4 5 6"),
        solution=["4 to 1", "5 to 1", "6 to 1"],
        done=N_("With a king in your hand, or no stock left, play all that fits."),
        wrong=N_("With a king in your hand, or no stock left, play all that fits."),
    ),
]
_LOWEST_FIRST = [
    Step(
        say=N_("In the simplified game the order matters. Play all four cards."),
        position=position("easy", hand="4S 7H 9C JD", centre="2 Q Q Q"),
        goal=plays("4 7 9 J"),
        solution=["4 to 1", "7 to 1", "9 to 1", "J to 1"],
        done=N_(
            "Lowest first. A bot that plays so wins more than eight games in ten against one that starts high."
        ),
        wrong=MistakeText("play", N_("That card took the last place for a lower one in your hand.")),
    ),
    Step(
        say=N_("One place is empty. Win in this turn."),
        position=position("easy", hand="2H 3S 6C 10D", pile="", centre="8 J - 9"),
        goal=wins(),
        solution=["2 to 3", "3 to 3", "6 to 3", "10 to 4"],
        done=N_("An empty place is for your lowest card."),
        wrong=MistakeText("play", N_("That card took the last place for a lower one in your hand.")),
    ),
]

LESSONS = (
    Lesson(N_("Your pile before the stock"), _PILE_FIRST, name="pile-first"),
    Lesson(N_("Play all that fits"), _KEEP_PLAYING, name="keep-playing"),
    Lesson(N_("When to hold back"), _HOLD_BACK, name="hold-back"),
    Lesson(N_("Lowest card first"), _LOWEST_FIRST, name="lowest-first"),
)

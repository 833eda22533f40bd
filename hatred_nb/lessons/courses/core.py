"""The core course. Each word is explained in the step that first uses it."""

from hatred_nb.engine.arrange import position
from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import N_
from hatred_nb.lessons.courses.positions import quiet_position
from hatred_nb.lessons.goals import centre_reaches, ends_turn, keeps, plays, takes, wins
from hatred_nb.lessons.lesson import Lesson, Step

_TABLE = [
    Step(
        say=N_(
            "The cards at the bottom are your hand. You get rid of them by playing them to the centre of the table. Click the ace, marked A."
        ),
        position=quiet_position(hand="AS 5C 7H 9D JS QC", pile="2H 8S"),
        goal=plays("A"),
        solution=["A to 1"],
        done=N_("One card fewer. Your opponent, at the top, is racing you to do the same."),
        point=True,
    ),
    Step(
        say=N_(
            "A new turn, and no card in your hand can go on the ace. But you also have a pile to get rid of. Click your pile, at the bottom left, to take its top card into your hand."
        ),
        position=quiet_position(hand="5C 7H 9D JS QC", pile="2H 8S", stock="6C ...", centre="AS"),
        goal=takes("pile"),
        solution=["take pile"],
        done=N_("The two is in your hand, and the next card of your pile is turned up."),
        wrong=N_("That was the stock, the spare cards. Your pile is at the bottom left."),
        point=True,
    ),
    Step(
        say=N_("Now play the two on the ace, and watch “cards left”. It counts your hand and your pile."),
        position=quiet_position(hand="5C 7H 9D JS QC 2H", pile="8S", centre="AS"),
        goal=plays("2"),
        solution=["2 to 1"],
        done=N_("That is the goal of the game: be the first with no cards left."),
        point=True,
    ),
]
_DEAL = [
    Step(
        say=N_(
            "Each player is dealt a pile of 20 and a hand of 5. The rest is the stock. The higher card on top of a pile starts, and that is yours. Play your ace."
        ),
        position=Game(deal=1526),
        goal=plays("A"),
        solution=["A to 1"],
        done=N_(
            "The ace is the lowest card. Then come 2 to 10, the jack (J), the queen (Q) and the king (K)."
        ),
        point=True,
    ),
    Step(
        say=N_(
            "If the top cards tie, the next ones decide. This time your opponent starts. Play your two on their ace."
        ),
        position=Game(deal=2414),
        goal=plays("2"),
        solution=["2 to 1"],
        done=N_(
            "The centre is shared: you build on each other’s cards. After playing, your opponent drew back up to five from the stock; more on that later."
        ),
        point=True,
    ),
]
_ACES = [
    Step(
        say=N_(
            "There are four places in the centre, each for one centre pile. Only an ace can start one. Start a centre pile."
        ),
        position=quiet_position(hand="5C AD 10S 3H JH"),
        goal=centre_reaches(1),
        solution=["A to 1"],
        done=N_("A card that you may play always glows."),
    ),
    Step(
        say=N_("Cards of the same rank lie together in your hand: ×2 means two of them. Play both aces."),
        position=quiet_position(hand="AH AC 7S 9D JC", centre="4"),
        goal=plays("A A"),
        solution=["A to 2", "A to 3"],
        done=N_("Each ace starts a centre pile of its own."),
    ),
]
_RUNS = [
    Step(
        say=N_(
            "A centre pile is a run: it goes up one rank at a time, and suits never matter. Put a three on the two."
        ),
        position=quiet_position(hand="3H 9S JD", centre="2S"),
        goal=centre_reaches(3),
        solution=["3 to 1"],
        done=N_("A card that may go on a centre pile is said to fit."),
    ),
    Step(
        say=N_(
            "Under each centre pile is the rank that it needs. You may play several cards in one turn. Build a run up to the queen."
        ),
        position=quiet_position(hand="10C JD QH 4S 7D", centre="5 9"),
        goal=centre_reaches(12),
        solution=["10 to 2", "J to 2", "Q to 2"],
        done=N_("Three cards gone in one turn."),
    ),
]
_MUST_PLAY = [
    Step(
        say=N_(
            "If a card in your hand fits, you must play. Try “End turn” if you like: it will not work. Then play the card."
        ),
        position=quiet_position(hand="2D 6S 9C QH", centre="5 10"),
        goal=plays("6"),
        solution=["6 to 1"],
        done=N_("Nobody may stall."),
    ),
    Step(
        say=N_("You must play even when it helps your opponent. Play, and watch the reply."),
        position=position(hand="4H 9S 9D JC QD QS", centre="3", other_hands="5C 6D 7S K K K K K"),
        goal=plays("4") & (lambda view: view.turns == 3),
        solution=["4 to 1"],
        done=N_("Your four let them play three cards. No wonder the game is called Hatred and Malice."),
    ),
]
_TAKING = [
    Step(
        say=N_(
            "When nothing in your hand fits, you take one card: from your pile or from the stock. If it fits, you play it. Get the six to the centre."
        ),
        position=quiet_position(hand="3C 9D JS", pile="6H ...", stock="10C ...", centre="5"),
        goal=centre_reaches(6),
        solution=["take pile", "6 to 1"],
        done=N_("Taking is the only way in which your pile ever shrinks."),
        wrong=N_("The six is on top of your pile. Take it from there."),
    ),
    Step(
        say=N_(
            "Your pile is empty now, so take from the stock, which lies face down. Play the card if it fits."
        ),
        position=quiet_position(hand="3C 9D JS", pile="", stock="8C ...", centre="7"),
        goal=plays("8"),
        solution=["take stock", "8 to 1"],
        done=N_("Lucky! A card from the stock is always a gamble."),
    ),
]
_MISFIT = [
    Step(
        say=N_(
            "If the card that you take does not fit, it stays in your hand and your turn ends. Take from your pile."
        ),
        position=quiet_position(hand="3C 4D 9D JS QH", pile="7H ...", stock="10C ...", centre="5"),
        goal=takes("pile") & ends_turn(),
        solution=["take pile"],
        done=N_("You hold six cards now. A hand can grow without limit."),
    ),
    Step(
        say=N_("Such a card is not wasted. Take the seven, and play it as soon as it fits."),
        position=position(
            hand="3C 4D 9D JS QH", pile="7H ...", stock="10C ...", centre="5", other_hands="6S K K K K K"
        ),
        goal=plays("7"),
        solution=["take pile", "7 to 1"],
        done=N_("Many turns are like this: you gather cards, and their moment comes later."),
        wrong=N_("The seven is on top of your pile. Take it from there."),
    ),
]
_OUT_OF_REACH = [
    Step(
        say=N_(
            "The five on your pile fits, but you may take only when nothing in your hand does. Click your pile to see, and then play from your hand."
        ),
        position=quiet_position(hand="9S 3D 3C 7H QD QS", pile="5C ...", centre="4 8"),
        goal=plays("9"),
        solution=["9 to 2"],
        done=N_("The five was in plain sight, and out of reach."),
    ),
    Step(
        say=N_(
            "Nor may you take once you have played. Play the nine, and get the five out on your next turn."
        ),
        position=quiet_position(hand="9S 3D 3C 7H QD QS", pile="5C ...", stock="JC ...", centre="4 8"),
        goal=plays("5"),
        solution=["9 to 2", "take pile", "5 to 1"],
        done=N_("You take only at the start of a turn in which nothing in your hand fits."),
        wrong=N_(
            "You took from the stock. Play the nine again, and on your next turn take the five from your pile."
        ),
    ),
]
_STOPPING = [
    Step(
        say=N_(
            "After your first card you may go on for as long as cards fit. Play all that you can: there are four."
        ),
        position=quiet_position(hand="AH 2C 7D 8S QC", centre="6"),
        goal=plays("A 2 7 8"),
        solution=["A to 2", "2 to 2", "7 to 1", "8 to 1"],
        done=N_("When nothing more fits, your turn ends by itself."),
    ),
    Step(
        say=N_("You may also stop. Play only the three, then click “End turn”."),
        position=quiet_position(hand="3H 4C 9D 9S JC QD", centre="2"),
        goal=keeps("4") & ends_turn(),
        solution=["3 to 1", "end"],
        done=N_("Only the first card is compulsory. The course on tactics shows when to stop."),
    ),
]
_REFILLING = [
    Step(
        say=N_(
            "After a turn in which you played, your hand is refilled to five from the stock. Play two cards and watch."
        ),
        position=quiet_position(hand="5H 6C 9D JS QD", stock="3S 10H ...", centre="4"),
        goal=plays("5 6") & ends_turn(),
        solution=["5 to 1", "6 to 1"],
        done=N_("Two cards out, two cards in. Refills stop when the stock runs out."),
    ),
    Step(
        say=N_("If you still hold five or more, there is no refill. Play both cards that fit."),
        position=quiet_position(hand="5H 6C 9D JS QD 3S 10H", centre="4"),
        goal=plays("5 6") & ends_turn(),
        solution=["5 to 1", "6 to 1"],
        done=N_("This time you really have two cards fewer."),
    ),
]
_KING = [
    Step(
        say=N_("A run ends with the king. Finish this one."),
        position=quiet_position(hand="QD KH 4S 8C", centre="5 J"),
        goal=centre_reaches(13),
        solution=["Q to 2", "K to 2"],
        done=N_("A finished run is set aside for good, and its place is empty again."),
    ),
    Step(
        say=N_("All four places are taken. Find a way to play your ace."),
        position=quiet_position(hand="AC KH 4S 9C", centre="5 7 Q 2"),
        goal=plays("A"),
        solution=["K to 3", "A to 3"],
        done=N_("The king made room for the ace."),
    ),
]
_WINNING = [
    Step(
        say=N_("You win the moment your pile and your hand are both empty. Win in this turn."),
        position=quiet_position(hand="7D 8S 3C", pile="", centre="6 2"),
        goal=wins(),
        solution=["3 to 2", "7 to 1", "8 to 1"],
        done=N_("There is no refill: the game ends with your last card."),
        wrong=N_("You stopped, so your hand was refilled. Play all three cards."),
    ),
    Step(
        say=N_(
            "The stock has run out, so there are no more refills. But an empty hand is not enough while your pile has a card. Win from here."
        ),
        position=quiet_position(hand="5D", pile="6S", stock="", centre="4"),
        goal=wins(),
        solution=["5 to 1", "take pile", "6 to 1"],
        done=N_("That is enough for a game."),
    ),
]
_FIRST_GAME = [
    Step(
        say=N_("A short real game, with piles of three. Get rid of all your cards first."),
        position=Game(Rules(decks=1, pile_size=3), deal=11922),
        goal=wins(),
        solution="A to 1, 2 to 1, take pile, take pile, take pile, 4 to 1, 5 to 1, 6 to 1, 7 to 1, take stock, 8 to 1, 9 to 1, "
        "10 to 1, Q to 1, K to 1, 2 to 2, 3 to 2, 4 to 2, 5 to 2, 6 to 2, 7 to 2, 8 to 2",
        done=N_("You won, and you know how to play! A full game is the same, with piles of 20."),
        wrong=N_(
            "Your opponent got there first. Take from your pile before the stock, and play all that fits."
        ),
        coached=True,
    ),
]

LESSONS = (
    Lesson(N_("The table and the goal"), _TABLE, name="table"),
    Lesson(N_("The deal and who starts"), _DEAL, name="deal"),
    Lesson(N_("Aces"), _ACES, name="aces"),
    Lesson(N_("Building runs"), _RUNS, name="runs"),
    Lesson(N_("You must play"), _MUST_PLAY, name="must-play"),
    Lesson(N_("Taking a card"), _TAKING, name="taking"),
    Lesson(N_("A card that does not fit"), _MISFIT, name="misfit"),
    Lesson(N_("Out of reach"), _OUT_OF_REACH, name="out-of-reach"),
    Lesson(N_("Going on or stopping"), _STOPPING, name="stopping"),
    Lesson(N_("Refilling"), _REFILLING, name="refilling"),
    Lesson(N_("The king"), _KING, name="king"),
    Lesson(N_("Winning"), _WINNING, name="winning"),
    Lesson(N_("Your first game"), _FIRST_GAME, name="first-game"),
)

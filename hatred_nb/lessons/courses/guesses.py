"""Polls whose answers a simulation can check. All three are about the default rules."""

from hatred_nb.i18n import N_
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.lessons.questions import Question

WHO_WINS = Question(
    N_("Two equal players play many games. Who do you think wins more of them?"),
    choices=[N_("The one who starts"), N_("The one who goes second"), N_("They win equally often")],
)
STARTER_WINS = Question(
    N_("Now put a number on it. Of 100 such games, how many does the one who starts win?")
)
TURNS = Question(
    N_("How many turns does a full game, with piles of 20, last on average? Count both players’ turns."),
    done=N_("Your guesses are noted. Now open Statistics, and check them on 100 games and then on 50,000."),
)
LESSON = Lesson(N_("Make your guesses"), [WHO_WINS, STARTER_WINS, TURNS], name="guess-first")

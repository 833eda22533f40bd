"""Exercises of the notebook on writing a bot. An answer is judged by what it does in real games."""

from collections.abc import Callable
from typing import Any

from hatred_nb.bots import BOTS
from hatred_nb.bots.asking import ask
from hatred_nb.bots.checking import BotCheck, check_bot
from hatred_nb.engine.game import Game
from hatred_nb.engine.moves import END, TAKE_STOCK, Move
from hatred_nb.engine.view import View
from hatred_nb.i18n import Phrase, msg, one_after_another, quoted
from hatred_nb.lessons.exercises.checking import NO_FUNCTION, Exercise, Judge

_DEALS = 6


def _mistake(report: BotCheck) -> Phrase:
    if not report.view:
        return report._message
    moves = quoted(", ".join(map(str, report.view.legal_moves)), 120)
    return one_after_another([report._message, msg("The legal moves were: {moves}.", moves=moves)], "\n")


def _behaves(wanted: Callable[[View], Move], facts: Callable[[View], Phrase] | None = None) -> Judge:
    """Returns a judge that compares a bot's moves with ``wanted``. ``facts`` adds to the feedback what decided the
    move.
    """

    def judge(answer: Any) -> Phrase | None:
        if not callable(answer):
            return NO_FUNCTION
        if not (report := check_bot(answer, games=2)):
            return _mistake(report)
        for deal in range(_DEALS):
            game = Game(deal=deal, bot_seed=0)
            while not game.over:
                view = game.view(game.to_move)
                if view.seat != deal % 2:
                    game.play(ask(BOTS["greedy"], game))
                    continue
                move, right = ask(answer, game), wanted(view)
                if (move.kind, move.source, move.rank) != (right.kind, right.source, right.rank):
                    fault = msg(
                        "With the choice of {moves}, your bot chose “{move}” where the task asks for “{right}”.",
                        moves=", ".join(map(str, view.legal_moves)),
                        move=str(move),
                        right=str(right),
                    )
                    return one_after_another([facts(view), fault]) if facts else fault
                game.play(move)
        return None

    return judge


def _stock_first(view: View) -> Move:
    return TAKE_STOCK if TAKE_STOCK in view.legal_moves else view.legal_moves[0]


def _one_card(view: View) -> Move:
    return END if view.has_played else view.legal_moves[0]


def _turn_so_far(view: View) -> Phrase:
    if view.has_played:
        return msg("Your bot has already played a card in this turn.")
    return msg("Your bot has played no card in this turn yet.")


def _their_top(view: View) -> Phrase:
    seat = view.seat or 0
    if top := view.pile_tops[1 - seat]:
        return msg(
            "Your bot is in seat {seat}, and the top of the opponent’s pile is {card}.",
            seat=seat,
            card=str(top),
        )
    return msg("Your bot is in seat {seat}, and the opponent’s pile is empty.", seat=seat)


def _no_gifts(view: View) -> Move:
    top = view.pile_tops[1 - (view.seat or 0)]
    safe = [move for move in view.legal_moves if top is None or move.rank != top.rank - 1]
    return (safe or view.legal_moves)[0]


def _beats_greedy(answer: Any) -> Phrase | None:
    from hatred_nb.stats.simulation import match

    if not callable(answer):
        return NO_FUNCTION
    if not (report := check_bot(answer, "classic", games=2)):
        return _mistake(report)
    result = match("classic", [answer, "greedy"], deals=100, seed=2718, jobs=1, progress=False)
    if result.partial:
        raise KeyboardInterrupt
    if result.interval[0] > 0.5:
        return None
    return msg(
        "On 100 fresh deals your bot won {percent}% of the games, which does not show it to be stronger than greedy.",
        percent=round(100 * result.win_rate),
    )


EXERCISES = (
    Exercise(
        "stock-first",
        judge=_behaves(_stock_first),
        hint=msg('Look through view.legal_moves for a move whose source is "stock".'),
        defines="stock_first",
        solution="""
            def stock_first(view, rng):
                for move in view.legal_moves:
                    if move.source == "stock":
                        return move
                return view.legal_moves[0]
        """,
    ),
    Exercise(
        "one-card",
        judge=_behaves(_one_card, _turn_so_far),
        hint=msg("view.has_played tells whether you have played a card in this turn."),
        defines="one_card",
        solution="""
            def one_card(view, rng):
                return "end" if view.has_played else view.legal_moves[0]
        """,
    ),
    Exercise(
        "no-gifts",
        judge=_behaves(_no_gifts, _their_top),
        hint=msg(
            "The opponent's top card is view.pile_tops[1 - view.seat], or None if that pile is empty. Its number is its .rank."
        ),
        defines="no_gifts",
        solution="""
            def no_gifts(view, rng):
                top = view.pile_tops[1 - view.seat]
                for move in view.legal_moves:
                    if top is None or move.rank != top.rank - 1:
                        return move
                return view.legal_moves[0]
        """,
    ),
    # It has no solution, since that would also answer a graded task of the course.
    Exercise(
        "own-idea",
        judge=_beats_greedy,
        hint=msg("Watch what becomes of greedy's side piles. How many of its discards can it still reach?"),
    ),
)

"""The exercises of the tour of the engine."""

from typing import Any

from hatred_nb.engine.arrange import position
from hatred_nb.engine.cards import ACE, write_cards
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.game import Game, moments
from hatred_nb.engine.plays import places_for
from hatred_nb.i18n import Message, msg, quoted
from hatred_nb.lessons.exercises.checking import NO_FUNCTION, Exercise


def _judge_aces(count_aces: Any) -> Message | None:
    if not callable(count_aces):
        return NO_FUNCTION
    for hand in ("AS 7H AD", "2C KD", "AS AH AD AC 9S"):
        view = position(hand=hand).view(0)
        right = sum(card.rank == ACE for card in view.hand)
        if (given := count_aces(view)) != right:
            return msg(
                "For the hand {hand} it gave {given}, but the answer is {right}.",
                hand=write_cards(view.hand),
                given=quoted(repr(given)),
                right=right,
            )
    return None


def _judge_moves(moves: Any) -> Message | None:
    if not isinstance(moves, list | tuple):
        return msg("Give a list of moves, such as {example}.", example='["5 to 1", "end"]')
    game = position(hand="AD KS QH 2C", pile="", centre="J 5 5 9")
    for move in moves:
        try:
            game.play(move)
        except IllegalMove as error:
            return msg("“{move}” is refused. {cause}", move=quoted(move), cause=error)
    return None if game.winner == 0 else msg("You still hold {hand}.", hand=write_cards(game.view(0).hand))


def _judge_position(game: Any) -> Message | None:
    if not isinstance(game, Game) or game.to_move != 0:
        return msg("Give the game that hn.position(...) returns.")
    if game.rules.style != "hatred":
        return msg(
            "In the classic style you play straight from your pile, and never take. Use the hatred style."
        )
    now = moments(game)[-1].position
    if not now.pile or not places_for(now, now.pile[0].rank):
        return msg("The top card of the pile must fit a centre pile.")
    return (
        msg("The top card can still be taken, since nothing in the hand fits.")
        if game.is_legal("take pile")
        else None
    )


def _judge_play_out(play_out: Any) -> Message | None:
    if not callable(play_out):
        return NO_FUNCTION
    for deal in (1, 2, 3):
        game = Game("quick", deal=deal)
        model, given = game.copy(), play_out(game)
        while not model.over:
            model.play(model.legal_moves[0])
        if given != model.turns:
            return msg(
                "For deal {deal} it gave {given}, but that game ends on turn {right}.",
                deal=deal,
                given=quoted(repr(given)),
                right=model.turns,
            )
    return None


EXERCISES = (
    Exercise(
        "count-aces",
        judge=_judge_aces,
        hint=msg("Go through view.hand. An ace is a card whose rank is 1."),
        defines="count_aces",
        solution="""
            def count_aces(view):
                return sum(card.rank == 1 for card in view.hand)
        """,
    ),
    Exercise(
        "winning-moves",
        judge=_judge_moves,
        hint=msg("The ace needs an empty place, and a king makes one."),
        defines="moves",
        solution='moves = ["Q to 1", "K to 1", "A to 1", "2 to 1"]',
    ),
    Exercise(
        "out-of-reach",
        judge=_judge_position,
        hint=msg("You may take only when nothing in your hand fits. So let something fit."),
        defines="my_position",
        solution='my_position = hn.position(hand="AS", pile="5C", centre="4")',
    ),
    Exercise(
        "play-out",
        judge=_judge_play_out,
        hint=msg("Loop while the game is not over, and then return game.turns."),
        defines="play_out",
        solution="""
            def play_out(game):
                while not game.over:
                    game.play(game.legal_moves[0])
                return game.turns
        """,
    ),
)

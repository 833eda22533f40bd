"""Asking a bot for its move."""

from hatred_nb.bots.registry import Bot, bot_name
from hatred_nb.bots.rng import BotRandom, bot_key
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.game import Game, moments, refusal_of
from hatred_nb.engine.moves import Move, as_move
from hatred_nb.i18n import HatredError, msg, quoted

# In the classic style a bot could play the same few cards through one reshuffle after another, for ever.
LONGEST_TURN = 5000


class BotError(HatredError):
    """A bot raised an error, or returned something other than a legal move."""


def ask(bot: Bot, game: Game) -> Move:
    """A legal move from the bot, which sees only the view of the seat to move."""
    played = moments(game)
    seat = played[-1].position.seat
    if len(played) > LONGEST_TURN and played[-LONGEST_TURN - 1].position.turn == game.turns:
        raise BotError(
            msg(
                "The bot {name} never ends its turn: it has made {count} moves in it.",
                name=bot_name(bot),
                count=LONGEST_TURN,
            )
        )
    view = played[-1].view(seat)
    try:
        answer = bot(view, BotRandom(bot_key(game.bot_seed, seat, len(played) - 1)))
    except (Exception, SystemExit) as error:
        cause = quoted(f"{type(error).__name__}: {error}", 300)
        raise BotError(
            msg("The bot {name} raised an error. {cause}", name=bot_name(bot), cause=cause)
        ) from error
    for move in view.legal_moves:
        if move is answer:
            return move
    try:
        move = as_move(answer)
        if refusal := refusal_of(game, move):
            raise IllegalMove(refusal)
    except IllegalMove as error:
        raise BotError(
            msg(
                "The bot {name} returned “{answer}”, which is not a legal move.",
                name=bot_name(bot),
                answer=quoted(answer),
            )
        ) from error
    return move

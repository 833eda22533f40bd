"""Asks a bot for its move, and plays whole games between bots."""

from collections.abc import Sequence
from typing import NamedTuple

from hatred_nb.bots import Bot, bot_name
from hatred_nb.bots.rng import rng_for
from hatred_nb.engine.deal import Start
from hatred_nb.engine.errors import IllegalMove
from hatred_nb.engine.game import Game, checked_move, moments
from hatred_nb.engine.history import Log, new_log, with_events
from hatred_nb.engine.house_rules import HouseRuleError
from hatred_nb.engine.moves import Move
from hatred_nb.engine.position import Position
from hatred_nb.engine.styles import STYLES, allowed_moves
from hatred_nb.engine.view import view_of
from hatred_nb.i18n import HatredError, msg, quoted, say

# The most moves in one turn. In the classic style a bot could otherwise replay a few cards through reshuffles for
# ever.
MAX_TURN_MOVES = 5000


class BotError(HatredError):
    """A bot raised an error, or returned something other than a legal move."""


class FinishedGame(NamedTuple):
    position: Position
    moves: list[str]  # as text, with "" for each that was the first that the plain rules allow
    forced: int  # how many of them were the only legal move


def ask(bot: Bot, game: Game) -> Move:
    """Returns the bot's legal move, or raises BotError. The bot sees only the view of the seat to move."""
    played = moments(game)
    now, seat = played[-1], played[-1].position.seat
    if len(played) > MAX_TURN_MOVES and played[-MAX_TURN_MOVES - 1].position.turn == game.turns:
        raise endless_turn(bot)
    try:
        answer = bot(now.view(seat), rng_for(game.bot_seed, seat, len(played) - 1))
    except (Exception, SystemExit) as error:
        raise bot_raised(bot, error) from error
    return checked_answer(bot, answer, now.position, now.legal_moves, now.log)


def play_out(start: Start, seated: Sequence[Bot], bot_seed: int) -> FinishedGame:
    """Plays the same game as ``ask`` and ``Game.play`` would, but faster, since it keeps no earlier position."""
    position, moves = start.position.copy(), list[str]()
    legal_moves, make = STYLES[position.rules.style][:2]
    log = new_log(position.rules.players, start.events)
    count, forced, has_house_rules = 0, 0, bool(position.rules.house_rules)
    try:
        while not position.over:
            turn, seat, too_many = position.turn, position.seat, count + MAX_TURN_MOVES
            bot = seated[seat]
            while position.turn == turn and not position.over:
                if count == too_many:
                    raise endless_turn(bot)
                legal = plain = legal_moves(position)
                if has_house_rules:
                    legal = allowed_moves(position, plain, log)
                if len(legal) == 1:
                    forced += 1
                try:
                    move = bot(view_of(position, legal, log, seat), rng_for(bot_seed, seat, count))
                except (Exception, SystemExit) as error:
                    raise bot_raised(bot, error) from error
                if move is not legal[0]:
                    move = checked_answer(bot, move, position, legal, log)
                moves.append("" if move is plain[0] else str(move))
                log = with_events(log, make(position, move))
                count += 1
    except BotError as error:
        failure = BotError(
            msg("Deal {deal}, turn {turn}. {cause}", deal=start.deal, turn=position.turn, cause=error)
        )
        failure.add_note(say(msg("hn.check_bot shows the position in which a bot goes wrong.")))
        raise failure from error.__cause__
    except HouseRuleError as error:
        error.add_note(say(msg("This was deal {deal}.", deal=start.deal)))
        raise
    return FinishedGame(position, moves, forced)


def checked_answer(
    bot: Bot, answer: Move | str, position: Position, legal_moves: tuple[Move, ...], log: Log
) -> Move:
    for move in legal_moves:
        if move is answer:
            return move
    try:
        return checked_move(position, legal_moves, log, answer)
    except IllegalMove as error:
        raise BotError(
            msg(
                "The bot {name} returned “{answer}”, which is not a legal move.",
                name=bot_name(bot),
                answer=quoted(answer),
            )
        ) from error


def bot_raised(bot: Bot, error: BaseException) -> BotError:
    cause = quoted(f"{type(error).__name__}: {error}", 300).rstrip(".") + "."
    return BotError(msg("The bot {name} raised an error. {cause}", name=bot_name(bot), cause=cause))


def endless_turn(bot: Bot) -> BotError:
    return BotError(
        msg(
            "The bot {name} never ends its turn: it has made {count} moves in it.",
            name=bot_name(bot),
            count=MAX_TURN_MOVES,
        )
    )

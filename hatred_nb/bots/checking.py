"""``hn.check_bot``: finds the usual mistakes in a bot, and shows the position in which it makes one."""

from __future__ import annotations

import inspect
import random
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import product
from typing import Any

from hatred_nb.arguments import as_int
from hatred_nb.bots import BOTS, Bot, as_bot, bot_name
from hatred_nb.bots.asking import ask
from hatred_nb.bots.rng import BotRandom, bot_key
from hatred_nb.engine.arrange import position
from hatred_nb.engine.deal import LAST_DEAL
from hatred_nb.engine.errors import IllegalMove, whole_number
from hatred_nb.engine.game import Game, moments, refusal_of
from hatred_nb.engine.moves import Move, as_move
from hatred_nb.engine.rules import Rules, as_rules, write_rules
from hatred_nb.engine.source_lines import failed_line
from hatred_nb.engine.view import View
from hatred_nb.i18n import Phrase, msg, one_after_another, plural, quoted, say

_NOT_REPEATABLE = msg(
    "The bot uses chance from outside rng, or remembers earlier calls, so its games cannot be repeated. "
    "Write rng.choice(...) in place of random.choice(...)."
)


@dataclass(frozen=True, repr=False)
class BotCheck:
    """The result of ``check_bot``, which is true if no mistake was found.

    Otherwise ``problem`` names the mistake, and ``game`` stands just before it.
    """

    problem: str | None
    game: Game | None
    _message: Phrase

    @property
    def view(self) -> View | None:
        """What the bot was shown."""
        return self.game.view(self.game.to_move) if self.game else None

    def __bool__(self) -> bool:
        return self.problem is None

    def _legal_moves(self) -> str:
        assert self.game
        moves, rules = quoted(", ".join(map(str, self.game.legal_moves)), 300), write_rules(self.game.rules)
        return say(msg("Legal moves under the rules “{rules}”: {moves}", rules=rules, moves=moves))

    def __repr__(self) -> str:
        return (
            f"{say(self._message)}\n{self.view!r}\n{self._legal_moves()}" if self.game else say(self._message)
        )

    def _repr_html_(self) -> str:
        shown = ""
        if view := self.view:
            picture = b64encode(view._repr_svg_().encode()).decode()
            shown = (
                f'<p>{escape(self._legal_moves())}</p><img alt="{escape(repr(view))}" '
                f'style="max-width:100%" src="data:image/svg+xml;base64,{picture}">'
            )
        return (
            f'<div style="border-left: 4px solid {"#1d8a58" if self else "#d2452f"}; padding: 4px 10px">'
            f"<p>{escape(say(self._message))}</p>{shown}</div>"
        )


class _BotMistake(Exception):
    def __init__(self, problem: str, message: Phrase) -> None:
        self.problem, self.message = problem, message


def check_bot(bot: Bot | str, rules: Rules | str = "hatred", *, games: int = 20) -> BotCheck:
    """Try a bot in every seat against ``greedy`` and ``random``, and report its first mistake.

    It is also asked for a move in the rare kinds of position, which its own games may never reach.
    If it seems to hang, interrupt it: the report shows the position that it was thinking about.

    >>> def careless(view, rng):
    ...     return "end"
    >>> hn.check_bot(careless).problem
    'illegal'
    """
    bot, rules, games = as_bot(bot), as_rules(rules), whole_number("games", as_int(games), 1, 100_000)
    if not _takes_view_and_rng(bot):
        return BotCheck(
            "signature", None, msg("A bot takes two arguments: def {name}(view, rng).", name=bot_name(bot))
        )
    try:
        for number in range(games):
            game = Game(rules, deal=number, bot_seed=LAST_DEAL - number)
            opponent = BOTS["random" if number // rules.players % 2 else "greedy"]
            while not game.over:
                game.play(
                    _checked_move(bot, game)
                    if game.to_move == number % rules.players
                    else ask(opponent, game)
                )
        for game in _rare_positions(rules):
            _checked_move(bot, game)
    except _BotMistake as mistake:
        return BotCheck(mistake.problem, game, mistake.message)
    passed = plural(
        "{name} played {n} game under the rules “{rules}” with no mistake.",
        "{name} played {n} games under the rules “{rules}” with no mistake.",
        games,
        name=bot_name(bot),
        rules=write_rules(rules),
    )
    return BotCheck(None, None, passed)


def _rare_positions(rules: Rules) -> Iterator[Game]:
    """Yields positions in which a hand, a pile or the stock has run out."""
    if rules.style == "hatred":
        for pile, stock, other_pile in product(("...", ""), repeat=3):
            yield position(rules, hand="9", pile=pile, stock=stock, other_piles=other_pile)
        return
    for pile in ("Q ...", "A ..."):  # a hand stays empty only if the spare cards all lie on side piles
        spare = position(rules, hand="", pile=pile, stock="").view(0).set_aside
        yield position(rules, hand="", pile=pile, stock="", other_sides="? " * len(spare))


def _takes_view_and_rng(bot: Any) -> bool:
    try:
        inspect.signature(bot).bind(None, None)
    except TypeError:
        return False
    except ValueError:  # it has no signature to inspect, so any mistake shows when it is called
        pass
    return True


def _checked_move(bot: Bot, game: Game) -> Move:
    """Asks the bot twice with equal generators, and returns its move if the answers are legal and equal."""
    shared = random.getstate()
    first, second = (_legal(_answer(bot, game), game) for _ in range(2))
    if first != second or random.getstate() != shared:
        raise _BotMistake("randomness", _NOT_REPEATABLE)
    return first


def _answer(bot: Bot, game: Game) -> Any:
    view = game.view(game.to_move)
    try:
        return bot(view, BotRandom(bot_key(game.bot_seed, view.seat or 0, len(moments(game)) - 1)))
    except KeyboardInterrupt as error:
        stopped = msg("The bot was interrupted while it was thinking.")
        raise _BotMistake("interrupted", one_after_another([stopped, *failed_line(error, bot)])) from None
    except (Exception, SystemExit) as error:
        cause = quoted(f"{type(error).__name__}: {error}", 300)
        raised = msg(
            "The bot {name} raised an error. {cause}", name=bot_name(bot), cause=cause.rstrip(".") + "."
        )
        raise _BotMistake("exception", one_after_another([raised, *failed_line(error, bot)])) from None


def _legal(answer: Any, game: Game) -> Move:
    if answer is None:
        raise _BotMistake(
            "none", msg("The bot returned None. Every path through it must end in return and a move.")
        )
    if isinstance(answer, Move) and answer in game.legal_moves:
        return answer
    if not isinstance(answer, Move | str):
        raise _BotMistake(
            "illegal",
            msg(
                "The bot returned {answer}, which is not a move. Return one of view.legal_moves.",
                answer=quoted(repr(answer), 80),
            ),
        )
    try:
        move = as_move(answer)
        if refusal := refusal_of(game, move):
            raise IllegalMove(refusal)
    except IllegalMove as error:
        raise _BotMistake(
            "illegal",
            msg("The bot's move “{answer}” is refused. {reason}", answer=quoted(answer), reason=error),
        ) from None
    return move

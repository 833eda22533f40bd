"""A second try at a decision that went wrong, and what the coach says of it."""

from hatred_nb.coach.verdicts import Verdict, verdict
from hatred_nb.coach.wording import describe, points
from hatred_nb.engine.choices import effect
from hatred_nb.engine.moves import Move
from hatred_nb.i18n import Phrase, msg, one_after_another


class Attempt:
    """``found`` is the good move, once the player has made it or asked for it."""

    def __init__(self, index: int, mistake: Verdict) -> None:
        self.index, self.mistake, self.view = index, mistake, mistake.view
        self.found: Move | None = None
        self.remark: Phrase = msg(
            "In the game you chose “{move}”. Find a better move.", move=describe(mistake.move, self.view)
        )

    def _is(self, move: Move, other: Move) -> bool:
        return effect(self.view, move) == effect(self.view, other)

    def judge(self, move: Move) -> None:
        """Take a legal move. One that the coach cannot fault is as good as its own."""
        mistake = self.mistake
        if self._is(move, mistake.best):
            self.found, self.remark = (
                move,
                one_after_another(
                    [
                        msg("Yes, that is the best move: it saves about {loss}.", loss=points(mistake.loss)),
                        mistake._reason,
                    ]
                ),
            )
        elif self._is(move, mistake.move):
            self.remark = msg("That is the move you made in the game. Try another.")
        elif (judged := verdict(self.view, move)).is_mistake or judged.loss > mistake.loss / 2:
            self.remark = msg("That move costs about {loss} too. Try another.", loss=points(judged.loss))
        else:
            best = describe(mistake.best, self.view)
            self.found, self.remark = move, msg("Good: that is about as strong as “{best}”.", best=best)

    def give_up(self) -> None:
        self.found = best = self.mistake.best
        answer = msg("The better move was “{best}”.", best=describe(best, self.view))
        self.remark = one_after_another([answer, self.mistake._reason])

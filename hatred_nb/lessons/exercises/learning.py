"""Exercises of the notebook that teaches a bot to play. An answer is judged on the observations of real games."""

from collections.abc import Callable, Iterator
from typing import Any

from hatred_nb.engine.cards import KING
from hatred_nb.engine.game import Game
from hatred_nb.engine.moves import END
from hatred_nb.engine.view import View
from hatred_nb.i18n import Phrase, msg
from hatred_nb.lessons.exercises.checking import NO_FUNCTION, Exercise, Judge, agrees, shown

_DEALS = 3


def _views() -> Iterator[View]:
    for deal in range(_DEALS):
        game = Game(deal=deal)
        while not game.over:
            yield game.view(game.to_move)
            game.play(game.legal_moves[0])


def _on_observations(fault: Callable[[View, Any], Phrase | None]) -> Judge:
    def judge(answer: Any) -> Phrase | None:
        from hatred_nb.rl import observe

        if not callable(answer):
            return NO_FUNCTION
        return next(filter(None, (fault(view, answer(observe(view))) for view in _views())), None)

    return judge


def _shown(given: Any) -> str:
    return shown(given.tolist() if hasattr(given, "tolist") else given)


def _kings(view: View) -> int:
    return sum(card.rank == KING for card in view.hand)


def _miscounted(view: View, given: Any) -> Phrase | None:
    if agrees(given, _kings(view), 1e-3):
        return None
    return msg(
        "For the hand {hand} it gave {given}, but the answer is {right}.",
        hand=" ".join(map(str, view.hand)),
        given=_shown(given),
        right=_kings(view),
    )


def _misplayed(view: View, given: Any) -> Phrase | None:
    from hatred_nb.rl import encoding

    move = END if END in view.legal_moves and not _kings(view) else view.legal_moves[0]
    if agrees(given, action := encoding().moves.index(move), 0):
        return None
    return msg(
        "For the hand {hand}, with the choice of {moves}, it gave {given}. The task asks for action {action}, “{move}”.",
        hand=" ".join(map(str, view.hand)),
        moves=", ".join(map(str, view.legal_moves)),
        given=_shown(given),
        action=action,
        move=str(move),
    )


def _best_legal(answer: Any) -> Phrase | None:
    import numpy as np

    if not callable(answer):
        return NO_FUNCTION
    for scores, mask, right in (
        ([0.5, 2.0, 1.0, 0.0], [1, 0, 1, 1], 2),
        ([3.0, 1.0, 0.5, 2.0], [1, 1, 0, 0], 0),
        ([-3.0, 4.0, -2.0, -1.0], [1, 0, 0, 1], 3),
        ([9.0, -5000.0, 7.0, -4000.0], [0, 1, 0, 1], 3),
    ):
        given = answer(np.array(scores), np.array(mask, np.int8))
        if not agrees(given, right, 0):
            return msg(
                "For the scores {scores} and the mask {mask} it gave {given}, but the answer is {right}.",
                scores=str(scores),
                mask=str(mask),
                given=_shown(given),
                right=right,
            )
    return None


EXERCISES = (
    Exercise(
        "read-kings",
        judge=_on_observations(_miscounted),
        hint=msg(
            'Multiply the numbers by code.divisors, and take the slice code.fields["hand"]. A king’s rank is 13.'
        ),
        solution="""
            def kings(seen):
                code = hn.rl.encoding("hatred")
                counts = seen["observation"] * code.divisors
                return round(counts[code.fields["hand"]][13])
        """,
    ),
    Exercise(
        "best-legal",
        judge=_best_legal,
        hint=msg(
            "A score may be below 0, so multiplying by the mask will not do. See how think uses np.where."
        ),
        solution="""
            import numpy as np

            def best_legal(scores, mask):
                return np.where(mask, scores, -np.inf).argmax()
        """,
    ),
    Exercise(
        "wait-for-a-king",
        judge=_on_observations(_misplayed),
        hint=msg("The last action is always “end”, and argmax finds the first 1 of the mask."),
        solution="""
            def waiter(seen):
                code = hn.rl.encoding("hatred")
                mask, end = seen["action_mask"], code.moves.index("end")
                has_king = seen["observation"][code.fields["holds"]][13]
                return end if mask[end] and not has_king else mask.argmax()
        """,
    ),
)

"""Playouts from a position in which every hand is known, and only the face-down cards are dealt at random."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from hatred_nb.engine.cards import KING
from hatred_nb.engine.game import Moment
from hatred_nb.engine.moves import Move
from hatred_nb.fast.knowledge import knowledge


class OpenHands:
    """All seats play alike in these playouts, so that before the deal each has its fair share."""

    def __init__(self, moment: Moment) -> None:
        from hatred_nb.fast.playouts import Playouts  # which loads numba

        position = moment.position
        view = moment.view(position.seat)
        known = knowledge(view, trusting=False)
        face_down = chain(
            position.stock,
            *(pile[len(seen) :] for pile, seen in zip(position.piles, known.piles, strict=True)),
        )
        unseen = Counter(card.rank for card in face_down)
        known = known._replace(
            hands=[list(hand) for hand in position.hands],
            barred=[[] for _ in position.hands],
            unseen=[unseen[rank] for rank in range(KING + 1)],
        )
        self._playouts = Playouts(view, known, range(view.rules.players))
        self.usual: Move = self._playouts.usual_move()

    def worth(self, seat: int, move: Move, samples: int, seed: int) -> float:
        """The seat's winning chances after this move."""
        winners: Sequence[int] = self._playouts.winners([move], samples, seed)[0]
        return winners.count(seat) / samples

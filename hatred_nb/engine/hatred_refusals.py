"""Why a move in the hatred style is refused, and what the player can do instead.

Only the mover's hand and public cards go into these words.
"""

from hatred_nb.engine.cards import JOKER, Card
from hatred_nb.engine.errors import Refusal
from hatred_nb.engine.hatred import legal_moves, named_card
from hatred_nb.engine.moves import END, TAKE_PILE, TAKE_STOCK, Move
from hatred_nb.engine.position import Position
from hatred_nb.i18n import N_, Message, either, msg
from hatred_nb.i18n.ranks import RankName


def advice(position: Position) -> Message:
    """What the player to move can do."""
    legal = legal_moves(position)
    if legal == (END,):
        return msg("All you can do is end your turn.")
    if END in legal:
        return msg("Play another card, or end your turn.")
    if legal[0].kind == "play":
        return msg("Play a card that fits.")
    if legal == (TAKE_PILE,):
        return msg("Take the top card of your pile.")
    if legal == (TAKE_STOCK,):
        return msg("Take a card from the stock.")
    return msg("Take a card from your pile or the stock.")


def why_not(position: Position, move: Move) -> Refusal | None:
    if move.kind == "discard" or move.source == "side":
        return _refuse(position, "no-side-piles", N_("This game has no side piles. {advice}"))
    if move.kind == "take":
        return _why_not_take(position, move)
    if move.kind == "end":
        return _why_not_end(position)
    if move.source == "pile":
        return _refuse(
            position,
            "play-from-pile",
            N_("Cards are played from the hand, never straight from the pile. {advice}"),
        )
    return _why_not_play(position, move)


def why_unplayable(position: Position, card: Card) -> Refusal:
    """Why a card in the hand fits no centre pile."""
    wanted = sorted({rank for top in position.centre_ranks for rank in position.fitting_ranks(top)})
    text = N_("{card} does not fit: the centre is waiting for {ranks:acc}. {advice}")
    return _refuse(position, "fits-nowhere", text, card=card, ranks=either(map(RankName, wanted)))


def _why_not_take(position: Position, move: Move) -> Refusal | None:
    if position.has_played:
        return _refuse(
            position, "take-after-play", N_("You have played this turn, so you cannot take a card. {advice}")
        )
    if position.has_taken:
        return _refuse(position, "take-twice", N_("You may take only one card in a turn. {advice}"))
    if card := _fitting_card(position):
        return Refusal(
            "must-play",
            N_("You may take only when nothing in your hand fits. Your {card} fits, so play."),
            card=card,
        )
    if move.source == "pile" and not position.pile:
        return _refuse(position, "pile-empty", N_("Your pile is empty. {advice}"))
    if move.source == "stock" and not position.stock:
        return _refuse(position, "stock-empty", N_("The stock is empty. {advice}"))
    return None


def _why_not_end(position: Position) -> Refusal | None:
    if END in legal_moves(position):
        return None
    if card := _fitting_card(position):
        return Refusal(
            "end-before-play", N_("Your {card} fits, so you must play before you end your turn."), card=card
        )
    return _refuse(
        position, "must-take", N_("Nothing in your hand fits, and you may not just pass. {advice}")
    )


def _why_not_play(position: Position, move: Move) -> Refusal | None:
    assert move.rank is not None and move.to is not None
    card = named_card(position, move)
    if card is None:
        name = Card(move.rank, move.suit) if move.suit else RankName(move.rank)
        return _refuse(position, "not-in-hand", N_("You do not hold {card:acc}. {advice}"), card=name)
    if not 1 <= move.to <= position.rules.centre_piles:
        return Refusal(
            "no-such-centre-pile",
            N_("There is no centre pile {to}. Choose one from 1 to {count}."),
            to=move.to,
            count=position.rules.centre_piles,
        )
    if card.rank != JOKER and move.as_rank is not None:
        return Refusal("not-wild", N_("Only a joker stands for another rank. Leave out “as”."))
    top = position.centre_ranks[move.to - 1]
    fitting = position.fitting_ranks(top)
    rank = card.rank or move.as_rank
    if rank is None and len(fitting) > 1:
        return Refusal(
            "name-the-rank",
            N_("The joker could stand for several ranks there. Name one, as in “{example}”."),
            example=Move(kind="play", source="hand", rank=JOKER, to=move.to, as_rank=fitting[0]),
        )
    if rank is None or rank in fitting:
        return None
    if top == 0:
        return _refuse(position, "ace-starts", N_("Only an ace can start a centre pile. {advice}"))
    if position.rules.any_higher:
        text = N_("Centre pile {to} takes only a card higher than {top}. {advice}")
        return _refuse(position, "not-higher", text, to=move.to, top=RankName(top))
    text = N_("A run goes up one rank at a time, so centre pile {to} is waiting for {rank:acc}. {advice}")
    return _refuse(position, "not-next", text, to=move.to, rank=RankName(top + 1))


def _fitting_card(position: Position) -> Card | None:
    first = legal_moves(position)[0]
    return named_card(position, first) if first.kind == "play" else None


def _refuse(position: Position, code: str, text: str, **args: object) -> Refusal:
    return Refusal(code, text, advice=advice(position), **args)

"""The legal moves as the page needs them: which zone may go where. The page knows no rule."""

import re

from hatred_nb.engine.choices import distinct_moves
from hatred_nb.engine.moves import END, TAKE_PILE, TAKE_STOCK, Move
from hatred_nb.engine.view import View
from hatred_nb.i18n.ranks import rank_letter
from hatred_nb.widgets.component import Json


def source_zone(move: Move, seat: int) -> str:
    if move.source == "hand":
        return f"hand:{seat}:{move.rank}"
    return f"pile:{seat}" if move.source == "pile" else move.source or "end"


def target_zone(move: Move, seat: int) -> str:
    return f"centre:{move.to}" if move.kind == "play" else f"hand:{seat}"


def offers(view: View, lang: str) -> Json:
    """For each zone that may be clicked: its moves by target, and ``click`` if there is no real choice."""
    by_source: dict[str, list[Move]] = {}
    for move in view.legal_moves:
        by_source.setdefault(source_zone(move, view.seat or 0), []).append(move)
    return {zone: _offer(moves, view, lang) for zone, moves in by_source.items()}


def _offer(moves: list[Move], view: View, lang: str) -> Json:
    targets: dict[str, list[Json]] = {}
    for move in moves:
        option = {"move": str(move), "label": rank_letter(move.as_rank, lang) if move.as_rank else ""}
        targets.setdefault(target_zone(move, view.seat or 0), []).append(option)
    choices = distinct_moves(view, moves)
    return {"click": str(choices[0]) if len(choices) == 1 else None, "targets": targets}


def attempted_move(zone: str, onto: str, seat: int) -> Move | None:
    """The move that a click on a zone, or a drag from it, was meant as. A clicked card has no ``to``."""
    centre = re.fullmatch(r"centre:([0-9]{1,2})", onto)
    to = int(centre[1]) if centre else None
    if card := re.fullmatch(rf"hand:{seat}:(1[0-3]|[0-9])", zone):
        return Move(kind="play", source="hand", rank=int(card[1]), to=to)
    if zone == f"pile:{seat}" and to:
        return Move(kind="play", source="pile", to=to)
    return {f"pile:{seat}": TAKE_PILE, "stock": TAKE_STOCK, "end": END}.get(zone)

"""The legal moves as the page needs them: which zone may go where. The page knows no rule."""

import re
from collections.abc import Collection
from dataclasses import replace

from hatred_nb.engine.choices import distinct_moves
from hatred_nb.engine.moves import END, TAKE_PILE, TAKE_STOCK, Move
from hatred_nb.engine.naming import rank_label, shown_rank
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import Message, msg
from hatred_nb.screens.table.state import Offer, Option, Pointer


def source_zone(move: Move, seat: int, rules: Rules) -> str:
    if move.source == "hand":
        return f"hand:{seat}:{shown_rank(move.rank or 0, rules)}"
    if move.source == "side":
        return f"side:{seat}:{move.side}"
    return f"pile:{seat}" if move.source == "pile" else move.source or "end"


def target_zone(move: Move, seat: int) -> str:
    return {"play": f"centre:{move.to}", "discard": f"side:{seat}:{move.to}"}.get(move.kind, f"hand:{seat}")


def pointer(move: Move, view: View, both: bool) -> Pointer:
    seat = view.seat or 0
    return {"source": source_zone(move, seat, view.rules), "target": target_zone(move, seat), "both": both}


def offers(view: View, lang: str) -> dict[str, Offer]:
    """For each zone that may be clicked."""
    by_source: dict[str, list[Move]] = {}
    for move in view.legal_moves:
        by_source.setdefault(source_zone(move, view.seat or 0, view.rules), []).append(move)
    return {zone: _offer(moves, view, lang) for zone, moves in by_source.items()}


def _offer(moves: list[Move], view: View, lang: str) -> Offer:
    playable_sides = {move.side for move in view.legal_moves}
    targets: dict[str, list[Option]] = {}
    for move in moves:
        if move.rank != moves[0].rank:
            continue  # a wild card that looks and plays like the first
        option: Option = {
            "move": str(move),
            "label": rank_label(move.as_rank, view.rules, lang) if move.as_rank else "",
        }
        if move.kind == "discard" and move.to in playable_sides:
            # The click may have been meant for its top card.
            option["question"] = msg("Put the card on side pile {to} and end your turn?", to=move.to)
        targets.setdefault(target_zone(move, view.seat or 0), []).append(option)
    kinds, choices = {move.kind for move in moves}, distinct_moves(view, moves)
    return {
        "click": str(choices[0]) if len(choices) == 1 and "discard" not in kinds else None,
        "targets": targets,
        "ask": _question(kinds),
        "spare": kinds == {"discard"},
        "quiet": kinds == {"discard"} and view.legal_moves[0].kind == "play",
    }


def _question(kinds: Collection[str]) -> Message:
    if "discard" not in kinds:
        return msg("Choose a centre pile for it.")
    if "play" in kinds:
        return msg("Choose a centre pile for it, or a side pile to end your turn.")
    return msg("Choose a side pile for it. That ends your turn.")


def attempted_move(zone: str, onto: str, view: View) -> Move | None:
    """The move that a click on a zone, or a drag from it, was meant as. A clicked card has no ``to``."""
    seat = view.seat or 0
    target = re.fullmatch(rf"(centre|side:{seat}):([0-9]{{1,2}})", onto)
    move = Move(
        kind="discard" if target and target[1] != "centre" else "play", to=int(target[2]) if target else None
    )
    if card := re.fullmatch(rf"hand:{seat}:(1[0-3]|[0-9])", zone):
        return replace(move, source="hand", rank=int(card[1]))
    if side := re.fullmatch(rf"side:{seat}:([0-9])", zone):
        return replace(move, source="side", side=int(side[1]))
    if zone == f"pile:{seat}" and (target or view.side_piles[seat]):
        return replace(move, source="pile")
    return {f"pile:{seat}": TAKE_PILE, "stock": TAKE_STOCK, "end": END}.get(zone)

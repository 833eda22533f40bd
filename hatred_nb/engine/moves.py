"""Moves and their notation."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from hatred_nb.engine.cards import AMBIGUOUS_T, JOKER, RANK_PATTERN, RANK_TEXT, compact_notation, rank_from
from hatred_nb.engine.errors import IllegalMove, Refusal
from hatred_nb.i18n import N_, quoted

_MAX_TEXT_LENGTH = 200
_PLAY = re.compile(
    rf"(?:(?P<pile>PILE)|SIDE(?P<side>[0-9]+)|(?P<rank>{RANK_PATTERN})(?P<suit>[SHDC])?)"
    rf"(?:AS(?P<as_rank>(?!X){RANK_PATTERN}))?TO(?P<discard>SIDE)?(?P<to>[0-9]+)"
)


class _TextCache:
    """Adds a slot that caches a move's text, and is not a dataclass field."""

    __slots__ = ("_text",)
    _text: str


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Move(_TextCache):
    """One move. ``str(move)`` is its notation, and the move is equal to that text.

    ``kind`` is "play", "discard", "take" or "end", and ``source`` is where the card comes from, with
    ``side`` for the number of a side pile. A card from the hand has its ``rank`` (0 for a joker) and
    perhaps its ``suit``. It goes ``to`` a centre pile, or in a discard to a side pile, counted from 1.
    ``as_rank`` is what a wild card stands for, where it could stand for several.

    >>> move = hn.Move.from_text("7 to 2")
    >>> move.kind, move.rank, move.to
    ('play', 7, 2)
    >>> move == "7 to 2"
    True
    """

    kind: Literal["play", "discard", "take", "end"]
    source: Literal["hand", "pile", "side", "stock"] | None = None
    side: int | None = None
    rank: int | None = None
    suit: str | None = None
    to: int | None = None
    as_rank: int | None = None

    @staticmethod
    def from_text(text: str) -> Move:
        """Read a move such as ``7 to 2`` or ``take pile``. Whether it is legal is for a game to say."""
        if not isinstance(text, str) or len(text.strip()) > _MAX_TEXT_LENGTH:
            raise _no_move(text)
        squeezed = compact_notation(text)
        if squeezed in _WORDS:
            return _WORDS[squeezed]
        found = _PLAY.fullmatch(squeezed)
        if not found or (found["rank"] == "X" and found["suit"]):
            raise _no_move(text)
        if "T" in (found["rank"], found["as_rank"]):
            raise IllegalMove(Refusal("ambiguous-t", AMBIGUOUS_T))
        return Move(
            kind="discard" if found["discard"] else "play",
            source="pile" if found["pile"] else "side" if found["side"] else "hand",
            side=int(found["side"]) if found["side"] else None,
            rank=rank_from(found["rank"]) if found["rank"] else None,
            suit=found["suit"],
            to=int(found["to"]),
            as_rank=rank_from(found["as_rank"]) if found["as_rank"] else None,
        )

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, (Move, str)) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        try:
            return self._text
        except AttributeError:
            object.__setattr__(self, "_text", self._notation())
            return self._text

    def _notation(self) -> str:
        if self.kind == "end":
            return "end"
        if self.kind == "take":
            return f"take {self.source}"
        if self.source == "hand":
            card = f"{_rank_text(self.rank)}{self.suit or ''}"
        else:
            card = f"side {self.side}" if self.source == "side" else str(self.source)
        standing_for = "" if self.as_rank is None else f" as {_rank_text(self.as_rank)}"
        return f"{card}{standing_for} to {'side ' if self.kind == 'discard' else ''}{self.to}"

    def __repr__(self) -> str:
        return f"<Move {self}>"


TAKE_PILE = Move(kind="take", source="pile")
TAKE_STOCK = Move(kind="take", source="stock")
END = Move(kind="end")
_WORDS = {"TAKEPILE": TAKE_PILE, "TAKESTOCK": TAKE_STOCK, "END": END}


@cache
def from_hand(rank: int, to: int, as_rank: int | None = None, suit: str | None = None) -> Move:
    return Move(kind="play", source="hand", rank=rank, suit=suit, to=to, as_rank=as_rank)


@cache
def from_table(side: int | None, to: int, as_rank: int | None = None) -> Move:
    """Returns a play from the top of a side pile, or of the player's pile if ``side`` is None."""
    return Move(kind="play", source="pile" if side is None else "side", side=side, to=to, as_rank=as_rank)


@cache
def discard(rank: int, to: int, suit: str | None = None) -> Move:
    return Move(kind="discard", source="hand", rank=rank, suit=suit, to=to)


def as_move(move: Move | str) -> Move:
    """Returns a well-formed Move. A Move is parsed again from its text, which validates one that was built by hand."""
    return Move.from_text(str(move) if isinstance(move, Move) else move)


def _rank_text(rank: int | None) -> str:
    return RANK_TEXT[rank] if isinstance(rank, int) and JOKER <= rank < len(RANK_TEXT) else f"({rank})"


def _no_move(text: object) -> IllegalMove:
    return IllegalMove(
        Refusal(
            "not-a-move",
            N_(
                "“{text}” is not a move. Moves look like “7 to 2”, “X as 9 to 2”, “take pile”, “take stock” and “end”, "
                "and in the classic style like “pile to 2”, “side 3 to 2” and “7 to side 3”."
            ),
            text=quoted(text),
        )
    )

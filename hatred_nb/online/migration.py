"""Converts the store from version 1 to version 2. Both formats are fixed, so this works on plain JSON values.

Version 1 had one task at a time. Its last deal becomes an assignment, and so do its unfinished paired games. Of
finished paired games it kept only each pupil's totals, which become an assignment of the kind "tally".
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.rules import write_rules
from hatred_nb.i18n import HatredError
from hatred_nb.session import HUMAN, game_id

Read = Callable[[str, str], dict[str, Any]]  # takes a kind and an owner, and returns the values by name
Row = tuple[str, str, str, Any]  # a kind, an owner, a name, and a value or else None to delete it
_DAMAGE = (HatredError, LookupError, TypeError, ValueError, AttributeError)


def rows_of_version_2(read: Read) -> list[Row]:
    """Returns the rows to write. A damaged record is left as it is."""
    rows, codes = list[Row](), list[str]()
    for name, record in read("class", "").items():
        with suppress(*_DAMAGE):
            converted, code = list(_class_rows(read, record)), str(record["teacher"])
            rows += [("class", "", name, None), *converted]
            codes.append(code)
    return [*rows, ("teacher", "", "link", {"codes": codes})] if codes else rows


def _class_rows(read: Read, record: dict[str, Any]) -> Iterator[Row]:
    key, totals = record["key"], dict[str, list[int]]()
    for name, pupil in read("pupil", key).items():
        with suppress(*_DAMAGE):
            won, played = map(int, pupil["paired"])
            kept = {field: pupil[field] for field in ("name", "code", "number", "followed")}
            totals[name] = [won, played]
            yield "pupil", key, name, kept | {"knows_code": True}
    yield from _deal_rows(read, record, list(totals))
    yield from _pair_rows(read, key, totals)
    yield from _tally_rows(key, totals)
    kept = {name: record[name] for name in ("title", "link", "projector", "is_open", "hides_names", "joined")}
    now = record["task"] if record["task"] in ("deal", "pairs") else None
    yield (
        "class",
        "",
        key,
        kept | {"earlier_links": [], "calls": record["tasks"], "now": now, "projected": now},
    )


def _assignment(key: str, number: int, kind: str, maximum: int, **fields: object) -> Row:
    """Returns an assignment's row. A class gets at most one of each kind, so the kind is its key too."""
    common = {"key": kind, "number": number, "kind": kind, "title": "", "maximum": maximum, "lessons": {}}
    return "assignment", key, kind, common | fields


def _game(text: Any) -> Game | None:
    with suppress(*_DAMAGE):
        return Game.from_text(text)
    return None


def _deal_rows(read: Read, record: dict[str, Any], pupils: list[str]) -> Iterator[Row]:
    key, dealt = record["key"], _game(record["deal"])
    if dealt is None:
        return
    fields = {"rules": write_rules(dealt.rules), "bot": tags(dealt).seats[-1], "deal": record["deal"]}
    yield _assignment(key, 2, "deal", 3, is_closed=record["task"] != "deal", **fields)
    for pupil in pupils:
        owner = f"{key}/{pupil}"
        items = read("item", owner)
        with suppress(*_DAMAGE):
            old = items["class:deal"]
            if old["game"] != game_id(dealt):
                continue
            result = {name: old[name] for name in ("turns", "cards_left", "assisted")}
            outcome = None if old["outcome"] == "playing" else old["outcome"]
            result |= {"game": None, "partner": None, "outcome": outcome, "at": None}
            if game := _game_of_deal(items, dealt, old):
                result["game"], seats = secrets.token_hex(8), [pupil, *[None] * (game.rules.players - 1)]
                yield (
                    "game",
                    key,
                    result["game"],
                    {"assignment": "deal", "pupils": seats, "text": game.to_text()},
                )
            yield "result", owner, "deal", result
            yield "item", owner, "class:deal", None


def _game_of_deal(items: dict[str, Any], dealt: Game, result: dict[str, Any]) -> Game | None:
    """Returns the pupil's furthest stored game of the deal that agrees with her result."""
    stored = (value for name, value in items.items() if name.startswith("game:") or name == "tab:game")
    games = [
        game
        for value in stored
        if isinstance(value, dict) and (game := _game(value.get("text"))) and game_id(game) == game_id(dealt)
        if (not game.over if result["outcome"] == "playing" else game.over and game.turns == result["turns"])
    ]
    return max(games, key=lambda game: len(game.moves), default=None)


def _pair_rows(read: Read, key: str, totals: dict[str, list[int]]) -> Iterator[Row]:
    """Yields the unfinished games, and adds the tables' finished ones to the totals."""
    for name, table in read("table", key).items():
        with suppress(*_DAMAGE):
            game, chairs = Game.from_text(table["game"]), table["chairs"]
            pupils = [chair["holder"] if chair["holder"] in totals else None for chair in chairs]
            for pupil, chair in zip(pupils, chairs, strict=True):
                if pupil:
                    totals[pupil] = [totals[pupil][0] + chair["wins"], totals[pupil][1] + table["played"]]
            yield "table", key, name, None
            if game.over or tags(game).resigned is not None:
                continue
            tags(game).names = ()
            tags(game).seats = tuple(
                HUMAN if pupil else chair["bot"] or "greedy"
                for pupil, chair in zip(pupils, chairs, strict=True)
            )
            yield _assignment(key, 3, "pairs", 3, rules=table["rules"], bot="greedy")
            yield "game", key, name, {"assignment": "pairs", "pupils": pupils, "text": game.to_text()}
            for seat, pupil in enumerate(pupils):
                if pupil:
                    result = {"game": name, "partner": pupils[1 - seat], "outcome": None, "at": None}
                    figures = {"turns": game.turns, "cards_left": game.view(None).cards_left[seat]}
                    assisted = game.assisted or bool(chairs[seat]["bot"])
                    yield "result", f"{key}/{pupil}", "pairs", result | figures | {"assisted": assisted}


def _tally_rows(key: str, totals: dict[str, list[int]]) -> Iterator[Row]:
    if most := max((played for _, played in totals.values()), default=0):
        yield _assignment(key, 1, "tally", most, is_closed=True)
        for pupil, (won, played) in totals.items():
            if played:
                yield "result", f"{key}/{pupil}", "tally", {"points": won, "games": played}

"""The list of a visitor's shared tables, which the start page asks the server for."""

import asyncio

from hatred_nb.engine.game import tags
from hatred_nb.i18n import N_, HatredError, each_of, msg, one_after_another
from hatred_nb.online.tables import SharedTable, TableRegistry, secret_digest
from hatred_nb.screens.forms import rules_in_words
from hatred_nb.screens.friends.controls import rematch_offer
from hatred_nb.screens.site.start import OpenTable
from hatred_nb.screens.table.frames import names_at_table

MAX_LISTED = 30


async def open_tables(
    registry: TableRegistry, secrets_by_table: dict[str, str], base: str
) -> tuple[list[OpenTable], list[str]]:
    """Returns those of these tables that wait for the player, and the names of those that no longer exist."""
    found, gone = list[OpenTable](), []
    for name, secret in list(secrets_by_table.items())[:MAX_LISTED]:
        try:
            table = await asyncio.to_thread(registry.reader(name))
        except HatredError:
            continue  # the table's own page says what is wrong
        if table is None:
            gone.append(name)
            continue
        table = registry.load(table)
        seat = table.seat_of(secret_digest(secret))
        if seat is not None and not _is_done_with(table, seat):
            found.append(_listing(table, seat, f"{base}table/{name}"))
    return sorted(found, key=lambda each: not each["isYourTurn"]), gone


def _is_done_with(table: SharedTable, seat: int) -> bool:
    is_over = bool(table.session and table.session.is_over)
    has_next_round = bool(table.session and table.session.has_next_round)
    return is_over and not table.rematch and not has_next_round and not table.seats[seat].has_missed_end


def _listing(table: SharedTable, seat: int, path: str) -> OpenTable:
    rules, session = rules_in_words(table.options.rules), table.session
    if session is None:
        return OpenTable(
            id=table.name, path=path, label=msg("Waiting for a friend"), detail=rules, isYourTurn=False
        )
    player_names, mover = (
        names_at_table(session.seats, [seat], tags(session.game).names),
        session.game.to_move or 0,
    )
    others = each_of(name for other, name in enumerate(player_names.names) if other != seat)
    label, is_mine = (
        player_names.sentence(mover, N_("Your turn"), N_("{name}’s turn")),
        mover == player_names.you,
    )
    if session.is_over:
        is_mine = bool(table.rematch) and seat not in table.rematch
        label = rematch_offer(session) if is_mine else msg("Game over")
    return OpenTable(
        id=table.name,
        path=path,
        label=label,
        detail=one_after_another([others, msg("Turn {turn}", turn=session.game.turns), rules], " · "),
        isYourTurn=is_mine,
    )

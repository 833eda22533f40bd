"""Builds the tables by turn and by move slowly, from a replay on the engine, for comparison."""

import pandas as pd

from tests.helpers import position_of


def rank_of(cards):
    return cards[0].rank if cards and cards[0] else -1


def holds(prefix, hand, rules):
    names = {rank: rank for rank in range(1, 14)} | ({0: "joker"} if rules.jokers else {})
    return {f"{prefix}holds_{name}": sum(card.rank == rank for card in hand) for rank, name in names.items()}


def seen(view):
    """The columns that must follow from the seat's view alone."""
    row = {"turn": view.turns, "seat": view.seat, "choices": len(view.legal_moves), "passes": view.passes}
    row |= {"stock_size": view.stock_size, "has_played": view.has_played, **holds("", view.hand, view.rules)}
    row |= {f"centre_{place}": rank for place, rank in enumerate(view.centre_ranks, 1)}
    if view.rules.style == "hatred":
        row |= {"blocked": view.blocked, "has_taken": view.has_taken}
    else:
        row |= {"set_aside_size": len(view.set_aside)}
    for whose, seat in seats_from(view):
        row[f"{whose}hand_size"], row[f"{whose}pile_size"] = view.hand_sizes[seat], view.pile_sizes[seat]
        row[f"{whose}pile_top"] = rank_of([view.pile_tops[seat]])
        for number, side in enumerate(view.side_piles[seat], 1):
            row[f"{whose}side_{number}_size"], row[f"{whose}side_{number}_top"] = (
                len(side),
                rank_of(side[-1:]),
            )
    return row


def seats_from(view):
    names = ["", "other_", *(f"other{after}_" for after in range(2, view.rules.players))]
    return [(whose, (view.seat + after) % view.rules.players) for after, whose in enumerate(names)]


def unseen(view, position):
    row = {"hidden_stock_top": rank_of(position.stock)}
    for whose, seat in seats_from(view):
        row[f"hidden_{whose}pile_second"] = rank_of(position.piles[seat][1:])
        row |= holds(f"hidden_{whose}", position.hands[seat], view.rules) if whose else {}
    return row


def replayed(results):
    games, rows = results.to_frame(), []
    first_seats = games.get("first_bot_seat", [0] * len(games))
    names = games.winning_bot.cat.categories
    for number in range(len(games)):
        whole = results.game(number)
        game, winner = whole.at(move=0), games.winner[number]
        assert not whole.over or winner == (-1 if whole.winner is None else whole.winner)
        for made, move in enumerate(whole.moves):
            view = game.view(game.to_move)
            rows.append(
                {
                    "game": number,
                    "moves_made": made,
                    "move": str(view.legal_moves[view.legal_moves.index(move)]),
                }
                | {"bot": names[(view.seat - first_seats[number]) % len(names)]}
                | {"winner": winner, "won": winner == view.seat}
                | seen(view)
                | unseen(view, position_of(game))
            )
            game.play(move)
    return pd.DataFrame(rows)


def assert_same(frame, expected):
    assert sorted(frame) == sorted(expected)
    assert frame.to_dict("list") == expected.to_dict("list")


def check_against_the_engine(results):
    moves = replayed(results)
    assert_same(results.to_frame("move", hidden=True), moves)
    turns = moves.drop_duplicates(["game", "turn"]).drop(columns=["has_played", "has_taken"], errors="ignore")
    assert_same(results.to_frame("turn"), turns.drop(columns=turns.filter(like="hidden_").columns))

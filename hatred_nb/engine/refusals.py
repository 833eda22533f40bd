"""Refusals of a play to the centre, which both styles share. ``advice`` says what the player can do instead."""

from hatred_nb.engine.cards import ACE, Card
from hatred_nb.engine.errors import Refusal
from hatred_nb.engine.moves import Move, from_hand, from_table
from hatred_nb.engine.naming import card_name, rank_name
from hatred_nb.engine.position import Position
from hatred_nb.engine.rules import traits_of
from hatred_nb.i18n import N_, Message, either


def not_in_hand(position: Position, move: Move, advice: Message) -> Refusal:
    assert move.rank is not None
    rules = position.rules
    name = card_name(Card(move.rank, move.suit), rules) if move.suit else rank_name(move.rank, rules)
    return Refusal("not-in-hand", N_("You do not hold {card:acc}. {advice}"), card=name, advice=advice)


def fits_nowhere(position: Position, card: Card, advice: Message) -> Refusal:
    wanted = sorted({rank for top in position.centre_ranks for rank in position.fitting_ranks(top)})
    return Refusal(
        "fits-nowhere",
        N_("{card} does not fit: the centre is waiting for {ranks:acc}. {advice}"),
        card=card_name(card, position.rules),
        ranks=either(rank_name(rank, position.rules) for rank in wanted),
        advice=advice,
    )


def why_not_play(position: Position, card: Card, move: Move, advice: Message) -> Refusal | None:
    assert move.to is not None
    rules, to = position.rules, move.to
    if not 1 <= to <= rules.centre_piles:
        text = N_("There is no centre pile {to}. Choose one from 1 to {count}.")
        return Refusal("no-such-centre-pile", text, to=to, count=rules.centre_piles)
    is_wild = card.rank in traits_of(rules).wild
    if not is_wild and move.as_rank is not None:
        return Refusal("not-wild", N_("Only a wild card stands for another rank. Leave out “as”."))
    top = position.centre_ranks[to - 1]
    fitting = position.fitting_ranks(top)
    rank = move.as_rank if is_wild else card.rank
    if rank is None and len(fitting) > 1:
        first = fitting[0]
        return Refusal(
            "name-the-rank",
            N_("A wild card could stand for several ranks there. Name one, as in “{example}”."),
            example=from_hand(card.rank, to, first)
            if move.source == "hand"
            else from_table(move.side, to, first),
        )
    if rank is None or rank in fitting:
        return None
    if rank > traits_of(rules).last_rank:
        text = N_("A run ends with {rank:acc}, so a wild card stands for nothing higher. {advice}")
        return Refusal("past-the-end", text, rank=rank_name(traits_of(rules).last_rank, rules), advice=advice)
    if top == 0:
        text = N_("Only {rank} can start a centre pile. {advice}")
        return Refusal("ace-starts", text, rank=rank_name(ACE, rules), advice=advice)
    if rules.any_higher:
        text = N_("Centre pile {to} takes only a card higher than {top}. {advice}")
        return Refusal("not-higher", text, to=to, top=rank_name(top, rules), advice=advice)
    text = N_("A run goes up one rank at a time, so centre pile {to} is waiting for {rank:acc}. {advice}")
    return Refusal("not-next", text, to=to, rank=rank_name(top + 1, rules), advice=advice)

"""The games that the policy is trained on."""

from typing import Any

import numpy as np

from hatred_nb.fast.hatred.kernels import policy, turn
from hatred_nb.fast.hatred.kernels.features import features_of
from hatred_nb.fast.hatred.kernels.public import after_deal, make
from hatred_nb.fast.hatred.layout import END, MOST_CHOICES, PUBLIC, TABLE
from hatred_nb.fast.hatred.sparring import BOUT, CHOICE, GREEDY, HOLDS_BACK, ITSELF, STOPS_BY_CHANCE
from hatred_nb.fast.kernels.bits import below
from hatred_nb.fast.kernels.compiling import INTEGERS, array_of, compiled, entry_point
from hatred_nb.fast.kernels.deal import fill_unshuffled
from hatred_nb.fast.layout import NOBODY, Array, Record

_FINE = 1 << 30
_SLIGHT = 0.002  # a surprise too small to be worth its gradient


@compiled
def _draw(table: Record, public: Record, weights: Array, choices: int, luck: float, chances: Array) -> Any:
    """The index of a choice, drawn by the softmax of the scores, which is left in ``chances``."""
    best, total = -np.inf, 0.0
    for index in range(choices):
        chances[index] = policy.score(table, public, weights, np.int64(public.choices[index]))
        best = max(best, chances[index])
    for index in range(choices):
        chances[index] = np.exp(np.float32(max(chances[index] - best, -30)))
        total += chances[index]
    drawn = 0
    for index in range(choices):
        chances[index] /= total
        luck -= chances[index]
        drawn += luck > 0
    return min(drawn, choices - 1)


@compiled
def _note(
    table: Record,
    public: Record,
    game: int,
    drawn: int,
    chances: Array,
    notes: Array,
    features: Array,
    noted: Array,
) -> None:
    """Keep what the gradient needs of each choice, for as long as there is room."""
    entropy = 0.0
    for chance in chances:
        entropy -= chance * np.log(np.float32(chance))
    for index in range(len(chances)):
        move, chance = np.int64(public.choices[index]), chances[index]
        part, surprise = policy.part_for(table, move), (index == drawn) - chance
        if policy.is_scored(move) and abs(surprise) > _SLIGHT and noted[part] < notes.shape[1]:
            note = notes[part, noted[part]]
            note.game, note.seat, note.surprise = game, table.seat, surprise
            note.variety = -chance * (np.log(np.float32(chance)) + entropy)
            for column, feature in enumerate(features_of(table, public, move)):
                features[part, noted[part], column] = feature
            noted[part] += 1


@entry_point(
    tables=array_of(TABLE),
    publics=array_of(PUBLIC),
    decks=array_of(np.uint8, 2),
    weights=array_of(np.float32, 2),
    bouts=array_of(BOUT),
    notes=array_of(CHOICE, 2),
    features=array_of(np.float32, 3),
    noted=INTEGERS,
)
def play_round(
    tables: Array,
    publics: Array,
    decks: Array,
    weights: Array,
    bouts: Array,
    notes: Array,
    features: Array,
    noted: Array,
) -> None:
    """Seat 0 draws its moves from the policy. ``notes`` and ``features`` go by part, and ``noted`` counts them."""
    public, chances = publics[0], np.empty(MOST_CHOICES)
    for game in range(len(bouts)):
        bout = bouts[game]
        table = tables[bout.rules]
        fill_unshuffled(table, decks[0])
        turn.deal(table, bout.deal, NOBODY, decks[0], decks[1])
        after_deal(table, public)
        public.greedy_seats, public.wary_seats = 2 * (bout.rival == GREEDY), 2 * (bout.rival == HOLDS_BACK)
        while table.winner == NOBODY:
            move, luck = policy.plain_move(table, public), below(bout.luck, table.moves + 1, _FINE) / _FINE
            is_scripted = table.seat == 1 and bout.rival != ITSELF
            choices = 1 if is_scripted else policy.list_choices(table, public, move)
            if is_scripted and bout.rival == STOPS_BY_CHANCE and table.has_played and luck < 0.3:
                move = END
            elif choices > 1:
                drawn = _draw(table, public, weights, choices, luck, chances)
                move = np.int64(public.choices[drawn])
                if chances[drawn] < 1 - _SLIGHT:
                    _note(table, public, game, drawn, chances[:choices], notes, features, noted)
            make(table, public, move)
        bout.winner = table.winner

"""Exercises of the notebook on what predicts a win. None needs scikit-learn."""

from typing import Any

from hatred_nb.i18n import Phrase, msg
from hatred_nb.lessons.exercises.checking import NO_FUNCTION, Exercise, agrees, not_a_number
from hatred_nb.lessons.exercises.statistics import NO_SHARE

_FORECASTS = (
    ([0.9, 0.2, 0.5, 0.6], [True, False, False, False]),
    ([0.5, 0.5], [True, False]),
    ([0.0, 0.3, 1.0], [True, True, True]),
)


def _turns(games: int) -> Any:
    from hatred_nb.stats.simulation import simulate

    return simulate("classic", games=games, seed=0, progress=False).to_frame("turn", progress=False)


def _comeback(answer: Any) -> Phrase | None:
    if fault := not_a_number(answer):
        return fault
    if not 0 <= (number := float(answer)) <= 1:
        return NO_SHARE
    turns = _turns(5000)
    truth = turns.won[(turns.turn == 30) & (turns.pile_size >= turns.other_pile_size + 5)].mean()
    if abs(number - (1 - truth)) <= 0.04:
        return msg("That is how often the leader wins. You need the seat with the larger pile.")
    if abs(number - truth) > 0.04:
        return msg("Not close enough. Keep the rows of turn 30 in which the pile is larger by five or more.")
    return None


def _brier_score(answer: Any) -> Phrase | None:
    import pandas as pd

    if not callable(answer):
        return NO_FUNCTION
    for chances, won in _FORECASTS:
        right = sum((chance - result) ** 2 for chance, result in zip(chances, won, strict=True)) / len(won)
        given = answer(pd.Series(chances), pd.Series(won))
        if not_a_number(given):
            return msg("The function must return one number.")
        if not agrees(given, right, 0.001):
            shown = {"given": f"{float(given):.4g}", "right": f"{right:.4g}"}
            return msg(
                "For the chances {chances} and the results {won} it gave {given}, but the score is {right}.",
                chances=str(chances),
                won=str(won),
                **shown,
            )
    return None


def _split_by_game(answer: Any) -> Phrase | None:
    import pandas as pd

    if not callable(answer):
        return NO_FUNCTION
    turns = _turns(400)
    parts = answer(turns.copy())
    if (
        not isinstance(parts, tuple | list)
        or [isinstance(part, pd.DataFrame) for part in parts] != [True] * 2
    ):
        return msg("Return two tables: one to train on, and one to test on.")
    train, test = parts
    if shared := set(train.game) & set(test.game):
        return msg("Game {game} has rows in both tables.", game=min(shared))
    if len(train) + len(test) != len(turns):
        return msg("Every row must be in one of the two tables.")
    if not 0.15 <= len(test) / len(turns) <= 0.35:
        return msg("About a quarter of the games must be in the second table.")
    return None


def _top_fits(answer: Any) -> Phrase | None:
    import numpy as np

    if not callable(answer):
        return NO_FUNCTION
    turns = _turns(50)
    is_next = turns.filter(like="centre_").eq(turns.pile_top - 1, axis=0).any(axis=1).to_numpy()
    right, given = is_next | (turns.pile_top == 13).to_numpy(), np.asarray(answer(turns.copy()))
    if given.shape != right.shape:
        return msg("Return a truth value for each row.")
    if (given == right).all():
        return None
    if (given == is_next).all():
        return msg("Nearly. In the classic style a king is wild, so it always fits.")
    row = turns.iloc[(given != right).argmax()]
    return msg(
        "It is wrong for a pile_top of {top} with {centre} in the centre.",
        top=row.pile_top,
        centre=", ".join(map(str, row.filter(like="centre_"))),
    )


EXERCISES = (
    Exercise(
        "comeback",
        judge=_comeback,
        hint=msg("Choose rows with two conditions joined by &, and take the mean of won."),
        solution="""
            many = hn.simulate("classic", games=5000, seed=1).to_frame(by="turn")
            behind = many[(many.turn == 30) & (many.pile_size >= many.other_pile_size + 5)]
            answer = behind.won.mean()
        """,
    ),
    Exercise(
        "brier-score",
        judge=_brier_score,
        hint=msg("In arithmetic, True counts as 1 and False as 0."),
        solution="""
            def brier(chances, won):
                return ((chances - won) ** 2).mean()
        """,
        defines="brier",
    ),
    Exercise(
        "split-by-game",
        judge=_split_by_game,
        hint=msg("table.game % 4 == 0 is true for all the rows of every fourth game."),
        solution="""
            def split(table):
                held_out = table.game % 4 == 0
                return table[~held_out], table[held_out]
        """,
        defines="split",
    ),
    Exercise(
        "top-fits",
        judge=_top_fits,
        hint=msg(
            "Compare pile_top with each centre column plus one, and join the results with |. Which card is wild?"
        ),
        solution="""
            def top_fits(table):
                fits = table.pile_top == 13
                for centre in ("centre_1", "centre_2", "centre_3"):
                    fits |= table.pile_top == table[centre] + 1
                return fits
        """,
        defines="top_fits",
    ),
)

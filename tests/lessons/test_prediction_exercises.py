import pytest

import hatred_nb as hn

pytestmark = pytest.mark.slow


def is_next(table):
    return table.filter(like="centre_").eq(table.pile_top - 1, axis=0).any(axis=1)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("comeback", 20, "a percentage"),
        ("comeback", float("nan"), "one number"),
        ("comeback", 0.5, "Not close enough"),
        ("comeback", 0.83, "how often the leader wins"),
        (
            "brier-score",
            lambda chances, won: ((chances - won) ** 2).sum(),
            "gave 0.66, but the score is 0.165",
        ),
        ("brier-score", lambda chances, won: (chances - won) ** 2, "one number"),
        ("split-by-game", lambda table: table, "two tables"),
        (
            "split-by-game",
            lambda table: (table[table.turn > 9], table[table.turn <= 9]),
            "Game 0 has rows in both",
        ),
        ("split-by-game", lambda table: (table[table.game > 200], table[table.game < 100]), "Every row"),
        ("split-by-game", lambda table: (table[table.game >= 300], table[table.game < 300]), "a quarter"),
        ("top-fits", is_next, "king is wild"),
        ("top-fits", lambda table: table.pile_top == 13, "wrong for a pile_top of"),
        ("top-fits", lambda table: True, "for each row"),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong(name, answer, words):
    feedback = hn.exercise(name).check(answer)
    assert not feedback
    assert words in repr(feedback)


def test_the_pile_top_fits_just_when_the_engine_lets_it_be_played():
    def by_the_engine(table):
        return table.move.str.startswith("pile")  # greedy plays it first if it can

    assert hn.exercise("top-fits").check(by_the_engine)

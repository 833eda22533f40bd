import dataclasses
import pickle

import pytest

import hatred_nb as hn
from tests.helpers import refusal


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("7h TO 2", "7H to 2"),
        ("  7\u00a0to\t2 ", "7 to 2"),
        ("10dto12", "10D to 12"),
        ("7♥ to 2", "7H to 2"),
        ("7♥\ufe0f to 2", "7H to 2"),
        ("as to 1", "AS to 1"),
        ("Т to 1", "A to 1"),
        ("в♣ to 1", "JC to 1"),
        ("Д to 1", "Q to 1"),
        ("к to 1", "K to 1"),
        ("А to 1", "A to 1"),
        ("х as Д to 3", "X as Q to 3"),
        ("X as 12 to 3", "X as Q to 3"),
        ("Take  Pile", "take pile"),
        ("END", "end"),
        ("side 3 to 2", "side 3 to 2"),
        ("7 to side 3", "7 to side 3"),
        ("pile to 2", "pile to 2"),
    ],
)
def test_reading_is_tolerant(typed, clean):
    assert str(hn.Move.from_text(typed)) == clean


def test_a_move_has_fields():
    assert dataclasses.astuple(hn.Move.from_text("X as 9 to 2")) == ("play", "hand", None, 0, None, 2, 9)


def test_a_move_equals_its_own_text_and_no_other():
    move = hn.Move.from_text("7h TO 2")
    assert (move == "7H to 2", "7H to 2" == move, move != "7H to 2") == (True, True, False)  # noqa: SIM300
    assert move not in ("7h to 2", "7 to 2", hn.Move.from_text("7 to 2"), None)
    assert ({move: 1}["7H to 2"], {"7H to 2": 1}[pickle.loads(pickle.dumps(move))]) == (1, 1)


@pytest.mark.parametrize(
    ("typed", "is_legal"),
    [
        *(
            (text, True)
            for text in ("7 to 1", " 7♥ TO 1", "7S to 2", "x as 7 to 1", "KD as 7 to 1", "Кd to side 2")
        ),
        *((text, True) for text in ("pile as Т to 3", "side 1 to 1", hn.Move.from_text("7H to 1"))),
        *((text, False) for text in ("7D to 1", "7 as 7 to 1", "X as 8 to 1", "side 1 as 7 to 1", "end")),
        *((text, False) for text in ("KD as 7 to side 1", "side 9 as 7 to 1", "X as 7 to 9", "take stock")),
    ],
)
def test_legal_moves_hold_every_spelling_that_play_takes(typed, is_legal):
    rules = hn.Rules.preset("classic", jokers=1)
    game = hn.position(rules, hand="7H 7S X KD", pile="KS 2", sides="7C", centre="6 6 -")
    view = game.view(0)
    assert game.is_legal(typed) is is_legal
    for moves in (game.legal_moves, view.legal_moves, pickle.loads(pickle.dumps(view)).legal_moves):
        assert (typed in moves, moves.count(typed)) == (is_legal, is_legal)
    assert typed not in game.view(1).legal_moves


def test_legal_moves_are_a_tuple_in_which_nonsense_is_not_found():
    moves = hn.position(hand="9S").legal_moves
    assert (moves, moves.index("Take  Stock")) == (("take pile", "take stock"), 1)
    assert [other for other in ("dance", "T to 1", "", None, 7, []) if other in moves] == []


@pytest.mark.parametrize("text", ["T to 1", "tH to 1", "X as T to 1"])
def test_a_latin_t_is_called_ambiguous(text):
    assert "ten or a туз" in str(refusal(hn.Game(), text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "7",
        "take",
        "14 to 1",
        "XS to 1",
        "X as X to 1",
        "7 to " + "1" * 9999,
        None,
        7,
        hn.Move(kind="play"),
    ],
)
def test_text_that_is_no_move_raises_from_is_legal_too(text):
    assert refusal(hn.Game(), text).code == "not-a-move"
    with pytest.raises(hn.IllegalMove):
        hn.Game().is_legal(text)


def test_cards_have_ranks_and_text():
    cards = [hn.Card.from_text(text) for text in ("as", "10♦", "Дc", "x")]
    assert [(card.rank, str(card)) for card in cards] == [(1, "AS"), (10, "10D"), (12, "QC"), (0, "X")]

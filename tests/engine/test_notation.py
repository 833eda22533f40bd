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
    assert hn.Move.from_text("X as 9 to 2") == hn.Move(kind="play", source="hand", rank=0, as_rank=9, to=2)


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

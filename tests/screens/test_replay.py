import json

import pytest

import hatred_nb as hn
from tests.helpers import greedy_game, played
from tests.pages import Page


def test_every_move_is_said_in_words_in_both_languages():
    game = greedy_game(hn.Rules.preset("quick", jokers=2), deal=7)
    english, russian = Page(hn.Replay(game)), Page(hn.Replay(game, seat="all", lang="ru"))
    for move in range(len(game.moves) + 1):
        english.ask("go", value=move)
        russian.ask("go", value=move)
        assert "Player" in english.state["prompt"]
        assert "Игрок" in russian.state["prompt"]
    assert english.state["prompt"].endswith(f"Player {game.winner + 1} wins.")


def unfinished():
    return played(hn.position(hand="9S", stock="JC 4D", other_hands="QH", other_piles="5S 6H"), "take stock")


def test_one_seats_side_hides_what_it_could_not_see_and_the_page_cannot_change_sides():
    page = Page(hn.Replay(unfinished(), seat=1, move=1))
    page.ask("seat", value="all")
    assert page.state["prompt"] == "Player 1 takes a card from the stock."
    assert [card for card in ("9S", "JC", "4D", "6H") if card in json.dumps(page.received)] == []


def test_all_cards_open():
    sent = hn.Replay(unfinished(), seat="all")._state
    assert [card for card in ("9S", "JC", "4D", "QH", "6H") if card not in sent] == []


@pytest.mark.parametrize("arguments", [{"seat": 2}, {"move": 2}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError, match="must be a whole number from 0 to 1"):
        hn.Replay(unfinished(), **arguments)

"""What version 2 adds: a last line that shows the game to be whole, names, and a resignation."""

import pickle
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import hatred_nb as hn
from hatred_nb.engine.game import Tags, tags
from tests.helpers import greedy_game

SAMPLES = Path(__file__).parent.parent / "samples"
RESIGNED = (SAMPLES / "v2-resigned.hatred").read_text(encoding="utf-8")


@pytest.mark.filterwarnings("ignore:This game was played under house rules")
@pytest.mark.parametrize(
    ("name", "turns", "winner"),
    [("deal", 38, 1), ("position", 24, None), ("resigned", 11, None), ("house-rules", 9, None)],
)
def test_the_samples_open_whole(name, turns, winner):
    path = SAMPLES / f"v2-{name}.hatred"
    game = hn.load(path)
    assert (game.turns, game.winner, game.to_text()) == (turns, winner, path.read_text(encoding="utf-8"))


def test_names_and_a_resignation_are_kept_and_end_no_game():
    game = hn.Game.from_text(RESIGNED)
    kept = Tags(("human", "human", "greedy"), False, ("Аня Ёлкина, 7Б", 'Bob "#1": McKay', ""), 1)
    assert [tags(twin) for twin in (game, game.copy(), pickle.loads(pickle.dumps(game)))] == [kept] * 3
    assert not game.over


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("deal", "utf-8"), ("position", "utf-8"), ("resigned", "utf-8"), ("resigned", "utf-16")],
)
def test_a_file_cut_at_any_byte_is_incomplete_or_lacks_only_its_last_line_break(name, encoding):
    text = (SAMPLES / f"v2-{name}.hatred").read_text(encoding="utf-8")
    data, enough = text.encode(encoding), len(text.rstrip().encode(encoding))
    for cut in range(2 if encoding == "utf-16" else 0, enough):
        with pytest.raises(hn.RecordError, match="incomplete"):
            hn.Game.from_text(data[:cut])
    assert {hn.Game.from_text(data[:cut]).to_text() for cut in range(enough, len(data) + 1)} == {text}


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(st.characters().filter(str.isprintable), max_size=40))
@example(' "a" # b: \\ ')
@example("x²  ﬁ\u00a0👩\u200d👧")
@example("“Ann” # «Б»")
@example("end of saved game")
@example("hatred-nb saved game, version 1")
def test_any_name_is_kept_exactly_and_hides_no_cut(name):
    game = hn.Game("quick", deal=1)
    tags(game).names = (name, "")
    text = game.to_text()
    assert tags(hn.Game.from_text(text.encode())).names == (name, "")
    for cut in range(text.index("name 0"), text.index("name 1"), 3):
        with pytest.raises(hn.RecordError, match="incomplete"):
            hn.Game.from_text(text[:cut])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Name 1 : Анна Ли  # ours", "Анна Ли"),
        ('name 1: "A#1"  # "ours"', "A#1"),
        ("name 1: “A#1”", "A#1"),
        ("name 1: «Аня»", "Аня"),
        (r'name 1: "A\B"', r"A\B"),
    ],
)
def test_a_name_can_be_typed_by_hand(typed, name):
    text = hn.Game(deal=1).to_text().replace("deal:", f"{typed}\ndeal:")
    assert tags(hn.Game.from_text(text)).names == ("", name)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("name 0: " + "я" * 41, "at most 40"),
        (r'name 0: "a\nb"', "one line"),
        ("name 2: Ann", "“name 2” has no meaning"),
        ("resigned: 2", "resigned must be a whole number from 0 to 1"),
    ],
)
def test_a_bad_name_or_resignation_is_refused(line, cause):
    with pytest.raises(hn.RecordError, match=f"^Line 3: .*{cause}"):
        hn.Game.from_text(hn.Game(deal=1).to_text().replace("deal:", f"{line}\ndeal:"))


def test_a_name_that_would_not_open_again_is_not_written():
    game = hn.Game()
    tags(game).names = ("a" * 41, "")
    with pytest.raises(hn.RecordError, match="at most 40"):
        game.to_text()


@pytest.mark.parametrize("made", [0, 5])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_moves_can_be_appended_to_the_text(made, gap):
    later = greedy_game(deal=7, moves=made + 6)
    added = "".join(f"{move}\n" for move in later.moves[made:])
    assert hn.Game.from_text(greedy_game(deal=7, moves=made).to_text() + gap + added) == later


def test_an_appended_line_that_is_no_move_is_refused():
    with pytest.raises(hn.RecordError, match="“<b>dance</b>” is not a move"):
        hn.Game.from_text(RESIGNED + "<b>dance</b>\n")


def test_turns_can_be_deleted_above_the_last_line():
    *lines, last = greedy_game(deal=7).to_text().splitlines()
    kept = [line for line in lines if not line[:1].isdigit() or int(line.partition(".")[0]) < 10]
    assert hn.Game.from_text("\n".join([*kept, last])).turns == 10

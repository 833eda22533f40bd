from pathlib import Path

import pytest

import hatred_nb as hn
from tests.helpers import deck_starting, greedy_game, position_of

SAMPLES = Path(__file__).parent.parent / "samples"
TEXT = (SAMPLES / "v1-deal.hatred").read_text()
POSITION = (SAMPLES / "v1-position.hatred").read_text()


def as_version_2(text):
    return text.replace("version 1", "version 2") + "end of saved game\n"


@pytest.mark.parametrize(
    ("name", "turns", "winner"),
    [
        ("deal", 38, 1),
        ("deck", 48, 0),
        ("position", 5, None),
        ("classic", 67, 0),
        ("skipbo-position", 24, None),
    ],
)
def test_version_1_samples_open_whole(name, turns, winner):
    path = SAMPLES / f"v1-{name}.hatred"
    game = hn.load(path)
    assert (game.turns, game.winner) == (turns, winner)
    assert game.to_text() == as_version_2(path.read_text())


def test_a_saved_game_keeps_its_bot_seed_and_its_mark():
    game = hn.Game.from_text(TEXT)
    assert (game.deal, game.bot_seed, game.assisted) == (7, 42, True)


def test_a_game_from_a_deck_keeps_its_dealer_and_starter():
    game = hn.Game("quick", deck=deck_starting(hn.Rules.preset("quick"), "KD"), dealer=1, starter=1)
    loaded = hn.Game.from_text(game.to_text())
    assert (loaded.dealer, loaded.starter, loaded.view(0)) == (1, 1, game.view(0))


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-le without a bom": lambda text: text.encode("utf-16-le"),
    "utf-16-be without a bom": lambda text: text.encode("utf-16-be"),
    "cp1251": lambda text: ("# вечерняя партия\n" + text.replace("KS", "КS")).encode("cp1251"),
    "upper": lambda text: text.upper().encode(),
    "lower": lambda text: text.lower().encode(),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
    "comments": lambda text: ("# ours: a good one\n" + text.replace("\n", " # hm: 1, 2\n")).encode(),
    "spaces": lambda text: text.replace("\n", "  \t\n  ").replace(":", " : ").replace("=", " = ").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("version", [str, as_version_2], ids=["v1", "v2"])
@pytest.mark.parametrize("text", [TEXT, POSITION], ids=["deal", "position"])
@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved, text, version):
    path = tmp_path / "game.hatred"
    path.write_bytes(saved(version(text)))
    assert hn.load(path).to_text() == as_version_2(text)


def line_of(text, start):
    return next(number for number, line in enumerate(text.splitlines(), 1) if line.startswith(start))


@pytest.mark.parametrize(
    ("text", "old", "new", "blamed", "cause"),
    [
        (TEXT, "hatred-nb saved", "my saved", "my", "not a saved game"),
        (TEXT, "version 1", "version 3", "hatred-nb", "newer format"),
        (TEXT, "jokers=2", "jokers=99", "rules", "jokers must be"),
        (TEXT, "jokers=2", "jokers=2 jokers=3", "rules", "each option once"),
        (TEXT, "deal: 7", "deal: seven", "deal:", "deal must be"),
        (TEXT, "deal: 7", "deal: " + "7" * 5000, "deal:", "deal must be"),
        (TEXT, "deal: 7\n", "", "assisted", "“deal: …” is missing"),
        (TEXT, "deal: 7", "deal: 7\nDeal: 8", "Deal", "given twice"),
        (TEXT, "dealer", "daeler", "daeler", "“daeler” has no meaning"),
        (TEXT, "human, ", "", "seats", "each of the 2 seats"),
        (TEXT, "assisted: yes", "assisted: maybe", "assisted", "yes or no"),
        (TEXT, "\n3. ", "\n3. dance, ", "3.", "“dance” is not a move"),
        (TEXT, "\n3. ", "\n3. end, ", "3.", "must play|may not just pass"),
        (TEXT, "\n3. ", "\n# ", "4.", "numbered 4, but the game is at turn 3"),
        (TEXT, "\n3. ", "\nnote: x\n3. ", "note", "above the first turn"),
        (POSITION, "hand 0: ", "hand 0: KS ", "blocked", "Extra: KS"),
        (POSITION, "centre 1: ", "centre 1: QS ", "centre 1", "no unfinished run"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_the_line_and_the_cause(text, old, new, blamed, cause):
    bad = text.replace(old, new, 1)
    with pytest.raises(hn.RecordError, match=f"^Line {line_of(bad, blamed)}: .*({cause})") as caught:
        hn.Game.from_text(bad)
    assert caught.value.line == line_of(bad, blamed)


@pytest.mark.parametrize("data", [b"", b"\x89PNG\r\n\x1a\n\0\0", bytes(range(256))])
def test_other_kinds_of_file_are_not_saved_games(data):
    with pytest.raises(hn.RecordError, match="not a saved game"):
        hn.Game.from_text(data)


def test_a_file_over_a_megabyte_is_refused_unread(tmp_path):
    path = tmp_path / "huge.hatred"
    path.write_text(TEXT + "#" * 1_000_000)
    with pytest.raises(hn.RecordError, match="larger than 1 MB"):
        hn.load(path)


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    path, game = tmp_path / "evening.hatred", greedy_game(deal=1, moves=9)
    game.save(path)

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*evening\.hatred"):
        hn.Game().save(path)
    assert position_of(hn.load(path)) == position_of(game)
    assert list(tmp_path.iterdir()) == [path]

"""A saved game opens as it comes back out of a chat or a letter."""

import textwrap
from pathlib import Path

import pytest

import hatred_nb as hn

SAMPLES = sorted((Path(__file__).parent.parent / "samples").glob("*.hatred"))
TEXT = (SAMPLES[0].parent / "v2-resigned.hatred").read_text(encoding="utf-8")


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


def each_line(text, lead_in):
    return "".join(f"{lead_in.format(n % 60)}{line}\n" for n, line in enumerate(text.splitlines()))


def in_two_messages(text):
    first, _, second = text.rpartition("\n\n")
    return f"Anna, [01.01.2026 10:00]\n{first}\n\nAnna, [01.01.2026 10:01]\n{second}"


PASTES = {
    "fence": lambda text: f"Look:\n```text\n{text}```\nYour move: good luck!",
    "tight fence": lambda text: f"```{text.strip()}```",
    "sender above": lambda text: f"Player, [01.01.2026 10:00]\n{text}",
    "sender before": lambda text: f"[01.01.2026, 10:00] Аня#12: {text}",
    "sender on each line": lambda text: each_line(text, "[10:{:02}] <anna> "),
    "two messages": in_two_messages,
    "quoted": lambda text: textwrap.indent(text, "> "),
    "quoted twice": lambda text: "On Monday Anna wrote:\n" + each_line(text, "> > "),
    "terminal colours": lambda text: each_line(text, "\x1b[32m"),
    "curly quotes": lambda text: f"“{text.strip()}”",
    "angle quotes": lambda text: f"Вот партия: «{text.strip()}»",
    "straight quotes": lambda text: f'"{text}"',
    "wrapped at 72": lambda text: wrapped(text, 72),
    "wrapped at 32": lambda text: wrapped(text, 32),
    "wrapped and quoted": lambda text: each_line(wrapped(text, 40), "> "),
    "on one line": lambda text: " ".join(text.split()),
    "fields as a paragraph": lambda text: text.replace("\n", " ", text.partition("\n\n")[0].count("\n")),
}


@pytest.mark.filterwarnings("ignore:This game was played under house rules")
@pytest.mark.parametrize("paste", PASTES.values(), ids=PASTES)
def test_every_sample_opens_when_pasted(paste):
    for path in SAMPLES:
        assert hn.Game.from_text(paste(path.read_text(encoding="utf-8"))).to_text() == hn.load(path).to_text()


@pytest.mark.parametrize("paste", PASTES.values(), ids=PASTES)
def test_a_pasted_game_that_was_cut_short_is_incomplete(paste):
    with pytest.raises(hn.RecordError, match="incomplete"):
        hn.Game.from_text(paste(TEXT[: TEXT.index("\n5. ")]))


@pytest.mark.parametrize(
    "message", [f"{TEXT}\n-- \nSent from my phone", f"Anna\n{TEXT}10:32", f"Anna\n{TEXT}01.01.2026\nend"]
)
def test_the_rest_of_the_message_is_left_out(message):
    assert hn.Game.from_text(message).to_text() == TEXT


def test_a_name_that_was_wrapped_is_whole_again():
    assert hn.Game.from_text(TEXT.replace('Bob \\"', 'Bob\n\\"')).to_text() == TEXT


@pytest.mark.parametrize("between", ["", "\nAnd this one:\n"])
def test_two_games_in_one_message_are_refused(between):
    with pytest.raises(hn.RecordError, match="second saved game"):
        hn.Game.from_text(TEXT + between + TEXT)


def test_an_error_names_the_line_of_the_message():
    with pytest.raises(hn.RecordError, match=r"^Line 5: deal must be"):
        hn.Game.from_text("Look:\n```\n" + TEXT.replace("deal: 12", "deal: x") + "```")

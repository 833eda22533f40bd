"""A table on disk is whole, and an old one gives way only to a whole new one."""

import errno
import os
import stat

import pandas as pd
import pytest

import hatred_nb as hn
from hatred_nb.cli import main
from hatred_nb.progress_bar import Progress
from hatred_nb.stats.csv_files import csv_text, write_csv
from hatred_nb.stats.standings import Tournament

pytestmark = pytest.mark.slow  # they need the compiled simulator

OLD = "last week's games\n"
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "games.csv").write_text(OLD)
    return path


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def fail_after_writing(monkeypatch, error):
    def failing(descriptor):
        raise error

    monkeypatch.setattr(os, "fsync", failing)


def tables(names):
    match = hn.match("quick", dict.fromkeys(names, "random"), deals=5, seed=1)
    return match, Tournament(match.rules, 1, match.deals, names, [match], {}, False)


def test_a_full_disk_leaves_the_old_file_and_no_other(old, monkeypatch, capsys):
    fail_after_writing(monkeypatch, OSError(errno.ENOSPC, "No space left on device"))
    for table in tables(["a", "b"]):
        for path in (old, old.with_name("new.csv")):
            with pytest.raises(OSError, match=f"No space.*{path.name}"):
                table.to_csv(path)
    assert main(["simulate", "--games", "5", "--csv", str(old)]) == 1
    assert "Writing the table failed" in capsys.readouterr().err
    assert files(old.parent) == {"games.csv": OLD}


def test_so_does_an_interrupt_while_writing(old, monkeypatch, capsys):
    fail_after_writing(monkeypatch, KeyboardInterrupt)
    with pytest.raises(SystemExit, match="130"):
        main(["simulate", "--games", "5", "--csv", str(old)])
    assert "before the table was written" in capsys.readouterr().err
    assert files(old.parent) == {"games.csv": OLD}


def test_an_interrupted_run_goes_to_a_file_of_its_own(old, monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "advance", interrupt)
    for name in ("games.partial.csv", "games.partial-2.csv"):
        with pytest.raises(SystemExit, match="130"):
            main(["simulate", "--games", "1e7", "--csv", str(old)])
        printed = capsys.readouterr()
        assert name in printed.err
        assert printed.out.startswith(f"{len(pd.read_csv(old.with_name(name))):,} games")
    assert old.read_text() == OLD


@pytest.mark.parametrize("names", [["a", "b"], ["=1+1", "Вася"]])
def test_the_text_for_a_download_is_the_file(names, old):
    for table in tables(names):
        table.to_csv(old)
        assert csv_text(table.to_csv).encode() == old.read_bytes()


@POSIX
def test_a_link_and_a_mode_outlive_the_writing(old):
    old.chmod(0o600)
    (link := old.with_name("link.csv")).symlink_to(old)
    hn.simulate(games=3).to_csv(link)
    assert link.is_symlink() and len(pd.read_csv(old)) == 3 and stat.S_IMODE(old.stat().st_mode) == 0o600


@POSIX
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        assert main(["simulate", "--games", "3", "--csv", str(pipe)]) == 0
        assert len(pd.read_csv(reader)) == 3 and pipe.is_fifo()


@pytest.mark.parametrize(
    ("lang", "text"), [("en", '"Smith, Anna",\'=1,7.5,-3,,\n'), ("ru", "Smith, Anna;'=1;7,5;-3;;\n")]
)
def test_cells_are_written_as_that_languages_spreadsheets_read_them(lang, text):
    assert (
        csv_text(lambda file: write_csv([["Smith, Anna", "=1", 7.5, -3, None, float("nan")]], file, lang))
        == text
    )

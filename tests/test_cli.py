import io
import socket
import subprocess
import sys

import pytest

import hatred_nb as hn
from hatred_nb.cli import main


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"hatred-nb {hn.__version__}\n"


def western_stream(monkeypatch, name, is_terminal=False):
    """A stream as Windows opens it in western Europe. Gives the bytes that reach it."""
    written = io.BytesIO()
    written.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, name, io.TextIOWrapper(written, "cp1252", write_through=True))
    return written


@pytest.fixture
def vasya(tmp_path):
    path = tmp_path / "Вася.py"
    path.write_text("def bot(view, rng):\n    return view.legal_moves[0]\n")
    return ["simulate", "--rules", "quick", "--games", "2", "--bots", str(path)]


def test_redirected_output_keeps_cyrillic_names(vasya, monkeypatch):
    table, summary = western_stream(monkeypatch, "stdout"), western_stream(monkeypatch, "stderr")
    assert main([*vasya, "--csv", "-"]) == 0
    assert ",Вася" in table.getvalue().decode() and "(Вася)" in summary.getvalue().decode()


def test_a_redirected_error_keeps_them_too(monkeypatch):
    errors = western_stream(monkeypatch, "stderr")
    assert main(["simulate", "--bots", "Вася"]) == 1
    assert "There is no bot “Вася”" in errors.getvalue().decode()


def test_a_terminal_keeps_its_code_page_and_survives_other_letters(vasya, monkeypatch):
    screen = western_stream(monkeypatch, "stdout", is_terminal=True)
    assert main(vasya) == 0
    assert rb"(\u0412\u0430\u0441\u044f)" in screen.getvalue()


@pytest.mark.slow
def test_a_busy_port_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        command = [sys.executable, "-m", "hatred_nb", "play", "--no-browser", "--port", str(port)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (
        1,
        f"hatred: Port {port} is in use. Stop what is using it, or choose another with --port.\n",
    )

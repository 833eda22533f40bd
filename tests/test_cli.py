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


def test_a_busy_port_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        command = [sys.executable, "-m", "hatred_nb", "play", "--no-browser", "--port", str(port)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (
        1,
        f"hatred: Port {port} is in use. Stop what is using it, or choose another with --port.\n",
    )

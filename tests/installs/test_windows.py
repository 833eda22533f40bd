"""Python for Windows, from conda-forge, under Wine."""

import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.browser import harness
from tests.browser.harness import join, play
from tests.helpers import run_async
from tests.installs.commands import ROOT, run
from tests.installs.test_installs import play_in_russian
from tests.server.socket_client import SocketClient

# Later builds of these need a DLL that Wine 8 lacks.
_OLDER = ["rpds-py==0.18.0"]


@pytest.fixture(scope="module")
def python(tmp_path_factory, wheel):
    """The command. Windows programs write only to pipes here, so a shell copies their output."""
    folder = tmp_path_factory.mktemp("windows")
    home, added = folder / "python", folder / "added"
    run(
        "micromamba",
        "create",
        "--yes",
        "--prefix",
        home,
        "--platform",
        "win-64",
        "-c",
        "conda-forge",
        "python=3.11",
    )
    run(sys.executable, "-m", "venv", folder / "tool")
    run(folder / "tool/bin/pip", "install", "uv")
    install = [
        folder / "tool/bin/uv",
        "pip",
        "install",
        "--python",
        folder / "tool/bin/python",
        "--prefix",
        added,
    ]
    install += [
        "--python-platform",
        "x86_64-pc-windows-msvc",
        "--python-version",
        "3.11",
        "--only-binary",
        ":all:",
    ]
    run(*install, "--constraint", ROOT / "requirements.lock", f"{wheel}[dev]")
    run(*install, "--no-deps", *_OLDER)
    shutil.copytree(next(added.glob("lib/*/site-packages")), home / "Lib/site-packages", dirs_exist_ok=True)
    for name in ("share", "etc"):
        shutil.copytree(added / name, home / name, dirs_exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WINEPREFIX", str(folder / "wine"))
        patch.setenv("WINEDEBUG", "-all")
        patch.setenv("WINEDLLOVERRIDES", "ucrtbase=n,b")
        patch.setenv("WINEPATH", f"Z:{home};Z:{home}/Library/bin".replace("/", "\\"))
        for command in (["wineboot", "-i"], ["winecfg", "-v", "win10"]):
            run(*command)
        yield ["bash", "-c", 'set -o pipefail; wine "$@" </dev/null 2>&1 | cat', "-", home / "python.exe"]
        subprocess.run(["wineserver", "-k"], check=False)  # the server of this prefix alone


def test_a_game_a_lesson_and_a_shared_table_in_a_browser(python, tmp_path, new_page):
    with harness.site("--data", f"Z:{tmp_path}", hatred=[*python, "-m", "hatred_nb"], cwd=tmp_path) as server:
        play_in_russian(new_page(f"{server.url}?rules=quick&deal=7&pace=0&lang=ru"))
        lesson = new_page(f"{server.url}?lesson=aces&pace=0")
        harness.step(lesson.locator(".hn-table"))
        lesson.locator(".hn-solved").wait_for()
        ann = new_page(f"{server.url}?opponent=friend&rules=quick&pace=0")
        join(bob := new_page(ann.locator("[data-invite]").get_attribute("data-invite")), "Боря")
        play([page.locator(".hn-table") for page in (ann, bob)], 4)
        for page in (lesson, ann, bob):
            page.close()
        assert "Traceback" not in server.log()


def test_more_connections_than_select_takes_are_refused_in_words(python, tmp_path, new_page):
    with harness.site("--max-visitors", "1000", hatred=[*python, "-m", "hatred_nb"], cwd=tmp_path) as server:

        async def crowd():
            pages = [await SocketClient(records=False).open(server.url) for _ in range(520)]
            with ExitStack() as silent:
                for _ in range(200):
                    silent.enter_context(socket.create_connection(("localhost", server.port)))
                assert await pages[0].ask("page", value="rules") == {}
            return [page.socket.close_code for page in pages]

        assert run_async(crowd()) == [None] * 450 + [1013] * 70
        assert "Traceback" not in server.log()


def test_a_students_check(python, tmp_path):
    (tmp_path / "бот.py").write_text("def bot(view, rng):\n    return view.legal_moves[0]\n")
    assert "бот.py" in run(*python, "-m", "hatred_nb", "check", "бот.py", cwd=tmp_path)


def test_the_quick_tests(python, tmp_path):
    run("git", "clone", ROOT, tmp_path / "clone")
    shutil.copy(ROOT / "hatred_nb/i18n/ru.mo", tmp_path / "clone/hatred_nb/i18n")
    run(
        *python,
        "-m",
        "pytest",
        "tests",
        "--ignore",
        "tests/browser",
        "-m",
        "not slow",
        "-q",
        cwd=tmp_path / "clone",
    )

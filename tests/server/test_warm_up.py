import sys
import sysconfig
from pathlib import Path

import psutil
import pytest

from hatred_nb.fast import styles
from hatred_nb.server import warm_up
from tests.browser import harness
from tests.helpers import has_ended, wait_until


def test_the_compiler_is_asked_again_only_when_the_cache_or_the_computer_has_changed(
    tmp_path, monkeypatch, capsys
):
    code = tmp_path / "fast" / "search.1.nbc"
    code.parent.mkdir()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(styles, "compile_everything", code.touch)
    monkeypatch.setattr(warm_up, "_lower_priority", lambda: None)

    def compiles():
        warm_up.main()
        said = capsys.readouterr().out
        assert said.endswith("The compiled code is ready.\n")
        assert code.exists()
        return said.startswith("Compiling")

    assert [compiles(), compiles()] == [True, False]
    code.unlink()
    assert [compiles(), compiles()] == [True, False]
    monkeypatch.setattr(warm_up.platform, "node", lambda: "another")
    assert [compiles(), compiles()] == [True, False]


@pytest.mark.slow
def test_the_warm_up_ignores_a_checkout_in_the_working_folder_gives_way_and_dies_with_the_server(tmp_path):
    (tmp_path / "hatred_nb").mkdir()
    (tmp_path / "hatred_nb" / "__init__.py").write_text("raise SystemExit('This is the checkout')")
    hatred, cold = Path(sysconfig.get_path("scripts"), "hatred"), {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    with harness.site(hatred=[hatred], cwd=tmp_path, env=cold) as server:
        wait_until(lambda: "Compiling" in server.log() or "checkout" in server.log())
        assert "checkout" not in server.log()
        warming, family = server.child("warm_up"), psutil.Process(server.process.pid).children()
        assert warming.nice() >= 10 or sys.platform == "win32"
        server.process.kill()
        wait_until(lambda: all(map(has_ended, family)), 15)
        assert "ready" not in server.log()

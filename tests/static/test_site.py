"""What ``hatred export`` refuses, and what it writes. tests/browser/test_static.py plays on the result."""

import io
import json
import re
import shutil
import signal
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from hatred_nb.cli import main
from hatred_nb.i18n import HatredError
from hatred_nb.static import downloads
from hatred_nb.static.archives import PACKAGE, unzipped
from hatred_nb.static.site import export_site

LESSON = """import hatred_nb as hn
{before}
step = hn.Step(say="Play.", position=hn.position(hand="3H 9S", centre="2"), goal={goal}, solution=["3 to 1"])
hn.Lesson("Mine", [step])
"""


@pytest.mark.parametrize("url", ["example.org", "javascript:alert(1)", "http://", "http://[", ""])
def test_a_live_url_must_be_a_web_address(tmp_path, url):
    with pytest.raises(HatredError, match="--live-url needs a whole address"):
        export_site(tmp_path, live_url=url)


def test_a_manual_must_have_been_built(tmp_path):
    with pytest.raises(HatredError, match="make docs"):
        export_site(tmp_path / "site", manual=tmp_path / "nowhere")


def test_ctrl_c_ends_an_export_in_words(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(downloads, "pyodide_folder", lambda _: signal.raise_signal(signal.SIGINT))
    assert main(["export", str(tmp_path / "site")]) == 130
    assert capsys.readouterr().err == "Interrupted before there was a result.\n"
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_looking_for_pip_leaves_setuptools_importable():
    code = "from hatred_nb.static import downloads; downloads._pip(); import setuptools"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_missing_tool_is_named_with_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    monkeypatch.setattr(downloads, "_cache", lambda: tmp_path / "cache")
    with pytest.raises(HatredError, match=r"npm is needed.*nodejs\.org.*--pyodide"):
        export_site(tmp_path / "site")
    with pytest.raises(HatredError, match=r"Node\.js is not installed.*nodejs\.org"):
        export_site(tmp_path / "site", lessons=Path(__file__).with_name("lessons.py"))
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_pyodide_from_a_path_is_checked_by_its_hashes(tmp_path, monkeypatch):
    files = {name: (downloads.pyodide_folder() / name).read_bytes() for name in downloads.PYODIDE_FILES}
    monkeypatch.setattr(downloads, "_cache", lambda: tmp_path / "cache")

    def packed(files):
        with tarfile.open(tmp_path / "pyodide.tgz", "w") as archive:
            for name, content in files.items():
                member = tarfile.TarInfo(f"package/{name}")
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        return tmp_path / "pyodide.tgz"

    with pytest.raises(HatredError, match=r"missing or different: pyodide\.mjs\.$"):
        downloads.pyodide_folder(packed(files | {"pyodide.mjs": files["pyodide.mjs"] + b" "}))
    assert {
        path.name: path.read_bytes() for path in downloads.pyodide_folder(packed(files)).iterdir()
    } == files


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "goal", "cause"),
    [
        (
            "import psutil",
            "lambda view: psutil.cpu_count() and len(view.hand) == 1",
            "No module named 'psutil'",
        ),
        (
            "",
            "eval(compile('lambda view: len(view.hand) == 1', 'x', 'eval'))",
            "source of the function <lambda> cannot be found",
        ),
    ],
    ids=["library", "no source"],
)
def test_lessons_that_cannot_run_in_a_browser_are_refused_with_the_cause(tmp_path, before, goal, cause):
    (tmp_path / "mine.py").write_text(LESSON.format(before=before, goal=goal))
    with pytest.raises(HatredError, match=rf"(?s)mine\.py cannot run in a browser.*{cause}"):
        export_site(tmp_path / "site", lessons=tmp_path / "mine.py")
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_the_site_has_its_licences_its_icons_and_no_path_of_this_computer(exported):
    licences = (exported / "licences.txt").read_text(encoding="utf-8-sig")
    names = (
        "MIT License",
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "NumPy Developers",
        "Cloudpickle",
    )
    assert [name for name in names if name not in licences] == []
    icons = json.loads((exported / "manifest.json").read_bytes())["icons"]
    assert [icon["sizes"] for icon in icons if (exported / icon["src"]).is_file()] == ["192x192", "512x512"]
    code = unzipped(next(exported.glob("files/code-*.zip")))
    assert [name for name, content in code.items() if str(PACKAGE.parent).encode() in content] == []
    assert [
        path.name for path in exported.glob("files/*") if not re.search(r"-[0-9a-f]{12}\.", path.name)
    ] == []

"""nbval runs the notebooks. These tests check what it does not."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from hatred_nb.server import jupyter_apps

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_stored_notebook_reads_without_a_kernel(path):
    text = path.read_text(encoding="utf-8")
    assert "widget-view" not in text
    assert not re.search(r"site-packages|/tmp/|/home/|/root/", text)
    assert [
        name for name in re.findall(r"\]\(([\w-]+\.ipynb)\)", text) if not (path.parent / name).exists()
    ] == []
    for cell in nbformat.reads(text, 4).cells:
        shows_cards = re.search(r"^hn\.(learn|Table|Cards|Replay)\(", cell.source, re.MULTILINE)
        if cell.cell_type == "code" and shows_cards and "hn.Question(" not in cell.source:
            assert "<img" in cell.outputs[-1].data["text/html"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_an_untrusted_notebook_shows_no_bare_name_of_an_object(path):
    shown = [
        output.get("data", {}) for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])
    ]
    plain = [data.get("text/plain", "") for data in shown if not {"text/html", "image/png"} & set(data)]
    assert [text for text in plain if re.match(r"<(?!Move)|VBox|RulesForm|Cards", text)] == []


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_notebook_is_exported_as_python(path):
    from nbconvert import ScriptExporter

    script, resources = ScriptExporter().from_filename(str(path))
    assert (resources["output_extension"], "import hatred_nb as hn" in script) == (".py", True)


def cells_of(number):
    cells = nbformat.read(NOTEBOOKS[number], 4).cells
    return [cell.source for cell in cells if cell.cell_type == "code" and "hn.review" not in cell.source]


@pytest.mark.slow
@pytest.mark.parametrize("number", [3, 4, 5])
def test_a_reader_may_run_any_cell_again_after_any_other(number):
    cells, namespace = cells_of(number), {}
    for source in [*cells, *cells[::-1], *cells]:
        exec(source, namespace)
    assert namespace["game"].moves


def test_notebook_03_goes_on_after_the_game_is_over_and_its_button_plays_on_the_table_beside_it():
    (first, *cells), namespace = cells_of(3), {}
    exec(first, namespace)
    table = namespace["table"]
    while not table.game.over:
        table.game.play(table.game.legal_moves[0])
    for source in cells[:3]:
        exec(source, namespace)
    box = eval(cells[2].splitlines()[-1], namespace)
    namespace["button"].click()
    assert (box.children[-1] is table, namespace["moves"].value) == (True, "The game is over.")


def nbval(folder, notebook):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "--nbval",
        "--nbval-current-env",
        "-xq",
        "--rootdir",
        folder,
        notebook,
    ]
    env = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_breaking_a_rule_fails_a_notebook(tmp_path):
    rule = shutil.copytree(ROOT / "hatred_nb", tmp_path / "hatred_nb") / "engine" / "position.py"
    rule.write_text(rule.read_text().replace("any_higher or top == last", "True"))
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    for name in ("conftest.py", "notebooks/04-variants.ipynb"):
        shutil.copy(ROOT / name, tmp_path)
    done = nbval(tmp_path, "04-variants.ipynb")
    assert done.returncode == 1
    assert "hatred | 3 to 1 | 9 to 1" in done.stdout


@pytest.mark.slow
def test_an_error_in_a_widget_callback_fails_a_notebook(tmp_path):
    source = (
        "import hatred_nb as hn\n"
        "form = hn.RulesForm()\n"
        "form.observe(lambda _: 1 / 0, 'value')\n"
        "form._stock.controls['preset'].value = 'easy'"
    )
    cell = nbformat.v4.new_code_cell(source, execution_count=1)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "faulty.ipynb")
    done = nbval(tmp_path, "faulty.ipynb")
    assert done.returncode == 1
    assert "stderr" in done.stdout
    assert "Cell execution caused an exception" not in done.stdout


def test_lab_copies_the_notebooks_renews_untouched_ones_and_never_a_changed_one(tmp_path, monkeypatch):
    shipped, folder = shutil.copytree(ROOT / "notebooks", tmp_path / "shipped"), tmp_path / "mine"
    monkeypatch.setattr(jupyter_apps, "notebooks_folder", lambda: shipped)
    assert jupyter_apps.copy_notebooks(folder) == []
    assert sorted(folder.glob("*.ipynb")) == [folder / path.name for path in NOTEBOOKS]
    (folder / "03-play.ipynb").write_text("my work")
    for name in ("01-rules.ipynb", "03-play.ipynb"):
        (shipped / name).write_text("a later release")
    for _ in range(2):
        assert jupyter_apps.copy_notebooks(folder) == ["03-play.ipynb"]
    assert [(folder / name).read_text() for name in ("01-rules.ipynb", "03-play.ipynb")] == [
        "a later release",
        "my work",
    ]

import sys

import nbformat
import pytest

from hatred_nb.usercode import apart
from hatred_nb.usercode.inputs import have_changed
from hatred_nb.usercode.running import run_as_main

pytestmark = pytest.mark.slow


def answer_of(path):
    run_as_main(path)
    return sys.modules["__main__"].answer


@pytest.fixture(autouse=True)
def the_job_can_be_imported(request, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))


def run(path):
    return apart.unpack(apart.run_apart(answer_of, path).result, path)


def script(folder, text):
    (folder / "mine.py").write_text(text, encoding="utf-8")
    return folder / "mine.py"


def notebook(folder, *cells):
    made = [nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=made), folder / "mine.ipynb")
    return folder / "mine.ipynb"


PROGRAM = """\
from __future__ import annotations
import argparse, dataclasses, functools, sys
import helper, kit.tools

@dataclasses.dataclass
class Box:
    word: str

@functools.cache
def factorial(n):
    return n * factorial(n - 1) if n else 1

if __name__ == "__main__":
    box = Box(open("word.txt").read())
    answer = lambda: (box.word, factorial(4), helper.twice(2), kit.tools.one())
"""


@pytest.mark.parametrize(
    ("kind", "ending"), [(script, "argparse.ArgumentParser().parse_args(); sys.exit()"), (notebook, "")]
)
def test_a_program_finds_its_data_and_helpers_and_its_functions_come_back_whole(tmp_path, kind, ending):
    (tmp_path / "word.txt").write_text("ace")
    (tmp_path / "helper.py").write_text("import functools\n@functools.cache\ndef twice(n): return 2 * n")
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "tools.py").write_text("def one(): return 1")
    assert run(kind(tmp_path, PROGRAM + ending))() == ("ace", 24, 4, 1)


def test_a_notebook_has_all_of_ipython(tmp_path):
    path = notebook(
        tmp_path,
        "%pip install --no-index --no-such-flag\n%matplotlib widget\n%load_ext not_here\n%autosave 60",
        "answer = []\ndisplay(answer)",
        "len?",
        "%%html\n<h1>Lesson one</h1>",
        "if True:\n    %time answer.append('timed')",
        "answer.append(7\n% 4)",
        "answer.append('''\n!kept''')",
        "%%capture\nanswer.append('captured')",
        "%%writefile made.py\nword = 'written'",
        "import made\nanswer.append(made.word)",
        "def local(word):\n    said = !echo {word}\n    %time answer.append(word)\n    return said[0]\nlocal('shell')",
        "answer.append(_)",
        "import asyncio\nanswer.append(await asyncio.sleep(0, 'awaited'))",
        nbformat.v4.new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
        "if answer:\n\u00a0\u00a0answer.append('pasted')",
    )
    assert run(path) == ["timed", 3, "\n!kept", "captured", "written", "shell", "shell", "awaited", "pasted"]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("\n\ndef f():\n    1 / 0\nf()", "line 4: ZeroDivisionError"),
        ("x = 1\nx = = 2", "line 2: SyntaxError"),
        ("x = 1\n%time oops", "line 2: NameError"),
    ],
)
def test_a_notebooks_error_names_the_cell_and_the_line(tmp_path, cell, cause):
    with pytest.raises(ValueError, match=rf"mine\.ipynb \[2\], {cause}"):
        run(notebook(tmp_path, "answer = 1", cell))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\ninput()", "line 2: EOFError"),
        ("\n\nx = = 1", "line 3: SyntaxError"),
        ("raise SystemExit('no')", "line 1: SystemExit: no"),
        ("import os; os._exit(3)", "exit code 3"),
        ("answer = (n for n in [1])", "cannot be copied to another process.*generator"),
    ],
)
def test_a_script_that_gives_nothing_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        run(script(tmp_path, text))


def test_a_script_that_never_ends_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(apart, "MOST_SECONDS", 1)
    with pytest.raises(ValueError, match="did not finish in 1 s"):
        run(script(tmp_path, "while True: pass"))


def test_what_a_script_writes_itself_is_no_reason_to_run_it_again(tmp_path):
    (tmp_path / "log.txt").write_text("")
    (tmp_path / "data.txt").write_text("1")
    text = "import os\nos.listdir(), open('log.txt').read()\nprint(1, file=open('log.txt', 'a'))\n"
    path = script(tmp_path, text + "open('new.txt', 'w')\nanswer = open('data.txt').read()")
    inputs = apart.run_apart(answer_of, path).inputs
    assert not have_changed(inputs)
    (tmp_path / "data.txt").write_text("22")
    assert have_changed(inputs)

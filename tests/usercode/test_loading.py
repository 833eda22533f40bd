import json
import pickle

import nbformat
import pytest

from hatred_nb.lessons import own_lessons
from hatred_nb.usercode import pickling
from hatred_nb.usercode.inputs import have_changed
from hatred_nb.usercode.loading import Cell, read_cells, source_text


@pytest.mark.parametrize(
    ("first_line", "encoding"),
    [
        ("# -*- coding: koi8-r -*-", "koi8-r"),
        ("# coding=cp866", "cp866"),
        ("# coding: utf-8", "cp1251"),
        ("# coding: no-such", "utf-8"),
        ("#", "utf-8-sig"),
        ("#", "utf-16"),
        ("#", "utf-16-be"),
    ],
)
def test_a_coding_line_is_obeyed_and_a_false_one_passed_over(first_line, encoding):
    text = f"{first_line}\nword = 'ход'\n"
    assert source_text(text.encode(encoding)) == text


def test_a_notebook_of_version_3_is_read(tmp_path):
    cell = {"cell_type": "code", "input": ["x = 1\n", "x"], "outputs": [], "language": "python"}
    notebook = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": [cell]}]}
    (tmp_path / "old.ipynb").write_text(json.dumps(notebook))
    assert read_cells(tmp_path / "old.ipynb") == [Cell(1, "x = 1\nx")]


@pytest.mark.parametrize("text", ["", "x = 1", "[]", '{"nbformat": 4, "cells": 1}', '{"nbformat": 99}'])
def test_what_is_no_notebook_is_refused(tmp_path, text):
    (tmp_path / "mine.ipynb").write_text(text)
    with pytest.raises(ValueError, match=r"mine\.ipynb is not a notebook"):
        read_cells(tmp_path / "mine.ipynb")


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge.py").open("wb") as file:
        file.truncate(20_000_001)
    with pytest.raises(ValueError, match="larger than 20 MB"):
        read_cells(tmp_path / "huge.py")


# The rest runs files as the lessons do: in a worker, up to the first failure.


def answer_of(path):
    import sys

    from hatred_nb.i18n import HatredError

    try:
        own_lessons.lessons_made_by(path)
    except HatredError as error:
        if "makes no hn.Lesson" not in str(error):
            raise
    return pickling.dumps(sys.modules["__main__"].answer)


def run(path):
    result, _ = own_lessons.run_lessons_file(path, answer_of)
    if isinstance(result, Exception):
        raise result
    return pickle.loads(result)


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
@pytest.mark.slow
def test_a_program_finds_its_data_and_helpers_and_its_functions_come_back_whole(tmp_path, kind, ending):
    (tmp_path / "word.txt").write_text("ace")
    (tmp_path / "helper.py").write_text("import functools\n@functools.cache\ndef twice(n): return 2 * n")
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "tools.py").write_text("def one(): return 1")
    assert run(kind(tmp_path, PROGRAM + ending))() == ("ace", 24, 4, 1)


@pytest.mark.slow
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
        nbformat.v4.new_code_cell("1 / 0", metadata={"tags": ["skip-execution"]}),
        "!pip install nothing\nexit()",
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
@pytest.mark.slow
def test_a_notebooks_error_names_the_cell_and_the_line(tmp_path, cell, cause):
    with pytest.raises(ValueError, match=rf"mine\.ipynb, code cell 2, {cause}"):
        run(notebook(tmp_path, "answer = 1", cell))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\ninput()", "line 2: EOFError"),
        ("\n\nx = = 1", "line 3: SyntaxError"),
        ("raise SystemExit('no')", "line 1: SystemExit: no"),
        ("import os; os._exit(3)", "exit code 3"),
    ],
)
@pytest.mark.slow
def test_a_script_that_gives_nothing_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        run(script(tmp_path, text))


@pytest.mark.slow
def test_a_script_that_never_ends_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(own_lessons, "MAX_SECONDS", 1)
    with pytest.raises(ValueError, match="did not finish in 1 s"):
        run(script(tmp_path, "while True: pass"))


@pytest.mark.slow
def test_what_a_script_writes_itself_is_no_reason_to_run_it_again(tmp_path):
    (tmp_path / "log.txt").write_text("")
    (tmp_path / "data.txt").write_text("1")
    text = "import os\nos.listdir(), open('log.txt').read()\nprint(1, file=open('log.txt', 'a'))\n"
    path = script(tmp_path, text + "open('new.txt', 'w')\nanswer = open('data.txt').read()")
    inputs = own_lessons.run_lessons_file(path, answer_of)[1]
    assert not have_changed(inputs)
    (tmp_path / "data.txt").write_text("22")
    assert have_changed(inputs)

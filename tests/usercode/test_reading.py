import json

import pytest

from hatred_nb.usercode.reading import Cell, read_cells, read_source, source_text, with_plain_spaces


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


def test_no_break_spaces_are_changed_only_where_python_would_refuse_the_code():
    assert with_plain_spaces("x = '1\u00a0000'") == "x = '1\u00a0000'"
    assert with_plain_spaces("if x:\n\u00a0\u00a0y") == "if x:\n  y"


def test_a_notebook_of_version_3_is_read(tmp_path):
    cell = {"cell_type": "code", "input": ["x = 1\n", "x"], "outputs": [], "language": "python"}
    notebook = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": [cell]}]}
    (tmp_path / "old.ipynb").write_text(json.dumps(notebook))
    assert read_cells(tmp_path / "old.ipynb") == [Cell("x = 1\nx", False)]


@pytest.mark.parametrize("text", ["", "x = 1", "[]", '{"nbformat": 4, "cells": 1}', '{"nbformat": 99}'])
def test_what_is_no_notebook_is_refused(tmp_path, text):
    (tmp_path / "mine.ipynb").write_text(text)
    with pytest.raises(ValueError, match=r"mine\.ipynb is not a notebook"):
        read_cells(tmp_path / "mine.ipynb")


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge.py").open("wb") as file:
        file.truncate(20_000_001)
    with pytest.raises(ValueError, match="larger than 20 MB"):
        read_source(tmp_path / "huge.py")

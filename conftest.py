"""Shared by the tests and the notebooks that nbval runs."""

from typing import Any

from tools.stored_outputs import as_stored

# These have their English twins' code and figures, as tests/grading/course/test_languages.py checks, so once is enough.
collect_ignore_glob = ["notebooks/0[6-9]-*-ru.ipynb"]


def pytest_itemcollected(item: Any) -> None:
    """Has nbval compare a cell's outputs in the form in which they would be stored."""
    if compare := getattr(item, "compare_outputs", None):
        item.compare_outputs = lambda fresh, stored: compare(as_stored(fresh), stored)

"""Shared by the tests and the notebooks that nbval runs."""

from typing import Any

from tools.stored_outputs import as_stored

# These have their English twins' code and figures, as tests/grading/course/test_languages.py checks, so once is enough.
collect_ignore_glob = ["notebooks/0[6-9]-*-ru.ipynb", "notebooks/12-*-ru.ipynb"]


_SLOWEST_FIRST = ("tests/static", "tests/browser", "tests/grading", "notebooks", "tests/coach", "tests/fast")


def pytest_collection_modifyitems(items: list[Any]) -> None:
    """Starts the slowest folders first, so that the workers finish together."""
    ranks = {folder: rank for rank, folder in enumerate(_SLOWEST_FIRST)}
    items.sort(
        key=lambda item: next((ranks[each] for each in ranks if item.nodeid.startswith(each)), len(ranks))
    )


def pytest_itemcollected(item: Any) -> None:
    """Has nbval compare a cell's outputs in the form in which they would be stored."""
    if compare := getattr(item, "compare_outputs", None):
        item.compare_outputs = lambda fresh, stored: compare(as_stored(fresh), stored)

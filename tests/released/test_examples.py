"""A program written from a release's docs keeps working.

Each release has a folder with a file for each page, which holds the page's ``python`` blocks in order.
Never edit those files. They end in .txt so that no formatter does.
"""

from pathlib import Path

import pytest

from tests.test_docs import PAGES, blocks

# test_docs.py runs today's pages, so a page runs here only once it has a line that they have lost.
CURRENT = {line for page in PAGES for source in blocks(page, "python") for line in source.splitlines()}
EXAMPLES = {
    f"{path.parent.name}/{path.stem}": path
    for path in sorted(Path(__file__).parent.glob("*/*.txt"))
    if not CURRENT.issuperset(path.read_text(encoding="utf-8").splitlines())
}


@pytest.mark.slow
@pytest.mark.parametrize("page", EXAMPLES)
def test_a_pages_examples_run_unchanged(page, tmp_path, monkeypatch):
    """An example fails by raising, and many hold assertions of their own."""
    monkeypatch.chdir(tmp_path)
    path = EXAMPLES[page]
    exec(compile(path.read_text(encoding="utf-8"), str(path), "exec"), {"__name__": "example"})

"""The Python examples of the README and the docs run as they stand."""

import re
from pathlib import Path

import pytest

import hatred_nb as hn

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    """An example fails by raising, and many hold assertions of their own."""
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    for source in blocks(page, "python"):
        exec(compile(source, str(page), "exec"), namespace)


def test_the_saved_games_in_the_docs_open():
    game, _ = blocks(ROOT / "docs" / "storage.md", "text")
    assert hn.Game.from_text(game).turns == 4


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_exists_and_is_documented():
    reference = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in hn.__all__ if not re.search(rf"\bhn\.{name}\b", reference)] == []
    # A dataclass with no docstring is given its signature for one.
    assert [
        name for name in hn.__all__ if (getattr(hn, name).__doc__ or f"{name}(").startswith(f"{name}(")
    ] == []

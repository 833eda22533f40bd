"""The Python examples of the README and the docs run as they stand."""

import doctest
import inspect
import re
from operator import attrgetter
from pathlib import Path

import pytest
from matplotlib import pyplot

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


def public_names():
    for name in hn.__all__:
        inner = getattr(getattr(hn, name), "__all__", None)
        yield from [f"{name}.{each}" for each in inner] if inner else [name]


def test_the_manual_mentions_every_public_name():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in hn.__all__ if not re.search(rf"\bhn\.{name}\b", manual)] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", list(public_names()))
def test_help_shows_a_plain_signature_and_an_example_that_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    thing = attrgetter(name)(hn)
    assert not re.search(r"hatred_nb\.|collections\.abc| at 0x", str(inspect.signature(thing)))
    example = doctest.DocTestParser().get_doctest(thing.__doc__, {"hn": hn}, name, None, None)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(example)
    pyplot.close("all")
    assert attempted and not failed

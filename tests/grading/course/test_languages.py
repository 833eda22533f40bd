import re

import nbformat
import pytest

from hatred_nb.grading.course.folder import UNIT, course_files
from hatred_nb.lessons import notebooks_folder
from tests.grading.course.same_code import same_code

ENGLISH, RUSSIAN = course_files("en"), course_files("ru")


def figures(cell):
    """The digits of what a cell printed, so that a twin's stored outputs cannot go stale."""
    if "nbval-ignore-output" in cell.metadata.get("tags", []):
        return []
    texts = (output.get("text") or output.data.get("text/plain", "") for output in cell.outputs)
    return sorted(re.findall(r"\d", "".join(texts)))


def assert_twins(english, russian):
    ours, theirs = (nbformat.reads(text, 4).cells for text in (english, russian))
    assert len(ours) == len(theirs)
    for one, other in zip(ours, theirs, strict=True):
        assert (one.cell_type, one.metadata) == (other.cell_type, other.metadata)
        if one.cell_type == "code":
            assert same_code(one.source, other.source), other.source
            assert figures(one) == figures(other), other.source
        else:
            assert re.search("[а-я]", other.source), other.source
    assert any('hn.set_language("ru")' in cell.source for cell in theirs)


@pytest.mark.parametrize("names", UNIT.items(), ids=UNIT)
def test_a_notebook_and_its_twin_have_the_same_code(names):
    assert_twins(*((notebooks_folder() / name).read_text(encoding="utf-8") for name in names))


@pytest.mark.parametrize("name", [name for name in ENGLISH if re.search(r"week\d\.ipynb|\.py$", name)])
def test_the_course_has_the_same_code_in_both_languages(name):
    assert not re.search(r"<<|>>|\|\||[а-я]", ENGLISH[name]) and not re.search(r"<<|>>|\|\|", RUSSIAN[name])
    if name.endswith(".py"):
        assert same_code(ENGLISH[name], RUSSIAN[name])
    else:
        assert_twins(ENGLISH[name], RUSSIAN[name])


@pytest.mark.parametrize("files", [ENGLISH, RUSSIAN], ids=["en", "ru"])
def test_the_guide_names_each_notebook_of_its_language(files):
    named = {f"notebooks/{name}" for name in re.findall(r"`(\d\d-[\w-]+\.ipynb)`", files["GUIDE.md"])}
    assert named == {name for name in files if name.startswith("notebooks/")}


@pytest.mark.parametrize(
    ("russian", "same"),
    [
        ('hn.set_language("ru")\nf("classic", 7, f"{n} партий", "Тузы")  # да', True),
        ('f("classic", 8, f"{n} партий", "Тузы")', False),
        ('f("hatred", 7, f"{n} партий", "Тузы")', False),
        ('f("classic", 7, f"{m} партий", "Тузы")', False),
        ('g("classic", 7, f"{n} партий", "Тузы")', False),
    ],
)
def test_what_counts_as_the_same_code(russian, same):
    assert same_code('f("classic", 7, f"{n} games", "Aces")', russian) == same

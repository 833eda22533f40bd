"""Lessons, puzzles, exercises and notebooks, and the code that judges a learner's attempts."""

from pathlib import Path


def notebooks_folder() -> Path:
    """Returns the folder of our notebooks: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"

"""The module that people's code runs in, and where its imports are found."""

import sys
from pathlib import Path
from types import ModuleType


def new_module(name: str, path: Path) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)  # dataclasses and pickle look for it there
    module.__file__ = str(path)
    return module


def put_on_path(folder: Path) -> None:
    """As in Jupyter, modules in the folder hide installed packages but not the standard library."""
    packages = (index for index, each in enumerate(sys.path) if each.endswith("-packages"))
    sys.path.insert(next(packages, 0), str(folder))

"""The JavaScript and CSS. ``make frontend`` joins them into ``built/``, which is committed, so users need no Node."""

from functools import cache
from importlib import resources


@cache
def built(name: str) -> str:
    return resources.files(__package__).joinpath("built", name).read_text(encoding="utf-8")

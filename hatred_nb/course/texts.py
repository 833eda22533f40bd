"""The course's templates. Each holds both languages around one copy of the code, as ``<<English || Русский>>``."""

import re
from importlib import resources

_BOTH = re.compile(r"<<\n?(?P<en>.*?)\s\|\|\s(?P<ru>.*?)\n?>>", re.DOTALL)


def template(name: str, lang: str) -> str:
    text = resources.files("hatred_nb.course").joinpath("templates", name).read_text(encoding="utf-8")
    return _BOTH.sub(lambda both: both[lang], text)

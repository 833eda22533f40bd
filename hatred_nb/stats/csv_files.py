"""Tables as CSV that a spreadsheet opens safely."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from pandas import DataFrame

Target = str | os.PathLike[str] | TextIO

# Where a cell could begin, even for a spreadsheet that splits lines at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@])")


def as_text(value: str) -> str:
    """A spreadsheet would run a name such as ``=1+1`` as a formula."""
    return _FORMULA.sub(r"\1'", value)


def write_csv(frame: "DataFrame", target: Target, first: bool = True) -> None:
    """Text must have been through ``as_text``. A file gets a BOM only if Excel would misread it without."""
    if isinstance(target, str | os.PathLike):
        with open_csv(target, frame.to_csv(index=False).isascii()) as file:
            write_csv(frame, file)
    else:
        frame.to_csv(target, index=False, header=first, lineterminator="\n")


def open_csv(path: str | os.PathLike[str], is_ascii: bool) -> TextIO:
    return Path(path).expanduser().open("w", encoding="utf-8" if is_ascii else "utf-8-sig", newline="")

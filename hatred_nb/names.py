"""Cleaning and checking the names that people type."""

import unicodedata

from hatred_nb.browser_storage import Storage
from hatred_nb.engine.records.fields import MAX_NAME_LENGTH
from hatred_nb.i18n import HatredError, msg


def tidy_name(text: str) -> str:
    """Returns the name on one line, without invisible characters or ones that reverse the text's direction."""
    spaced = " ".join(unicodedata.normalize("NFC", text[: 20 * MAX_NAME_LENGTH]).split())
    return "".join(char for char in spaced if char.isprintable() or char == "\u200d").strip(" \u200d")


def checked_name(text: str) -> str:
    name = tidy_name(text)
    if not name:
        raise HatredError(msg("Type a name first."))
    if len(name) > MAX_NAME_LENGTH:
        raise HatredError(msg("A name is one line of at most {count} characters.", count=MAX_NAME_LENGTH))
    return name


def stored_name(storage: Storage) -> str:
    name = storage.of("setting").get("name")
    return tidy_name(name)[:MAX_NAME_LENGTH] if isinstance(name, str) else ""

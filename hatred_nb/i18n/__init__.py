"""Messages as values, put into words by gettext only when they are shown."""

from hatred_nb.i18n.language import LANGUAGES, get_language, language_or_default, set_language
from hatred_nb.i18n.message import (
    N_,
    HatredError,
    Message,
    Phrase,
    each_of,
    either,
    msg,
    one_after_another,
    plural,
    quoted,
    say,
)

__all__ = [
    "LANGUAGES",
    "N_",
    "HatredError",
    "Message",
    "Phrase",
    "each_of",
    "either",
    "get_language",
    "language_or_default",
    "msg",
    "one_after_another",
    "plural",
    "quoted",
    "say",
    "set_language",
]

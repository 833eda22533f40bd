"""A checkable statement about a position."""

from typing import NamedTuple

from hatred_nb.i18n import Message, msg, say


class Fact(NamedTuple):
    """``kind`` names the claim, and the arguments of ``text`` are its particulars."""

    kind: str
    text: Message

    def _words(self, lang: str, form: str) -> str:
        return say(self.text, lang)


def fact(kind: str, text: str, /, **particulars: object) -> Fact:
    return Fact(kind, msg(text, **particulars))

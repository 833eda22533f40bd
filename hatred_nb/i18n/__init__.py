"""Translation. A message is a value, English text with arguments, which gettext translates only when it is
shown.

An argument may itself be a phrase. A placeholder's format spec selects a grammatical form, so a translation may
write ``{rank:acc}`` where the English has ``{rank}``.
"""

from __future__ import annotations

import gettext
import string
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, Protocol, runtime_checkable

LANGUAGES = {"en": "English", "ru": "Русский"}

_default = "en"


def get_language() -> str:
    return _default


def set_language(lang: str) -> None:
    """Choose the language of errors, pictures and new widgets: "en" or "ru".

    >>> hn.set_language("ru")
    >>> hn.Exercise("aces", answer=8).check(8)
    Верно!
    >>> hn.set_language("en")
    """
    global _default
    _default = language_or_default(lang)


def language_code(tag: str) -> str:
    """Returns the language of a tag such as "ru-RU"."""
    return str(tag).strip().lower().replace("_", "-").partition("-")[0]


def language_or_default(lang: str | None) -> str:
    if lang is None:
        return _default
    if lang in LANGUAGES:
        return lang
    code = language_code(lang)
    if code not in LANGUAGES:
        text = catalogue(_default).gettext("There is no language {name}. Choose en or ru.")
        raise ValueError(text.format(name=repr(str(lang)[:40])))
    return code


@cache
def catalogue(lang: str) -> gettext.NullTranslations:
    if lang == "en":
        return gettext.NullTranslations()
    with resources.files("hatred_nb.i18n").joinpath(f"{lang}.mo").open("rb") as compiled:
        return gettext.GNUTranslations(compiled)


@runtime_checkable
class Phrase(Protocol):
    """Anything that ``say`` can turn into text, in a given language and grammatical form."""

    def _words(self, lang: str, form: str) -> str: ...


def N_(text: str) -> str:
    """Marks text for the catalogue, without translating it yet."""
    return text


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    args: tuple[tuple[str, object], ...] = ()
    plural_text: str | None = None

    def _words(self, lang: str, form: str) -> str:
        args: dict[str, Any] = dict(self.args)
        if self.plural_text is not None:
            template = catalogue(lang).ngettext(self.text, self.plural_text, args["n"])
        else:
            template = catalogue(lang).gettext(self.text) if self.text else ""
        if not args:
            return template
        if all(type(value) in (str, int) for value in args.values()):
            return template.format(**args)  # which is several times quicker
        return _Formatter(lang).format(template, **args)

    def __str__(self) -> str:
        return say(self)


def msg(text: str, /, **args: object) -> Message:
    return Message(text, tuple(args.items()))


def plural(one: str, many: str, n: int, /, **args: object) -> Message:
    """Returns a message whose form agrees with the number ``{n}``."""
    return Message(one, (("n", n), *args.items()), many)


def say(phrase: Phrase | str, lang: str | None = None, form: str = "") -> str:
    """Returns a phrase as text in a language. A plain string is a user's own text, and is returned unchanged."""
    return phrase if isinstance(phrase, str) else phrase._words(language_or_default(lang), form)


def quoted(value: object, limit: int = 40) -> str:
    """Returns a user's input as printable text, shortened for an error message."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "…"
    text = "".join(char if char.isprintable() else " " for char in str(value)[: limit + 1])
    return text if len(text) <= limit else text[:limit] + "…"


@dataclass(frozen=True, slots=True)
class _JoinedList:
    joining: str
    items: tuple[Phrase | str, ...]

    def _words(self, lang: str, form: str) -> str:
        *others, last = (say(item, lang, form) for item in self.items)
        return say(msg(self.joining, others=", ".join(others), last=last), lang) if others else last


def either(items: Iterable[Phrase | str]) -> Phrase:
    """Joins alternatives: "a, b or c"."""
    return _JoinedList(N_("{others} or {last}"), tuple(items))


def each_of(items: Iterable[Phrase | str]) -> Phrase:
    """Joins items: "a, b and c"."""
    return _JoinedList(N_("{others} and {last}"), tuple(items))


def one_after_another(sentences: Iterable[Phrase | str], between: str = " ") -> Phrase:
    """Joins phrases with a separator."""
    args = {f"s{index}": sentence for index, sentence in enumerate(sentences)}
    return Message(between.join(f"{{{name}}}" for name in args), tuple(args.items()))


class _Formatter(string.Formatter):
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def format_field(self, value: Any, format_spec: str) -> str:
        if hasattr(value, "_words"):
            return say(value, self.lang, format_spec)
        return format(value, format_spec)


class HatredError(ValueError):
    """An error whose message can be shown in any language."""

    def __init__(self, message: Phrase) -> None:
        super().__init__(message)
        self._message = message

    def _words(self, lang: str, form: str) -> str:
        return say(self._message, lang)

    def __str__(self) -> str:
        return say(self._message)

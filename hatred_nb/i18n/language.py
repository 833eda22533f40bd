"""The languages, their catalogues, and which of them is the default."""

import gettext
from functools import cache
from importlib import resources

LANGUAGES = {"en": "English", "ru": "Русский"}

_default = "en"


def get_language() -> str:
    return _default


def set_language(lang: str) -> None:
    """Choose the language of errors, pictures and new widgets: "en" or "ru"."""
    global _default
    _default = language_or_default(lang)


def language_code(tag: str) -> str:
    """The language of a tag such as "ru-RU"."""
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

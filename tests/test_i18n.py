import re
import string

import pytest

import hatred_nb as hn
from hatred_nb.i18n import plural, say
from tests.helpers import refusal
from tools.messages import source_messages, translations

RUSSIAN = translations("ru")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


def test_the_catalogue_holds_every_message_once_and_no_other():
    assert sorted(map(str, source_messages())) == sorted(str(message.id) for message in RUSSIAN)


def test_every_translation_is_russian_with_the_same_placeholders():
    for message in RUSSIAN:
        english = forms(message.id)[0]
        assert len(forms(message.string)) == (3 if message.pluralizable else 1), english
        for russian in forms(message.string):
            assert placeholders(russian) == placeholders(english), english
            assert re.search("[а-яА-Я]", russian) or not re.search(
                "[a-z]", re.sub("{.*?}", " ", english).replace(" of ", "")
            )


@pytest.mark.parametrize(
    ("n", "words"),
    [(1, "осталась 1 карта"), (3, "осталось 3 карты"), (11, "осталось 11 карт"), (21, "осталась 21 карта")],
)
def test_russian_plurals(n, words):
    assert say(plural("{n} card left", "{n} cards left", n), "ru") == words


def test_a_refusal_is_put_into_words_only_when_shown():
    error = refusal(hn.position(hand="9S", centre="J"), "9 to 1")
    assert "waiting for a queen" in str(error)
    hn.set_language("ru-RU")
    assert "ждёт даму" in str(error)


def test_russian_faces_show_russian_letters_but_notation_does_not():
    english = hn.Card(12, "S")._repr_svg_()
    hn.set_language("ru")
    assert "дама пик" in hn.Card(12, "S")._repr_svg_() != english
    assert str(hn.Card(12, "S")) == "QS"


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="Choose en or ru"):
        hn.set_language("de")

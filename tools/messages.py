"""List the messages that a catalogue lacks, as entries to paste into a .po file and translate."""

import json
from pathlib import Path

from babel.messages.catalog import Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

PACKAGE = Path(__file__).resolve().parent.parent / "hatred_nb"
_MARKERS = {"N_": (1,), "msg": (1,), "gettext": (1,), "plural": (1, 2)}

MessageId = str | tuple[str, ...]


def source_messages() -> dict[MessageId, str]:
    """Every message in the code, with the file that it is in."""
    found = extract_from_dir(
        PACKAGE,
        [("**.py", "python"), ("**/templates/*.html", "jinja2")],
        keywords=_MARKERS,
        directory_filter=lambda _: True,
    )
    return {message: filename for filename, _, message, _, _ in found}


def translations(lang: str) -> list[Message]:
    messages: list[Message] = []
    for path in sorted((PACKAGE / "i18n" / lang).glob("*.po")):
        with path.open("rb") as source:
            messages += [message for message in read_po(source, locale=lang) if message.id]
    return messages


def main() -> None:
    translated = {message.id for message in translations("ru")}
    wanted = source_messages()
    for message, filename in wanted.items():
        if message not in translated:
            ids = [
                json.dumps(text, ensure_ascii=False)
                for text in ([message] if isinstance(message, str) else message)
            ]
            forms = (
                'msgstr ""'
                if len(ids) == 1
                else f"msgid_plural {ids[1]}" + "".join(f'\nmsgstr[{n}] ""' for n in range(3))
            )
            print(f"#: {filename}\nmsgid {ids[0]}\n{forms}\n")
    for message in translated - set(wanted):
        print(f"# No longer used: {message!r}")


if __name__ == "__main__":
    main()

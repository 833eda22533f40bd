"""Compile each language's .po files into one .mo. Runs as a build hook, or alone as a script."""

from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

I18N = Path(__file__).resolve().parent.parent / "hatred_nb" / "i18n"


def compile_catalogues() -> None:
    for folder in {path.parent for path in I18N.glob("*/*.po")}:
        whole = Catalog(locale=folder.name, fuzzy=False)
        for path in sorted(folder.glob("*.po")):
            with path.open("rb") as source:
                for message in read_po(source, locale=folder.name, abort_invalid=True):
                    if message.id:
                        whole[message.id] = message
        with (I18N / f"{folder.name}.mo").open("wb") as target:
            write_mo(target, whole)


class CatalogueHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogues()


if __name__ == "__main__":
    compile_catalogues()

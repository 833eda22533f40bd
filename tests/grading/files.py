"""Hand-ins for the tests."""

import io
import json
import zipfile

BOT = "def bot(view, rng):\n    return view.legal_moves[0]\n"
DICE = "def bot(view, rng):\n    return rng.choice(view.legal_moves)\n"


def notebook(*sources):
    cells = [
        {"cell_type": "code", "source": source, "metadata": {}, "outputs": [], "execution_count": None}
        for source in sources
    ]
    title = {"cell_type": "markdown", "source": "# Мой бот", "metadata": {}}
    whole = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [title, *cells]}
    return json.dumps(whole, ensure_ascii=False, indent=1)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files, code_page=None):
    """With a ``code_page``, names are stored as Windows stores them: with nothing to say which it is."""

    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(code_page), self.flag_bits

    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr((Member if code_page else zipfile.ZipInfo)(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()

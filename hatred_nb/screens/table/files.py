"""Saved games on their way in from a page."""

import base64
import binascii

from hatred_nb.engine.game import Game
from hatred_nb.engine.records.files import MAX_BYTES, TOO_LARGE
from hatred_nb.i18n import msg
from hatred_nb.screens.elements import Button, PasteBox, SizeLimit
from hatred_nb.screens.protocol import BadRequest
from hatred_nb.screens.table.requests import Paste, Upload

_LIMIT = SizeLimit(maxBytes=MAX_BYTES, tooLarge=TOO_LARGE)
UPLOAD_BUTTON = Button(request=Upload(""), label=msg("Upload game"), file=_LIMIT)
PASTE_TITLE = msg("Paste a game")
PASTE_BOX = PasteBox(label=msg("The text of a saved game"), submit=msg("Open the game"), limit=_LIMIT)


def sent_game(request: Upload | Paste) -> Game:
    if isinstance(request, Paste):
        return Game.from_text(request.text)
    try:
        return Game.from_text(base64.b64decode(request.data[: MAX_BYTES * 2]))
    except (binascii.Error, UnicodeError):
        raise BadRequest(msg("The file did not arrive whole. Try again.")) from None

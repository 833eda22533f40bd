"""Saved games on their way in from a page."""

import base64
from collections.abc import Callable
from functools import partial

from hatred_nb.engine.game import Game
from hatred_nb.engine.records.files import MAX_BYTES, TOO_LARGE
from hatred_nb.engine.records.text import read_record
from hatred_nb.i18n import msg
from hatred_nb.jobs import Job
from hatred_nb.screens.context import Context
from hatred_nb.screens.elements import Button, PasteBox, SizeLimit
from hatred_nb.screens.protocol import BadRequest
from hatred_nb.screens.routes import Answer
from hatred_nb.screens.table.requests import Paste, Upload

_LIMIT = SizeLimit(maxBytes=MAX_BYTES, tooLarge=TOO_LARGE)
UPLOAD_BUTTON = Button(request=Upload(""), label=msg("Upload game"), file=_LIMIT)
PASTE_TITLE = msg("Paste a game")
PASTE_BOX = PasteBox(label=msg("The text of a saved game"), submit=msg("Open the game"), limit=_LIMIT)


def open_sent_game(
    context: Context, request: Upload | Paste, then: Callable[[Game], Answer | None]
) -> Answer | None:
    try:
        data = request.text if isinstance(request, Paste) else base64.b64decode(request.data[: MAX_BYTES * 2])
    except ValueError:
        raise BadRequest(msg("The file did not arrive whole. Try again.")) from None
    return context.wait_for(Job.calling(partial(read_record, data, context.most_moves), data, "local"), then)

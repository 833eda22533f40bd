"""What a table says when the game is over."""

from collections.abc import Collection

from hatred_nb.engine.game import Game
from hatred_nb.engine.picture import cards_left
from hatred_nb.i18n import N_, Phrase, msg, plural, say
from hatred_nb.screens.protocol import Json
from hatred_nb.screens.table.narration import Cast, narrate

ASSISTED = msg(
    "Assisted game: a hint or the tutor helped, or a move was taken back after it had shown a new card."
)
_BUTTONS = {
    "new": N_("New game"),
    "review": N_("Review"),
    "open": N_("Open all cards"),
    "again": N_("Same deal again"),
}


def end_screen(game: Game, cast: Cast, humans: Collection[int], result: Phrase | str, lang: str) -> Json:
    view = game.view(None)
    left = view.cards_left
    sentences = [
        # If nobody got rid of every card, the event before the result says why the game stopped.
        narrate(view.history[-2], cast, view.rules, lang) if all(left) and len(view.history) > 1 else None,
        msg("The smallest pile wins.") if all(left) and view.winner is not None else None,
        msg("The smallest piles are equal.") if view.winner is None else None,
        plural("The game lasted {n} turn.", "The game lasted {n} turns.", view.turns),
        ASSISTED if game.assisted else None,
    ]
    return {
        "title": say(result, lang).rstrip("."),
        "text": " ".join(say(sentence, lang) for sentence in sentences if sentence),
        "rows": [
            [say(cast.names[seat], lang), cards_left(view, seat, lang)]
            for seat in sorted(range(len(left)), key=left.__getitem__)
        ],
        "cheer": view.winner in humans,
        "buttons": [
            {"do": do, "label": say(msg(label), lang), "primary": do == "new"}
            for do, label in _BUTTONS.items()
        ],
        "dismiss": say(msg("Look at the table"), lang),
    }

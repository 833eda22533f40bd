"""What went wrong with a bot, and where."""

from typing import NamedTuple

from hatred_nb.engine.game import Game
from hatred_nb.i18n import Phrase, msg, say
from hatred_nb.usercode.places import Place
from hatred_nb.usercode.programs.statements import Remark


class Fault(NamedTuple):
    reason: Phrase | str
    place: Place | None = None
    game: Game | None = None  # as it stood when the bot was asked
    earlier: Remark | None = None  # a statement that failed in loading, and may be to blame
    is_absence: bool = False  # nothing failed, but there is no bot

    def _words(self, lang: str, form: str) -> str:
        words: Phrase | str = say(self.reason, lang).rstrip(": ")  # after an error with no text of its own
        if self.game:
            words = msg(
                "Deal {deal}, turn {turn}. {cause}", deal=self.game.deal, turn=self.game.turns, cause=words
            )
        text = f"{say(words, lang)} ({say(self.place, lang)})" if self.place else say(words, lang)
        if first := self.earlier:
            guess = msg(
                "Perhaps that is because a statement had failed ({place}): {cause}",
                place=first.place,
                cause=first.reason,
            )
            return f"{text.rstrip('.')}. {say(guess, lang)}"
        return text

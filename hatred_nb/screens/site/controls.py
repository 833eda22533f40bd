"""What the site adds to a table: the ladder's next bot, the deal of the day's result, and the way to the form."""

from collections.abc import Iterator

from hatred_nb.bots import BOT_TITLES
from hatred_nb.engine.game import game_from, next_deal
from hatred_nb.i18n import msg, one_after_another
from hatred_nb.screens.protocol import Answer, Button, Dialog, Request, Route, on
from hatred_nb.screens.site.address import site_link
from hatred_nb.screens.site.custom_game import OpenForm
from hatred_nb.screens.site.daily_deal import daily_result
from hatred_nb.screens.site.ladder import opponent_of, own_result
from hatred_nb.screens.site.visitor import Visitor
from hatred_nb.screens.table.controls import SHARE, share_dialog
from hatred_nb.screens.table.ending import result_in_words
from hatred_nb.screens.table.screen import end_screen_of
from hatred_nb.screens.table.state import NewGame, ShareGame, TableState
from hatred_nb.session import Session, against


class PlayNextBot(Request, do="next-bot"): ...


class SiteControls:
    def __init__(self, session: Session, visitor: Visitor) -> None:
        self._session, self._visitor = session, visitor

    @property
    def _beaten_bot(self) -> str | None:
        game = self._session.game
        bot = opponent_of(game) if game.over else None
        return bot if bot and own_result(game).outcome == "won" else None

    @property
    def _next_bot(self) -> str | None:
        """The bot to offer, if this game was won against the one below it on the ladder."""
        bots, beaten = list(BOT_TITLES), self._beaten_bot
        if not beaten or self._session.game.assisted or self._session.has_next_round:
            return None
        bot = self._visitor.ladder.next_bot
        return bot if bots.index(bot) == bots.index(beaten) + 1 else None

    def routes(self) -> Iterator[Route]:
        if bot := self._next_bot:
            yield on(PlayNextBot, lambda _: self._play(bot))
        day, daily = self._visitor.day, self._visitor.daily
        if day and self._session.is_over and (line := daily.line(day)):
            yield on(ShareGame, lambda _: Answer(dialog=share_dialog(line, site_link({"deal": day}))))

    def _play(self, bot: str) -> None:
        game = game_from(next_deal(self._session.game))
        self._visitor.begin(game, against(bot, game))

    def draw(self, state: TableState) -> None:
        for button in state["side"]["rest"]:
            if button["request"] == NewGame():
                button["request"] = OpenForm()
        if ending := end_screen_of(state):
            self._draw_ending(ending)

    def _draw_ending(self, ending: Dialog) -> None:
        visitor, beaten = self._visitor, self._beaten_bot
        if visitor.day:
            parts = [msg("Deal of the day"), visitor.daily.streak_in_words]
            ending["lines"].append(one_after_another(filter(None, parts), " · "))
            if (first := visitor.daily.result(visitor.day)) and first != daily_result(self._session.game):
                ending["lines"] = [
                    msg("Only your first result counts. {result}.", result=result_in_words(first.result)),
                    ending["lines"][-1],
                ]
            _lead_with(ending, SHARE)
        elif bot := self._next_bot:
            label = msg("Next: {name}", name=msg(BOT_TITLES[bot]))
            _lead_with(ending, Button(request=PlayNextBot(), label=label, icon="up"))
        elif beaten == visitor.ladder.next_bot and self._session.game.assisted:
            ending["lines"] = [msg("An assisted win does not count on the ladder.")]
        elif beaten == list(BOT_TITLES)[-1]:
            ending["lines"].append(msg("You are at the top of the ladder."))


def _lead_with(ending: Dialog, main: Button) -> None:
    others = [button.copy() for button in ending["buttons"] if button["request"] != main["request"]]
    for button in others:
        button["primary"] = False
    ending["buttons"] = [{**main, "primary": True}, *others]

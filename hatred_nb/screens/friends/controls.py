"""A shared table's extra controls: who is present, taking a move back, resigning, the score and the rematch."""

from collections.abc import Callable, Iterator

from hatred_nb.i18n import N_, Message, each_of, msg, one_after_another
from hatred_nb.online.tables import SUBSTITUTE_BOT, SharedTable
from hatred_nb.screens.friends.state import (
    AnswerTakeBack,
    AskTakeBack,
    CancelRematch,
    HandToBot,
    MoveSeat,
    ReclaimSeat,
    Rematch,
    Resign,
    SetSound,
)
from hatred_nb.screens.protocol import Answer, Button, Dialog, Invitation, Route, Text, on
from hatred_nb.screens.replay.state import Proposal
from hatred_nb.screens.table.screen import TableScreen, end_screen_of
from hatred_nb.screens.table.state import TableState
from hatred_nb.session import Session

CHOSEN = msg("This deal was chosen by the table’s maker, who may know the cards.")
_WATCHING = msg("Every seat is taken, so you are watching.")
_TAKE_BACK = Button(request=AskTakeBack(), label=msg("Undo"), icon="undo", disabled=True)


def wants_sound(screen: TableScreen) -> bool:
    return screen.context.storage.of("setting").get("sound") is not False


class SharedControls:
    """The part of a table screen that adds a shared table's controls.

    ``seat`` is None for a spectator. ``seat_link`` returns the link that moves the seat to another device.
    """

    def __init__(
        self,
        screen: TableScreen,
        table: SharedTable,
        seat: int | None,
        seat_link: Callable[[], Invitation] | None,
    ) -> None:
        self._screen, self._session, self._table = screen, screen.session, table
        self._seat, self._seat_link = seat, seat_link
        screen.proposal = self._proposal

    def _name(self, seat: int) -> Text:
        return self._screen.board.player_names.names[seat]

    @property
    def _is_playing(self) -> bool:
        return self._seat in self._table.people and not self._session.is_over

    @property
    def _may_take_back(self) -> bool:
        table, seat = self._table, self._seat
        return (
            seat is not None
            and not table.taking_back
            and table.refused != seat
            and self._session.can_undo_for(seat)
        )

    def _long_away(self) -> list[int]:
        table = self._table
        return [
            seat for seat in sorted(table.people) if table.presence.is_long_away(table.seats[seat].holder)
        ]

    def routes(self) -> Iterator[Route]:
        table, seat, revision = self._table, self._seat, self._screen.board.revision
        if seat is None:
            return
        yield on(SetSound, self._set_sound)
        yield on(MoveSeat, self._show_seat_link)
        if table.seats[seat].bot:
            yield on(ReclaimSeat, lambda _: table.set_bot(seat, None))
            return
        yield on(HandToBot, self._hand_to_bot)
        if self._session.is_over:
            yield on(Rematch, lambda _: table.offer_rematch(seat))
            yield on(CancelRematch, lambda _: table.withdraw_rematch(seat))
            return
        yield on(Resign, lambda _: table.resign(seat))
        if table.taking_back:
            yield on(AnswerTakeBack, lambda answer: table.answer_take_back(seat, answer.agree), at=revision)
        elif self._may_take_back:
            yield on(AskTakeBack, lambda _: table.ask_take_back(seat), at=revision)

    def _set_sound(self, request: SetSound) -> None:
        self._screen.context.storage.put("setting", "sound", request.value)
        self._screen.update()

    def _show_seat_link(self, _: MoveSeat) -> Answer:
        if not self._seat_link:
            return Answer(refused=True)
        text = msg(
            "Open this link on your other device. Whoever has it can see your hand and move for you, so keep it to yourself."
        )
        return Answer(
            dialog={"title": msg("Move to another device"), "text": text, "invitation": self._seat_link()}
        )

    def _hand_to_bot(self, request: HandToBot) -> Answer:
        if request.seat not in self._long_away() or self._session.is_over:
            return Answer(refused=True)
        self._table.set_bot(request.seat, SUBSTITUTE_BOT)
        return Answer()

    def draw(self, state: TableState) -> None:
        self._draw_presence(state)
        side, seat, table = state["side"], self._seat, self._table
        side["note"] = one_after_another(notes) if (notes := list(self._notes())) else None
        side["main"] = [
            {**button, "meanwhile": _TAKE_BACK} if "meanwhile" in button else button
            for button in side["main"]
        ]
        if ending := end_screen_of(state):
            self._draw_ending(ending, state)
        if seat is None:
            if not self._session.is_over:
                state["prompt"] = one_after_another(filter(None, [state["prompt"], _WATCHING]))
            state["labels"] = {**state["labels"], "end": None}
            return
        sound = wants_sound(self._screen)
        side["settings"].insert(
            0, {"request": SetSound(sound), "label": msg("Sound when it is my turn"), "value": sound}
        )
        if self._seat_link:
            side["rest"].append(
                {"request": MoveSeat(), "label": msg("Move to another device"), "icon": "screen"}
            )
        if table.seats[seat].bot:
            state["prompt"] = state["prompt"] if self._session.is_over else msg("A bot is playing for you.")
            side["main"].append(
                {"request": ReclaimSeat(), "label": msg("Take my seat back"), "primary": True}
            )
        elif self._is_playing:
            self._draw_play(state, seat)

    def _draw_presence(self, state: TableState) -> None:
        table, near = self._table, self._seat or 0
        for frame in state["frames"]:
            for step, shown in enumerate(frame["scene"]["seats"]):
                occupant = table.seats[(near + step) % len(table.seats)]
                if occupant.is_person:
                    is_here = table.presence.pages(occupant.holder) > 0
                    shown["presence"] = {"here": is_here, "words": msg("here") if is_here else msg("away")}
        mover = self._session.game.to_move
        if state["status"] == "waiting" and mover in table.people and mover is not None:
            state["prompt"] = (
                ""
                if table.presence.pages(table.seats[mover].holder)
                else msg("{name} is away.", name=self._name(mover))
            )

    def _notes(self) -> Iterator[Message]:
        table = self._table
        for seat, occupant in enumerate(table.seats):
            if occupant.bot and occupant.name and seat != self._seat:
                stand_in = (
                    N_("{name} was away, so a bot plays in that seat.")
                    if occupant.holder
                    else N_("{name} resigns, and a bot plays on.")
                )
                yield msg(stand_in, name=occupant.name)
        if table.has_lost_player and not any(
            occupant.name and not occupant.holder for occupant in table.seats
        ):
            yield msg("A player has left, and a bot plays on.")
        if "deal" in table.options.chosen:
            yield CHOSEN
        if table.played and not table.options.target:
            yield self._score()
        if watching := table.presence.pages(None):
            yield msg("Watching: {count}.", count=watching)

    def _score(self) -> Message:
        wins = [
            msg("{name} {wins}", name=self._name(seat), wins=occupant.wins)
            for seat, occupant in enumerate(self._table.seats)
        ]
        return msg("Score: {wins}.", wins=one_after_another(wins, ", "))

    def _draw_play(self, state: TableState, seat: int) -> None:
        table = self._table
        question = (
            msg("Give up this game?")
            if len(table.seats) == 2
            else msg("Give up this game? A bot will take your seat.")
        )
        state["side"]["rest"].append(
            {"request": Resign(), "label": msg("Resign"), "icon": "flag", "danger": True, "confirm": question}
        )
        state["side"]["main"] += [
            {**_TAKE_BACK, "disabled": not self._may_take_back},
            *(
                Button(
                    request=HandToBot(gone),
                    label=msg("{name}: let a bot play", name=self._name(gone)),
                    primary=True,
                )
                for gone in self._long_away()[:1]
            ),
        ]
        if table.refused == seat:
            state["prompt"] = one_after_another(
                [msg("Your move stays: not everyone agreed."), state["prompt"]]
            )
        if table.taking_back:
            state["dialog"] = self._take_back_dialog(seat, *table.taking_back)

    def _take_back_dialog(self, seat: int, asker: int, agreed: set[int]) -> Dialog:
        no = AnswerTakeBack(False)
        if seat in agreed:
            names = each_of(self._name(other) for other in sorted(self._table.people - agreed))
            title, buttons = (
                msg("Asked to take a move back. Waiting for: {names}", names=names),
                [Button(request=no, label=msg("Cancel"))],
            )
        else:
            title = msg("{name} asks to take a move back", name=self._name(asker))
            buttons = [
                Button(request=AnswerTakeBack(True), label=msg("Allow"), primary=True),
                Button(request=no, label=msg("Refuse")),
            ]
        return {"title": title, "buttons": buttons, "escape": no, "aside": True}

    def _proposal(self) -> Proposal | None:
        """Returns the offer of a rematch or the next round that stands, with the button that answers it."""
        table, is_round = self._table, self._session.has_next_round
        if not table.rematch or self._seat not in table.people:
            return None
        if self._seat in table.rematch:
            names = each_of(map(self._name, sorted(table.people - table.rematch)))
            withdraw = Button(request=CancelRematch(), label=msg("Withdraw the offer"), icon="close")
            return {"text": msg("Waiting for an answer: {names}", names=names), "buttons": [withdraw]}
        label = msg("Next round") if is_round else msg("Accept the rematch")
        return {
            "text": rematch_offer(self._session),
            "buttons": [Button(request=Rematch(), label=label, icon="play", primary=True)],
        }

    def _draw_ending(self, ending: Dialog, state: TableState) -> None:
        if not self._table.options.target:
            ending["lines"].append(self._score())
        if self._seat not in self._table.people:
            return
        if proposal := self._proposal():
            ending["lines"].append(proposal["text"])
            state["prompt"] = proposal["text"]
            [button] = proposal["buttons"]
        elif self._session.has_next_round:
            button = Button(request=Rematch(), label=msg("Next round"), icon="play", primary=True)
        else:
            button = Button(request=Rematch(), label=msg("Rematch"), icon="again", primary=True)
        ending["buttons"].insert(0, button)


def rematch_offer(session: Session) -> Message:
    return (
        msg("You are invited to the next round.")
        if session.has_next_round
        else msg("You are offered a rematch.")
    )

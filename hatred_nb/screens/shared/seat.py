"""One page at a shared table: the waiting room until every seat is taken, and then the felt."""

from collections.abc import Callable, Iterator

from hatred_nb.bots.registry import BOT_TITLES
from hatred_nb.i18n import HatredError, msg
from hatred_nb.screens.context import Context
from hatred_nb.screens.elements import Invitation
from hatred_nb.screens.forms.rules import rules_in_words
from hatred_nb.screens.names import checked_name, kept_name
from hatred_nb.screens.routes import Answer, Route, on
from hatred_nb.screens.shared.requests import Join, Rename, SeatBot
from hatred_nb.screens.shared.room import Person, RoomState, name_form, room
from hatred_nb.screens.shared.table import SharedTable
from hatred_nb.screens.shared.together import CHOSEN, Together, wants_sound
from hatred_nb.screens.site.state import Call
from hatred_nb.screens.table.screen import TableScreen
from hatred_nb.screens.table.viewers import Onlooker, SharedSeat
from hatred_nb.screens.table.whole import table_screen

MOST_WATCHING = 100
MOST_PAGES = 10  # for one seat
_MAKER = 0  # the seat of whoever opened the table


class SeatScreen:
    """The page is ``holder``'s, who may have a seat, or take one, or only watch. It shows nothing until ``open``."""

    def __init__(
        self,
        context: Context,
        table: SharedTable,
        holder: str,
        invitation: Callable[[], Invitation] | None = None,
        seat_link: Callable[[], Invitation] | None = None,
    ) -> None:
        self._context, self.table, self._holder = context, table, holder
        self._invitation, self._seat_link = invitation, seat_link
        self._seat = table.seat_of(holder)
        self._felt: TableScreen | None = None
        if table.presence.pages(self._counted_as) >= (MOST_WATCHING if self._seat is None else MOST_PAGES):
            raise HatredError(msg("Too many pages are open at this table. Close one, or try again later."))

    @property
    def _counted_as(self) -> str | None:
        return None if self._seat is None else self._holder

    def open(self) -> None:
        self.table.changed.connect(self._follow)
        self.table.presence.come(self._counted_as)
        if self._seat is not None:
            self.table.note_return(self._seat)

    def close(self) -> None:
        self.table.changed.disconnect(self._follow)
        self._leave_felt()
        self.table.presence.go(self._counted_as)

    def _leave_felt(self) -> None:
        if self._felt:
            self._felt.close()
        self._felt = None

    def _follow(self) -> None:
        table, session = self.table, self.table.session
        if (seat := table.seat_of(self._holder)) != self._seat:
            self._leave_felt()
            before, self._seat = self._counted_as, seat
            table.presence.move(before, self._counted_as)
        elif session is None:
            self._leave_felt()
            self._context.show(self._waiting_room())
        elif self._felt:
            self._felt.update()
        else:
            self._felt = felt = table_screen(
                session, Onlooker() if seat is None else SharedSeat(seat), self._context
            )
            felt.parts.append(Together(felt, table, seat, self._seat_link))
            felt.redraw()
            felt.board.skip_opening()

    def redraw(self) -> None:
        if self._felt:
            self._felt.redraw()
        else:
            self._follow()

    @property
    def call(self) -> Call | None:
        """For the tab's title and the sound."""
        if self._felt and self._felt.board.may_move:
            return {"words": msg("Your turn"), "sound": wants_sound(self._felt)}
        return None

    def routes(self) -> Iterator[Route]:
        if self._seat is None:
            yield on(Join, self._join)
        if self._felt:
            yield from self._felt.routes()
        elif (seat := self._seat) is not None:
            yield on(Rename, lambda request: self.table.rename(seat, self._keep_name(request.value)))
            if seat == _MAKER:
                yield on(SeatBot, self._seat_bot)

    def _keep_name(self, text: str) -> str:
        self._context.memory.put("setting", "name", name := checked_name(text))
        return name

    def _join(self, request: Join) -> None:
        self.table.sit(self._holder, self._keep_name(request.value))

    def _seat_bot(self, request: SeatBot) -> Answer:
        chairs = self.table.chairs
        if (
            not 0 <= request.seat < len(chairs)
            or chairs[request.seat].holder
            or request.value not in ("", *BOT_TITLES)
        ):
            return Answer(refused=True)
        self.table.seat_bot(request.seat, request.value or None)
        return Answer()

    def _waiting_room(self) -> RoomState:
        table, seat = self.table, self._seat
        state = room(
            msg("You are invited to a game") if seat is None else msg("Invite your friends"),
            rules_in_words(table.terms.rules),
        )
        if table.terms.chosen:
            state["lines"].append(CHOSEN)
        state["people"] = [self._person(each) for each in range(len(table.chairs))]
        if seat is None:
            state["join"] = name_form(Join(""), kept_name(self._context.memory), msg("Take a seat"))
        else:
            state["lines"].append(
                msg("Send this link, or show the code. The game begins when every seat is taken.")
            )
            state["invitation"] = self._invitation() if self._invitation else None
            state["other"] = name_form(Rename(""), table.chairs[seat].name, msg("Change"))
        return state

    def _person(self, seat: int) -> Person:
        chair = self.table.chairs[seat]
        if chair.holder:
            is_here = self.table.presence.pages(chair.holder) > 0
            status = msg("you") if seat == self._seat else msg("here") if is_here else msg("away")
            return Person(
                name=chair.name or msg("Player {number}", number=seat + 1), status=status, present=is_here
            )
        person = Person(
            name=msg(BOT_TITLES[chair.bot]) if chair.bot else msg("Free seat"),
            status=None,
            present=bool(chair.bot),
        )
        if self._seat == _MAKER:
            person["setting"] = {
                "request": SeatBot(seat, ""),
                "label": msg("Player {number}", number=seat + 1),
                "value": chair.bot or "",
                "options": [
                    ("", msg("A friend")),
                    *((name, msg(title)) for name, title in BOT_TITLES.items()),
                ],
            }
        return person

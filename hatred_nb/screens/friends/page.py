"""One page at a shared table: the waiting room until every seat is taken, and then the felt."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import urlencode

from hatred_nb.bots.registry import BOT_TITLES
from hatred_nb.i18n import HatredError, msg
from hatred_nb.jobs import Job
from hatred_nb.names import checked_name, kept_name
from hatred_nb.online.tables import KEPT_DAYS, Hall, SharedTable, Terms, holder_of
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms import rules_in_words
from hatred_nb.screens.friends.controls import CHOSEN, Together, wants_sound
from hatred_nb.screens.friends.state import Join, Person, Rename, RoomState, SeatBot, name_form, room
from hatred_nb.screens.learn.state import OpenLesson
from hatred_nb.screens.protocol import Answer, Invitation, Links, Route, on
from hatred_nb.screens.site.address import AFTER_A_LINK, GAME_PARAMETERS, read_address
from hatred_nb.screens.site.state import SERVER_LABELS, Call, Hello, Section, language_route, settle, shell
from hatred_nb.screens.table.controls import table_screen
from hatred_nb.screens.table.screen import TableScreen
from hatred_nb.screens.table.viewers import Onlooker, SharedSeat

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


NEW = "new"  # in place of a table's name: the page opens one
_SECRET_BYTES = 18


class TablePage:
    def __init__(self, context: Context, hall: Hall, links: Links, name: str) -> None:
        self._context, self._hall, self._links, self._name = context, hall, links, name
        self._room: RoomState | None = None  # while there is no table to show
        self._terms: Terms | None = None  # of the table to open
        self._seat: SeatScreen | None = None

    def close(self) -> None:
        if self._seat:
            self._seat.close()

    def routes(self) -> Iterator[Route]:
        yield on(Hello, self._greet)
        yield language_route(self._context)
        if self._seat:
            yield on(OpenLesson, self._open_lesson)
            yield from self._seat.routes()
        elif terms := self._terms:
            yield on(Join, lambda request: self._open_table(terms, checked_name(request.value)))

    def _open_lesson(self, request: OpenLesson) -> Answer:
        return Answer(goto=f"{self._links.base}?{urlencode({'lesson': request.value})}")

    def _greet(self, hello: Hello) -> None:
        if self._seat:
            return self.redraw()
        address = read_address(hello.query)
        settle(self._context, hello.languages, address.lang, address.pace)
        try:
            if self._name != NEW:
                return self._find_table(hello.key and hello.key.rstrip(AFTER_A_LINK), address.pace)
            if address.problems:
                self._room = room(msg("This link does not work"), *address.problems)
            else:
                chosen = {"deal": address.deal, "dealer": address.dealer, "starter": address.starter}
                self._terms = Terms(
                    address.rules, address.pace, {name: n for name, n in chosen.items() if n is not None}
                )
                self._room = room(msg("Play a friend"), rules_in_words(address.rules))
                self._room["join"] = name_form(Join(""), kept_name(self._context.memory), msg("Get a link"))
                if address.is_for_friend:
                    self._open_table(self._terms, kept_name(self._context.memory))
        except HatredError as error:
            self._room, self._terms = room(msg("The table cannot be opened"), error), None
        return None if self._seat else self.redraw()

    def _find_table(self, key: str | None, pace: float | None) -> None:
        read = self._hall.reader(self._name)

        def table_or_error() -> SharedTable | HatredError | None:
            try:
                return read()
            except HatredError as error:
                return error

        def arrive(found: SharedTable | HatredError | None) -> None:
            try:
                if isinstance(found, HatredError):
                    raise found
                self._come_to_table(found and self._hall.load(found), key, pace)
            except HatredError as error:
                self._room = room(msg("The table cannot be opened"), error)
                self.redraw()

        self._context.wait_for(Job.calling(table_or_error, object(), "local"), arrive)

    def _come_to_table(self, table: SharedTable | None, key: str | None, pace: float | None) -> None:
        if table is None:
            raise HatredError(
                msg(
                    "There is no such table. Check the link: a table is also deleted {days} days after its last move.",
                    days=KEPT_DAYS,
                )
            )
        self._context.settings.change(pace=table.terms.pace if pace is None else pace)
        kept = self._context.memory.of("seat").get(self._name)
        if key and table.seat_of(holder_of(key)) is not None:
            secret = key
        else:
            secret = (
                kept
                if isinstance(kept, str) and len(kept) >= _SECRET_BYTES
                else secrets.token_urlsafe(_SECRET_BYTES)
            )
        self._sit_at(table, secret)

    def _open_table(self, terms: Terms, name: str) -> None:
        secret = secrets.token_urlsafe(_SECRET_BYTES)
        table = self._hall.open_table(terms, holder_of(secret), name)
        self._context.memory.put("setting", "name", name or None)
        self._sit_at(table, secret)

    def _sit_at(self, table: SharedTable, secret: str) -> None:
        """A newcomer's browser has its secret before it asks for a seat, so no break can part the two."""
        self._name, path, holder = table.name, f"table/{table.name}", holder_of(secret)
        if table.has_room or table.seat_of(holder) is not None:
            self._context.memory.put("seat", table.name, secret)
        self._seat = SeatScreen(
            replace(self._context, show=self._show, has_header=True, opens_lessons=True),
            table,
            holder,
            lambda: self._links.invitation(path),
            lambda: self._links.invitation(f"{path}#key={secret}"),
        )
        self._seat.open()

    def redraw(self) -> None:
        if self._seat:
            self._seat.redraw()
        else:
            self._show(self._room)

    def _show(self, section: Section | None) -> None:
        state = shell(self._context, section, SERVER_LABELS, keeps=("seat:", "setting:"))
        state["home"] = self._links.base
        if self._seat:
            state["path"], state["call"] = f"{self._links.base}table/{self._name}", self._seat.call
            state["address"] = dict.fromkeys(GAME_PARAMETERS)
        self._context.show(state)

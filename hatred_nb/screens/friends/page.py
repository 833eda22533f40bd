"""The page of a shared table: creating it, the waiting room, and the game."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import urlencode

from hatred_nb.bots import BOT_TITLES
from hatred_nb.engine.game import Game, tags
from hatred_nb.i18n import HatredError, Phrase, msg
from hatred_nb.jobs import Job
from hatred_nb.names import checked_name, stored_name
from hatred_nb.online.tables import EXPIRY_DAYS, SharedTable, TableOptions, TableRegistry, secret_digest
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms import rules_in_words, starter_in_words
from hatred_nb.screens.friends.controls import CHOSEN, SharedControls, rematch_offer, wants_sound
from hatred_nb.screens.friends.state import Join, Person, Rename, RoomState, SeatBot, name_form, room
from hatred_nb.screens.learn.state import OpenLesson
from hatred_nb.screens.protocol import Answer, Invitation, Links, Route, on
from hatred_nb.screens.site.address import (
    GAME_PARAMETERS,
    TRAILING_PUNCTUATION,
    Address,
    deal_link,
    read_address,
)
from hatred_nb.screens.site.state import (
    SERVER_LABELS,
    Call,
    FollowAddress,
    Hello,
    Section,
    apply_settings,
    language_route,
    site_state,
)
from hatred_nb.screens.site.stored_games import StoredGames, summarise
from hatred_nb.screens.table.controls import DealLink, table_screen
from hatred_nb.screens.table.ending import match_title
from hatred_nb.screens.table.screen import REPLAY_PARAMETERS, TableScreen
from hatred_nb.screens.table.viewers import SharedSeat, Spectator

MAX_SPECTATORS = 100
MAX_PAGES = 10  # the most pages open for one seat
_CREATOR = 0  # the seat of whoever opened the table


class SharedTableScreen:
    """Shows the waiting room until every seat is taken, and then the game.

    The page belongs to ``holder``, who may have a seat, take one, or watch. It shows nothing until ``open``.
    """

    def __init__(
        self,
        context: Context,
        table: SharedTable,
        holder: str,
        invitation: Callable[[], Invitation] | None = None,
        seat_link: Callable[[], Invitation] | None = None,
        deal_link: DealLink | None = None,
    ) -> None:
        self._context, self.table, self._holder = context, table, holder
        self._invitation, self._seat_link, self._deal_link = invitation, seat_link, deal_link
        self._seat = table.seat_of(holder)
        self._felt: TableScreen | None = None
        if table.presence.pages(self._counted_as) >= (MAX_SPECTATORS if self._seat is None else MAX_PAGES):
            raise HatredError(msg("Too many pages are open at this table. Close one, or try again later."))

    @property
    def _counted_as(self) -> str | None:
        return None if self._seat is None else self._holder

    def open(self) -> None:
        self.table.changed.connect(self._follow)
        self.table.presence.come(self._counted_as)
        if self._seat is not None:
            self.table.mark_ending_seen(self._seat)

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
                session,
                Spectator() if seat is None else SharedSeat(seat),
                self._context,
                link=self._deal_link,
            )
            felt.parts.append(SharedControls(felt, table, seat, self._seat_link))
            felt.redraw()
            felt.board.skip_opening()

    def redraw(self) -> None:
        if self._felt:
            self._felt.redraw()
        else:
            self._follow()

    @property
    def call(self) -> Call | None:
        """The alert, such as "Your turn", for the tab's title and the sound, or None."""
        if self._felt and self._felt.board.may_move:
            return {"words": msg("Your turn"), "sound": wants_sound(self._felt)}
        table = self.table
        if self._felt and table.rematch and self._seat in table.people - table.rematch:
            return {"words": rematch_offer(self._felt.session), "sound": wants_sound(self._felt)}
        return None

    @property
    def felt(self) -> TableScreen | None:
        """The table's screen, once the game has begun."""
        return self._felt

    def routes(self) -> Iterator[Route]:
        if self._seat is None:
            yield on(Join, self._join)
        if self._felt:
            yield from self._felt.routes()
        elif (seat := self._seat) is not None:
            yield on(Rename, lambda request: self.table.rename(seat, self._store_name(request.value)))
            if seat == _CREATOR:
                yield on(SeatBot, self._seat_bot)

    def _store_name(self, text: str) -> str:
        self._context.storage.put("setting", "name", name := checked_name(text))
        return name

    def _join(self, request: Join) -> None:
        self.table.sit(self._holder, self._store_name(request.value))

    def _seat_bot(self, request: SeatBot) -> Answer:
        seats = self.table.seats
        if (
            not 0 <= request.seat < len(seats)
            or seats[request.seat].holder
            or request.value not in ("", *BOT_TITLES)
        ):
            return Answer(refused=True)
        self.table.seat_bot(request.seat, request.value or None)
        return Answer()

    def _waiting_room(self) -> RoomState:
        table, seat = self.table, self._seat
        state = room(
            msg("You are invited to a game") if seat is None else msg("Invite your friends"),
            rules_in_words(table.options.rules),
        )
        if table.options.target:
            state["lines"].append(match_title(table.options.target))
        if (starter := table.options.chosen.get("starter")) is not None:
            state["lines"].append(starter_in_words(starter))
        if "deal" in table.options.chosen:
            state["lines"].append(CHOSEN)
        state["people"] = [self._person(each) for each in range(len(table.seats))]
        if seat is None:
            state["join"] = name_form(Join(""), stored_name(self._context.storage), msg("Take a seat"))
        else:
            state["lines"].append(
                msg("Send this link, or show the code. The game begins when every seat is taken.")
            )
            state["invitation"] = self._invitation() if self._invitation else None
            state["other"] = name_form(Rename(""), table.seats[seat].name, msg("Change"))
        return state

    def _person(self, seat: int) -> Person:
        occupant = self.table.seats[seat]
        if occupant.holder:
            is_here = self.table.presence.pages(occupant.holder) > 0
            status = msg("you") if seat == self._seat else msg("here") if is_here else msg("away")
            return Person(
                name=occupant.name or msg("Player {number}", number=seat + 1), status=status, present=is_here
            )
        person = Person(
            name=msg(BOT_TITLES[occupant.bot]) if occupant.bot else msg("Free seat"),
            status=None,
            present=bool(occupant.bot),
        )
        if self._seat == _CREATOR:
            person["setting"] = {
                "request": SeatBot(seat, ""),
                "label": msg("Player {number}", number=seat + 1),
                "value": occupant.bot or "",
                "options": [
                    ("", msg("A friend")),
                    *((name, msg(title)) for name, title in BOT_TITLES.items()),
                ],
            }
        return person


NEW = "new"  # the name in the address of a page that creates a table
_SECRET_BYTES = 18


class TablePage:
    """The whole page at ``/table/<name>``. It finds or creates the table, and works out whose seat this browser has."""

    def __init__(self, context: Context, registry: TableRegistry, links: Links, name: str) -> None:
        self._context, self._registry, self._links, self._name = context, registry, links, name
        self._room: RoomState | None = None  # the form or notice shown while there is no table
        self._options: TableOptions | None = None  # the options of the table to create
        self._seat: SharedTableScreen | None = None
        self._holder: str | None = None

    def close(self) -> None:
        if self._seat:
            self._seat.close()

    def routes(self) -> Iterator[Route]:
        yield on(Hello, self._handle_hello)
        yield language_route(self._context)
        if self._seat:
            yield on(OpenLesson, self._open_lesson)
            yield on(FollowAddress, lambda request: self._follow(read_address(request.query)))
            yield from self._seat.routes()
        elif options := self._options:
            yield on(Join, lambda request: self._open_table(options, checked_name(request.value)))

    def _open_lesson(self, request: OpenLesson) -> Answer:
        return Answer(goto=f"{self._links.base}?{urlencode({'lesson': request.value})}")

    def _handle_hello(self, hello: Hello) -> None:
        if self._seat:
            return self.redraw()
        address = read_address(hello.query)
        apply_settings(self._context, hello.languages, address.lang, address.pace)
        try:
            if self._name != NEW:
                return self._find_table(hello.key and hello.key.rstrip(TRAILING_PUNCTUATION), address)
            if address.problems:
                self._room = room(msg("This link does not work"), *address.problems)
            else:
                chosen = {"deal": address.deal, "dealer": address.dealer, "starter": address.starter}
                self._options = TableOptions(
                    address.rules,
                    address.pace,
                    {name: n for name, n in chosen.items() if n is not None},
                    address.match,
                )
                self._room = room(msg("Play a friend"), rules_in_words(address.rules))
                self._room["lines"] += [match_title(address.match)] if address.match else []
                self._room["join"] = name_form(
                    Join(""), stored_name(self._context.storage), msg("Get a link")
                )
                if address.is_for_friend:
                    self._open_table(self._options, stored_name(self._context.storage))
        except HatredError as error:
            self._room, self._options = room(msg("The table cannot be opened"), error), None
        return None if self._seat else self.redraw()

    def _find_table(self, key: str | None, address: Address) -> None:
        def refuse(problem: Phrase) -> None:
            self._room = room(msg("The table cannot be opened"), problem)
            self.redraw()

        def arrive(found: SharedTable | None) -> None:
            try:
                self._enter_table(found and self._registry.load(found), key, address.pace)
            except HatredError as error:
                refuse(error)
            if address.page:
                self._follow(address)

        self._context.wait_for(
            Job.calling(self._registry.reader(self._name), object(), "local"), arrive, refuse
        )

    def _follow(self, address: Address) -> None:
        if self._seat and self._seat.felt:
            self._seat.felt.follow(address.page, address.seat, address.move, address.retry)

    def _enter_table(self, table: SharedTable | None, key: str | None, pace: float | None) -> None:
        if table is None:
            raise HatredError(
                msg(
                    "There is no such table. Check the link: a table is also deleted {days} days after its last move.",
                    days=EXPIRY_DAYS,
                )
            )
        self._context.settings.change(pace=table.options.pace if pace is None else pace)
        stored = self._context.storage.of("seat").get(self._name)
        if key and table.seat_of(secret_digest(key)) is not None:
            secret = key
        else:
            secret = (
                stored
                if isinstance(stored, str) and len(stored) >= _SECRET_BYTES
                else secrets.token_urlsafe(_SECRET_BYTES)
            )
        self._sit_at(table, secret)

    def _open_table(self, options: TableOptions, name: str) -> None:
        secret = secrets.token_urlsafe(_SECRET_BYTES)
        table = self._registry.open_table(options, secret_digest(secret), name)
        self._context.storage.put("setting", "name", name or None)
        self._sit_at(table, secret)

    def _sit_at(self, table: SharedTable, secret: str) -> None:
        """Shows the table for this secret.

        The browser stores the secret before it asks for a seat, so a lost connection cannot leave a seat without
        one.
        """
        self._name, path, holder = table.name, f"table/{table.name}", secret_digest(secret)
        if table.has_room or table.seat_of(holder) is not None:
            self._context.storage.put("seat", table.name, secret)
        self._seat = SharedTableScreen(
            replace(self._context, show=self._show, has_header=True, opens_lessons=True),
            table,
            holder,
            lambda: self._links.invitation(path),
            lambda: self._links.invitation(f"{path}#key={secret}"),
            self._deal_link,
        )
        self._holder = holder
        self._seat.open()

    def _deal_link(self, game: Game) -> str:
        alone = game.copy()
        tags(alone).seats = ()
        return self._links.base + deal_link(alone)

    def _store_finished_game(self, table: SharedTable) -> None:
        """Adds the player's game to "My games" once it is over, when its cards are no longer a secret."""
        session, seat = table.session, table.seat_of(self._holder)
        games, name = StoredGames(self._context), f"t{table.name}-{table.played}"
        if session and session.is_over and seat is not None and not games.get(name):
            text = session.game.to_text()
            games.store(name, text, replace(summarise(session, text), you=seat, match=None))

    def redraw(self) -> None:
        if self._seat:
            self._seat.redraw()
        else:
            self._show(self._room)

    def _show(self, section: Section | None) -> None:
        state = site_state(self._context, section, SERVER_LABELS, keeps=("seat:", "setting:"))
        state["home"] = self._links.base
        if self._seat:
            state["path"], state["call"] = f"{self._links.base}table/{self._name}", self._seat.call
            felt = self._seat.felt
            state["address"] = dict.fromkeys([*GAME_PARAMETERS, "page", *REPLAY_PARAMETERS]) | (
                felt.parameters if felt else {}
            )
            self._store_finished_game(self._seat.table)
        self._context.show(state)

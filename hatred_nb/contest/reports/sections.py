"""The parts of an entrant's page that a student's own check shows too."""

from base64 import b64encode
from collections.abc import Iterable, Sequence

from hatred_nb.contest.faults import Fault
from hatred_nb.contest.inventory import Item
from hatred_nb.contest.reports.markup import Content, Html, Writer
from hatred_nb.engine.game import Game
from hatred_nb.engine.picture import view_svg
from hatred_nb.i18n import Phrase, msg, quoted
from hatred_nb.usercode.programs.statements import Remark


def legal_moves(game: Game) -> Phrase:
    return msg("Legal moves: {moves}", moves=quoted(", ".join(map(str, game.legal_moves)), 300))


def fault_section(h: Writer, fault: Fault) -> Html:
    """The reason, the line and the position."""
    parts: list[Content] = [h("p", h("b", fault._replace(place=None)))]
    if place := fault.place:
        parts += [h("p", place), h("pre", place.text)]
    if game := fault.game:
        picture = b64encode(view_svg(game.view(game.to_move), h.lang).encode()).decode()
        seen = msg("What the bot saw")
        image = h("img", src=f"data:image/svg+xml;base64,{picture}", alt=h.join(seen), style="max-width:100%")
        parts += [h("p", seen, ":"), image, h("p", legal_moves(game))]
    return h.join(*parts)


def remarks_list(h: Writer, remarks: Sequence[Remark]) -> Html:
    rows = [
        (
            h.join(h("code", each.place.text), h("small", each.place)),
            h("span.bad" if each.is_failure else "span", each.reason),
        )
        for each in remarks
    ]
    return pairs(h, rows)


def files_list(h: Writer, items: Sequence[Item]) -> Html:
    def path(name: str) -> Html:
        """It wraps after a folder, and not within a word."""
        return h("code", Html("/<wbr>".join(h.join(part) for part in name.split("/"))))

    return pairs(h, [(path(each.name), each.fate) for each in items])


def pairs(h: Writer, rows: Iterable[tuple[Content, Content]]) -> Html:
    return h("dl", *(h("div", h("dt", first), h("dd", second)) for first, second in rows))

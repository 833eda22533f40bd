"""What a table says when a game ends: the result, how close it was, and a match's score."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from hatred_nb.engine.game import tags
from hatred_nb.engine.picture import cards_left
from hatred_nb.engine.scoring import ScoreSheet, has_skipbo_scoring
from hatred_nb.i18n import N_, Message, Phrase, msg, one_after_another, plural, say
from hatred_nb.screens.protocol import Dialog, ResultsTable, Text
from hatred_nb.screens.table.board import Board
from hatred_nb.screens.table.frames import PlayerNames, narrate
from hatred_nb.session import Session

ASSISTED = msg(
    "Assisted game: a hint or the tutor helped, or a move was taken back after it had shown a new card."
)
_TAKEN_BACK = msg("A move was taken back after it had shown a new card.")
_CLOSE_MARGIN = 2  # cards


class Result(NamedTuple):
    """How a game ended for one seat. ``margin`` is in cards, and is 0 unless the winner got rid of them all."""

    outcome: Literal["won", "lost", "drawn"]
    margin: int


def result_for(seat: int, winner: int | None, left: Sequence[int]) -> Result:
    if winner is None:
        return Result("drawn", 0)
    if seat == winner:
        return Result("won", 0 if left[seat] else sorted(left)[1])
    return Result("lost", 0 if left[winner] else left[seat])


def result_in_words(result: Result) -> Message:
    match result:
        case "won", 0:
            return msg("Won")
        case "won", margin:
            return plural("Won by {n} card", "Won by {n} cards", margin)
        case "lost", 0:
            return msg("Lost")
        case "lost", margin:
            return plural("Lost by {n} card", "Lost by {n} cards", margin)
    return msg("Draw")


def line_to_share(*parts: Text | None) -> Phrase:
    return one_after_another([msg("Hatred and Malice"), *filter(None, parts)], " · ")


def end_screen(board: Board, session: Session, lang: str, has_coach: bool) -> Dialog:
    view, player_names = board.game.view(None), board.player_names
    left = view.cards_left
    sentences: list[Text | None] = [
        *_how_it_ended(board, lang),
        plural("The game lasted {n} turn.", "The game lasted {n} turns.", view.turns),
    ]
    ending = Dialog(
        title=say(board.prompt(), lang).rstrip("."),
        text=one_after_another(filter(None, sentences)),
        lines=[msg("Assisted game") if has_coach else _TAKEN_BACK] * board.game.assisted,
        cheer=board.winner in board.seats,
        buttons=[],
        dismiss=msg("Look at the table"),
        reopen=msg("Result"),
    )
    if score := session.score:
        ending["sheet"], ending["cheer"] = score_table(score, player_names), score.winner in board.seats
        if score.winner is not None:
            ending["title"] = player_names.sentence(
                score.winner, N_("You win the match!"), N_("{name} wins the match")
            )
        elif board.winner is not None:
            ending["title"] = player_names.sentence(
                board.winner, N_("You win the round"), N_("{name} wins the round")
            )
    elif len(left) > 2 or all(left):  # otherwise the margin says it all
        ending["rows"] = [
            (player_names.names[seat], cards_left(view, seat, lang))
            for seat in sorted(range(len(left)), key=lambda seat: (seat != board.winner, left[seat]))
        ]
    return ending


def _how_it_ended(board: Board, lang: str) -> Iterator[Text | None]:
    view, resigned, you = board.game.view(None), tags(board.game).resigned, board.player_names.you
    if resigned is not None and not view.over:
        yield board.player_names.sentence(resigned, N_("You resigned."), N_("{name} resigns."))
    elif all(view.cards_left):
        yield (
            narrate(view.history[-2], board.player_names, view.rules, lang) if len(view.history) > 1 else None
        )
        yield msg("The smallest piles are equal.") if view.winner is None else msg("The smallest pile wins.")
    elif view.winner is not None:
        outcome, margin = result_for(view.winner if you is None else you, view.winner, view.cards_left)
        yield msg("That was close!") if margin <= _CLOSE_MARGIN else None
        if outcome == "lost":
            yield plural("You had {n} card left.", "You had {n} cards left.", margin)
        else:
            yield plural("The lead was {n} card.", "The lead was {n} cards.", margin)


def score_table(score: ScoreSheet, player_names: PlayerNames) -> ResultsTable:
    totals = (str(score.total(seat)) for seat in range(len(player_names.names)))
    rounds: list[list[Text]] = [
        [str(number), *(f"+{each}" if each else "–" for each in points)]
        for number, points in enumerate(score.rounds, 1)
    ]
    return {
        "title": match_title(score.target),
        "head": [msg("Round"), *player_names.names],
        "rows": [*rounds, [msg("Total"), *totals]],
    }


def match_title(target: int) -> Message:
    return plural("Match to {n} point", "Match to {n} points", target)


def score_line(session: Session, player_names: PlayerNames) -> Phrase | None:
    """Returns how the match stands, if the game is a round of one."""
    if not ((sheet := session.sheet) and (score := session.score)):
        return None
    totals = (
        msg("{name} {wins}", name=name, wins=score.total(seat))
        for seat, name in enumerate(player_names.names)
    )
    return one_after_another([round_title(sheet), one_after_another(totals, ", ")], " · ")


def round_title(sheet: ScoreSheet) -> Message:
    return msg("Round {number}, to {target}", number=len(sheet.rounds) + 1, target=sheet.target)


def score_dialog(session: Session, score: ScoreSheet, player_names: PlayerNames) -> Dialog:
    text = (
        msg("The winner of a round scores 25, and 5 for each card that the others have left.")
        if has_skipbo_scoring(session.game.rules)
        else msg("The winner of a round scores the cards that the others have left.")
    )
    return {"title": msg("Score sheet"), "text": text, "sheet": score_table(score, player_names)}

"""The coach's figures: calibration, luck, blame, planted blunders, reasons and times.

python -m benchmarks.coach PART [--games N] [--rules RULES ...] [--against BOT ...]
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import cycle, permutations, product
from pathlib import Path
from random import Random
from typing import TypeVar

import numpy as np

import hatred_nb as hn
from hatred_nb.bots import Bot
from hatred_nb.bots.search import candidate_moves, prepare
from hatred_nb.coach.comparison import CoachSearch, lead_of
from hatred_nb.coach.decisions import players_for, result_for
from hatred_nb.coach.handicaps import with_handicap
from hatred_nb.coach.hints import hint_reason
from hatred_nb.coach.lines import line_after, usual_move
from hatred_nb.coach.reasons import facts_against, tally_samples, trends_in
from hatred_nb.coach.reviews import LUCK_MS, reviewing
from hatred_nb.coach.styles import coaching, real_chance
from hatred_nb.coach.verdicts import verdict
from hatred_nb.engine.game import moments
from hatred_nb.engine.rules import read_rules

T = TypeVar("T")

FIRST_DEAL = 900_000  # none of these was used for tuning
TUNING_DEAL = 1000
PLOT = Path(__file__).parent.parent / "docs" / "calibration.png"
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")
FEWEST_GAMES = 20  # for a band to be drawn
PRESETS, OPPONENTS = ["hatred", "classic"], ["equal", "greedy"]


def following(opponent: str | None) -> Bot:
    """A bot that plays as the playouts do against this opponent."""
    return lambda view, rng: usual_move(view, players_for(view, opponent))


usual = following(None)


def games(
    rules: hn.Rules | str, bots: Sequence[Bot | str], count: int, first: int = FIRST_DEAL
) -> Iterator[hn.Game]:
    players = [bot if callable(bot) else hn.bot(bot) for bot in bots]
    for deal in range(first, first + count):
        game, rng = hn.Game(rules, deal=deal), Random(deal)
        while (seat := game.to_move) is not None:
            game.play(players[min(seat, len(players) - 1)](game.view(seat), rng))
        yield game


def decisions(game: hn.Game) -> list[hn.View]:
    views = [moment.view(0) for moment in moments(game)]
    return [view for view in views if view.legal_moves and len(candidate_moves(view)) > 1]


def finish(steps: Generator[float, None, T]) -> tuple[T, list[float]]:
    """Runs a generator to its end. Returns its result, and the processor time of each part."""
    seconds = []
    while True:
        start = time.process_time()
        try:
            next(steps)
        except StopIteration as stop:
            return stop.value, seconds
        seconds.append(time.process_time() - start)


def mean(values: Sequence[float]) -> str:
    """Formats the mean in points, with its 95% margin."""
    return f"{100 * np.mean(values):+.1f} ± {196 * np.std(values, ddof=1) / len(values) ** 0.5:.1f}"


def chance_in(view: hn.View, opponent: str | None, rng: Random) -> float:
    """Returns the chances that the playouts give, before any handicap."""
    trial = CoachSearch(view, players_for(view, opponent))
    return float(trial.play_out(trial.contenders[:1], trial.playouts_in(2), rng)[0].mean())


def forecasts(
    rules: hn.Rules, opponent: str | None, count: int, first: int
) -> Iterator[tuple[list[tuple[hn.View, float]], float]]:
    """For each game, some of seat 0's views with the playouts' chances, and the result.

    So that a weak opponent is sometimes ahead, every other game begins with some turns of greedy's in that seat.
    """
    bots, greedy = [following(opponent), hn.bot(opponent) if opponent else usual], hn.bot("greedy")
    for deal in range(first, first + count):
        game, rng, said = hn.Game(rules, deal=deal), Random(deal), []
        late = rng.randrange(60) if deal % 2 else 0
        while (seat := game.to_move) is not None:
            view = game.view(seat)
            is_early = seat == 0 and game.turns <= late
            # Each decision has the same chance to be drawn, however long its game goes on.
            if seat == 0 and not is_early and rng.random() < 0.08 and len(candidate_moves(view)) > 1:
                said.append((view, chance_in(view, opponent, rng)))
            game.play((greedy if is_early else bots[seat])(view, rng))
        yield said, result_for(moments(game)[-1].position, 0)


def calibration(presets: Sequence[str], count: int, opponents: Sequence[str]) -> None:
    """Compares predicted chances with results. The positions of a game share its result, so margins are taken
    over games.
    """
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(
        1, len(presets), figsize=(4.2 * len(presets), 4.4), layout="constrained", squeeze=False
    )
    for ax, rules in zip(axes[0], presets, strict=True):
        ax.plot([0, 100], [0, 100], color="#888888", linestyle="--", linewidth=1)
        for name, colour, marker in zip(opponents, cycle(COLOURS), cycle("osD^v")):
            opponent = None if name == "equal" else name
            said, won, seen = np.zeros((3, count, 10))
            for row, (views, result) in enumerate(forecasts(read_rules(rules), opponent, count, FIRST_DEAL)):
                for view, raw in views:
                    chance = real_chance(raw, view, players_for(view, opponent))
                    band = min(9, int(10 * chance))
                    said[row, band] += chance
                    won[row, band] += result
                    seen[row, band] += 1
            said, won, seen = (tally[:, seen.any(0)] for tally in (said, won, seen))
            x, y = said.sum(0) / seen.sum(0), won.sum(0) / seen.sum(0)
            margins = 1.96 * np.sqrt(((won - y * seen) ** 2).sum(0)) / seen.sum(0)
            print(
                f"{rules} against {name}: {seen.sum():.0f} positions; given {said.sum() / seen.sum():.1%}, won "
                f"{won.sum() / seen.sum():.1%}; mean gap {np.average(abs(x - y), weights=seen.sum(0)):.1%}"
            )
            for band in zip(x, y, margins, seen.sum(0), strict=True):
                print("  given {:.1%}, won {:.1%} ± {:.1%} of {:.0f}".format(*band), flush=True)
            full = np.count_nonzero(seen, axis=0) >= FEWEST_GAMES
            points = (100 * values[full] for values in (x, y, margins))
            ax.errorbar(*points, fmt=marker, color=colour, capsize=3, markersize=4, label=f"Opponent: {name}")
        ax.set(xlabel="Chances given by the coach, %", ylabel="Games won from there, %", aspect="equal")
        ax.set_title(f"{rules}: {count:,} games for each opponent", size=11)
        ax.legend(frameon=False, loc="upper left")
        ax.spines[["top", "right"]].set_visible(False)
    if (list(presets), list(opponents)) == (PRESETS, OPPONENTS):
        figure.savefig(PLOT, dpi=100)


def handicaps(presets: Sequence[str], count: int, opponents: Sequence[str]) -> None:
    """Finds each bot's handicap in the classic style, as the one whose chances have the least squared error."""
    for rules in (rules for rules in map(read_rules, presets) if rules.style == "classic"):
        for name in (name for name in opponents if name != "equal"):
            cases = [
                (view, raw, result)
                for views, result in forecasts(rules, name, count, TUNING_DEAL)
                for view, raw in views
            ]
            errors = {
                handicap: sum((with_handicap(raw, view, 1, handicap) - won) ** 2 for view, raw, won in cases)
                for handicap in np.geomspace(0.01, 10, 60)
            }
            print(f"{rules}, {name}: {min(errors, key=errors.__getitem__):.2f}", flush=True)


def luck(presets: Sequence[str], count: int, _: Sequence[str]) -> None:
    """Measures mean luck, with a twelfth of a review's playouts, which adds noise and no bias."""
    for rules in presets:
        for bots in (["random", "greedy"], ["greedy", "expert"], ["expert", "random"]):
            lucks, results = [], []
            for game in games(rules, bots, count):
                lucks.append(finish(coaching(game.rules).luck(moments(game), 0, 200))[0])
                results.append(result_for(moments(game)[-1].position, 0) - 0.5)
            print(
                f"{rules}, {bots[0]} against {bots[1]}: result {mean(results)}, luck {mean(lucks)}",
                flush=True,
            )


def luck_error(presets: Sequence[str], count: int, _: Sequence[str]) -> None:
    """Measures the error of luck from the sum of both seats' luck, which should be zero and uses different samples."""
    for rules in presets:
        sums = [
            sum(finish(coaching(game.rules).luck(moments(game), seat, LUCK_MS))[0] for seat in (0, 1))
            for game in games(rules, ["greedy", "expert"], count)
        ]
        print(f"{rules}: a review's luck has a standard error of {np.sqrt(np.mean(np.square(sums)) / 2):.1%}")


def blame(presets: Sequence[str], count: int, _: Sequence[str]) -> None:
    """Reviews each bot's games against the expert, whose own losses should total zero."""
    for rules in presets:
        seconds, steps, left_over = [], [], []
        for bot in ("random", "greedy", "expert"):
            reviews = []
            for game in games(rules, [bot, "expert"], count):
                review, spent = finish(reviewing(game, 0))
                reviews.append(review)
                seconds.append(sum(spent))
                steps.append(max(spent))
            left_over += [review.opponents for review in reviews]
            verdicts = [judged for review in reviews for judged in review.verdicts.values()]
            print(
                f"{rules}, {bot}: play {mean([review.play for review in reviews])}; "
                f"opponent {mean([review.opponents for review in reviews])}; of {len(verdicts)} decisions, "
                f"{np.mean([x.is_mistake for x in verdicts]):.1%} mistakes, {np.mean([x.is_clear for x in verdicts]):.1%} clear",
                flush=True,
            )
        print(
            f"{rules}: the expert's share has a root mean square of {np.sqrt(np.mean(np.square(left_over))):.1%}; a review "
            f"takes {np.median(seconds):.1f} s, {max(seconds):.1f} s at most; longest step {max(steps):.2f} s"
        )


def blunders(presets: Sequence[str], count: int, _: Sequence[str]) -> None:
    """Reviews the expert's games with one planted move, which a separate long search puts 10 points or more behind."""
    expert = hn.bot("expert")
    for rules in presets:
        places = []
        for deal in range(FIRST_DEAL, FIRST_DEAL + count):
            game, rng, planted = hn.Game(rules, deal=deal), Random(deal), None
            while (seat := game.to_move) is not None:
                view = game.view(seat)
                move = expert(view, rng)
                if (
                    seat == 0
                    and planted is None
                    and (others := [m for m in candidate_moves(view) if m != move])
                ):
                    trial, other = CoachSearch(view, players_for(view, None)), rng.choice(others)
                    leads = (
                        lead_of(*trial.play_out([move, other], trial.playouts_in(ms), rng)) for ms in (2, 60)
                    )
                    if all(lead.size >= 0.1 for lead in leads):
                        move, planted = other, len(game.moves)
                game.play(move)
            if planted is not None:
                mistakes = hn.review(game, progress=False).mistakes
                places.append(mistakes.index(planted) if planted in mistakes else None)
        print(
            f"{rules}: {len(places)} planted, {len(places) - places.count(None)} listed, {places.count(0)} first"
        )


def hints(presets: Sequence[str], count: int, _: Sequence[str]) -> None:
    expert = hn.bot("expert")
    for rules in presets:
        views = [view for game in games(rules, ["expert"], count) for view in decisions(game)][::3]
        hint_times, verdict_times, same, close, kinds = [], [], 0, 0, Counter[str]()
        for view in views:
            move, start = expert(view, Random(0)), time.process_time()
            hint = hn.hint(view)
            hint_times.append(time.process_time() - start)
            verdict(view, view.legal_moves[0])
            verdict_times.append(time.process_time() - start - hint_times[-1])
            same, close = same + (move == hint.move), close + (move in hint.too_close)
            kinds[next((claim.kind for claim in hint_reason(hint).claims), "too-close")] += 1
        told = len(views) - kinds["too-close"]
        print(
            f"{rules}, {len(views)} decisions: the expert's move is the hint in {same / len(views):.0%}, and too close to "
            f"it in {close / len(views):.0%}; {told / len(views):.0%} have a worse move, and {1 - kinds['playouts'] / told:.0%} "
            "of those a fact as the reason; median and longest times in ms: "
            f"hint {np.percentile(hint_times, [50, 100]) * 1000 // 1}, "
            f"verdict {np.percentile(verdict_times, [50, 100]) * 1000 // 1}"
        )


def real_leads(
    trial: CoachSearch, moves: Sequence[hn.Move], effort: float, rng: Random
) -> list[tuple[hn.Move, hn.Move]]:
    """The pairs in which the first is ahead by over a point and by more than the margin of error.

    A short search picks the positions, and a longer one on fresh samples decides, so that few leads are noise.
    """
    for share, errors, least in ((0.3, 0.75, 0.005), (1.25, 1, 0.01)):
        samples = min(4000, trial.playouts_in(share * effort))
        outcomes = dict(zip(moves, trial.play_out(moves, samples, rng), strict=True))
        leads = {pair: lead_of(outcomes[pair[0]], outcomes[pair[1]]) for pair in permutations(moves, 2)}
        pairs = [pair for pair, lead in leads.items() if lead.size > max(errors * lead.error, least)]
        if not pairs:
            break
    return pairs


def reasons(presets: Sequence[str], count: int, opponents: Sequence[str]) -> None:
    """Measures how often each kind of claim favours the better of two moves that really differ."""
    for rules, name in product(presets, opponents):
        opponent = None if name == "equal" else name
        tally, rng, worse, explained = Counter[tuple[str, bool]](), Random(0), 0, 0
        # The hatred style's trends were tuned and checked on earlier deals.
        first = FIRST_DEAL + 50_100 * (read_rules(rules).style == "hatred")
        played = games(read_rules(rules), [following(opponent), opponent or usual], count, first)
        for view in (view for game in played for view in decisions(game)):
            if view.rules.style == "classic" and rng.random() > 0.25:  # it has far more real choices
                continue
            trial = CoachSearch(view, players := players_for(view, opponent))
            moves = list(
                dict.fromkeys([trial.contenders[0], *rng.sample(trial.moves, min(3, len(trial.moves)))])
            )
            if not (pairs := real_leads(trial, moves, coaching(view.rules).tallying, rng)):
                continue
            lines = {move: line_after(view, players, move) for move in moves}
            counts = dict(
                zip(moves, trial.search.tallies(moves, tally_samples(trial, view), rng), strict=True)
            )
            for better, other in pairs:
                for one, two in ((better, other), (other, better)):
                    claims = [
                        *facts_against(lines[one], lines[two]),
                        *trends_in(lines[one], lines[two], counts[one], counts[two]),
                    ]
                    tally.update((claim.kind, one == better) for claim in claims)
                    explained += bool(claims) and one == better
            worse += len(pairs)
        ahead = sum(number for (_, is_ahead), number in tally.items() if is_ahead)
        print(
            f"{rules} against {name}: {ahead / tally.total():.1%} of {tally.total()} claims speak for the move that is "
            f"ahead; there is one against {explained / worse:.1%} of {worse} worse moves"
        )
        for kind in sorted({kind for kind, _ in tally}):
            cases = tally[kind, True] + tally[kind, False]
            print(f"  {kind}: {tally[kind, True] / cases:.0%} of {cases}", flush=True)


def limits(presets: Sequence[str], count: int, _: Sequence[str]) -> None:
    """Times reviews of games that are far longer or wider than usual."""
    widest = {"any_start": True, "any_higher": True, "jokers": 32, "hand_size": 13, "centre_piles": 12}

    def shuns_the_pile(view: hn.View, rng: Random) -> hn.Move:
        return next(move for move in view.legal_moves if move.source != "pile")

    for options, bot in [
        ({"players": 8}, "greedy"),
        ({"decks": 16, "pile_size": 100, **widest}, "random"),
        ({"style": "classic", "players": 8}, "steady"),
        ({"style": "classic", "decks": 16, "pile_size": 100, **widest}, "random"),
        ({"style": "classic", "decks": 16}, shuns_the_pile),
    ]:
        for game in games(hn.Rules(**options), [bot], count):
            spent = finish(reviewing(game, 0))[1]
            print(
                f"{options}, {game.turns} turns: {sum(spent):.1f} s, longest step {max(spent):.2f} s",
                flush=True,
            )


PARTS: dict[str, tuple[Callable[[Sequence[str], int, Sequence[str]], None], int]] = {
    "calibration": (calibration, 2000),
    "handicaps": (handicaps, 600),
    "luck": (luck, 150),
    "luck-error": (luck_error, 12),
    "blame": (blame, 12),
    "blunders": (blunders, 20),
    "hints": (hints, 10),
    "reasons": (reasons, 20),
    "limits": (limits, 1),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--games", type=int)
    parser.add_argument("--rules", nargs="+", default=PRESETS)
    parser.add_argument(
        "--against", nargs="+", default=OPPONENTS, help="for calibration, handicaps and reasons"
    )
    options = parser.parse_args()
    for rules in options.rules:
        prepare(read_rules(rules))
    measure, count = PARTS[options.part]
    measure(options.rules, options.games or count, options.against)


if __name__ == "__main__":
    main()

"""The coach's figures: calibration, luck, blame, planted blunders, reasons and times.

python -m benchmarks.coach PART [--games N] [--rules PRESET ...]
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import permutations
from pathlib import Path
from random import Random
from typing import TypeVar

import numpy as np

import hatred_nb as hn
from hatred_nb.bots import Bot
from hatred_nb.bots.search import candidate_moves, prepare
from hatred_nb.coach.decisions import result_for
from hatred_nb.coach.lines import line_after, usual_move
from hatred_nb.coach.racing import Trial, lead_of
from hatred_nb.coach.reasons import why_better
from hatred_nb.coach.reviews import reviewing
from hatred_nb.coach.styles import coaching
from hatred_nb.coach.verdicts import verdict
from hatred_nb.engine.game import moments

T = TypeVar("T")

FIRST_DEAL = 900_000  # none of these was used for tuning
PLOT = Path(__file__).parent.parent / "docs" / "calibration.png"


def usual(view: hn.View, rng: Random) -> hn.Move:
    return usual_move(view)


def assumed(rules: str) -> list[Bot | str]:
    return [usual, "greedy" if hn.Rules.preset(rules).style == "hatred" else usual]


def games(rules: hn.Rules | str, bots: Sequence[Bot | str], count: int) -> Iterator[hn.Game]:
    players = [bot if callable(bot) else hn.bot(bot) for bot in bots]
    for deal in range(FIRST_DEAL, FIRST_DEAL + count):
        game, rng = hn.Game(rules, deal=deal), Random(deal)
        while (seat := game.to_move) is not None:
            game.play(players[min(seat, len(players) - 1)](game.view(seat), rng))
        yield game


def decisions(game: hn.Game) -> list[hn.View]:
    views = [moment.view(0) for moment in moments(game)]
    return [view for view in views if view.legal_moves and len(candidate_moves(view)) > 1]


def finish(steps: Generator[float, None, T]) -> tuple[T, list[float]]:
    """The result, and the processor time of each step."""
    seconds = []
    while True:
        start = time.process_time()
        try:
            next(steps)
        except StopIteration as stop:
            return stop.value, seconds
        seconds.append(time.process_time() - start)


def mean(values: Sequence[float]) -> str:
    """In points, with its 95% margin."""
    return f"{100 * np.mean(values):+.1f} ± {196 * np.std(values, ddof=1) / len(values) ** 0.5:.1f}"


def calibration(presets: Sequence[str], count: int) -> None:
    """The positions of a game share its result, so the margins are taken over games."""
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(
        1, len(presets), figsize=(4.2 * len(presets), 4.4), layout="constrained", squeeze=False
    )
    for ax, rules in zip(axes[0], presets, strict=True):
        said, won, seen = np.zeros((3, count, 10))
        for row, game in enumerate(games(rules, assumed(rules), count)):
            rng = Random(row)
            # Each decision has the same chance to be drawn, however long its game goes on.
            for view in (view for view in decisions(game) if rng.random() < 0.15):
                trial = Trial(view)
                chance = trial.play_out(trial.contenders[:1], trial.playouts_in(2), rng)[0].mean()
                band = min(9, int(10 * chance))
                said[row, band] += chance
                won[row, band] += result_for(moments(game)[-1].position, 0)
                seen[row, band] += 1
        x, y = said.sum(0) / seen.sum(0), won.sum(0) / seen.sum(0)
        margins = 1.96 * np.sqrt(((won - y * seen) ** 2).sum(0)) / seen.sum(0)
        print(
            f"{rules}: {seen.sum():.0f} positions; mean gap {np.average(abs(x - y), weights=seen.sum(0)):.1%}"
        )
        print(
            *(f"  given {a:.1%}, won {b:.1%} ± {c:.1%}" for a, b, c in zip(x, y, margins, strict=True)),
            sep="\n",
        )
        ax.plot([0, 100], [0, 100], color="#888888", linestyle="--", linewidth=1)
        ax.errorbar(100 * x, 100 * y, 100 * margins, fmt="o", color="#0072b2", capsize=3, markersize=4)
        ax.set(xlabel="Chances given by the coach, %", ylabel="Games won from there, %", aspect="equal")
        ax.set_title(f"{rules}: {seen.sum():,.0f} positions in {count:,} games", size=11)
        ax.spines[["top", "right"]].set_visible(False)
    figure.savefig(PLOT, dpi=100)


def luck(presets: Sequence[str], count: int) -> None:
    """With a twelfth of a review's playouts, which adds noise and no bias."""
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


def blame(presets: Sequence[str], count: int) -> None:
    """Whole reviews of each bot's games against the expert, whose slips should come to nothing."""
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


def blunders(presets: Sequence[str], count: int) -> None:
    """The expert plays, but for one move that a separate long search puts 10 points or more behind its own."""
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
                    trial, other = Trial(view), rng.choice(others)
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


def hints(presets: Sequence[str], count: int) -> None:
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
            kinds[hint._facts[0].kind] += 1
        told = len(views) - kinds["too-close"]
        print(
            f"{rules}, {len(views)} decisions: the expert's move is the hint in {same / len(views):.0%}, and too close to "
            f"it in {close / len(views):.0%}; {told / len(views):.0%} have a worse move, and {1 - kinds['playouts'] / told:.0%} "
            "of those a fact as the reason; median and longest times in ms: "
            f"hint {np.percentile(hint_times, [50, 100]) * 1000 // 1}, "
            f"verdict {np.percentile(verdict_times, [50, 100]) * 1000 // 1}"
        )


def reasons(presets: Sequence[str], count: int) -> None:
    """Where two moves really differ by a point or more, how often a fact speaks for the one that is ahead."""
    for rules in presets:
        tally, rng = Counter[tuple[str, bool]](), Random(0)
        for view in (view for game in games(rules, [usual], count) for view in decisions(game)):
            trial = Trial(view)
            moves = list(
                dict.fromkeys([trial.contenders[0], *rng.sample(trial.moves, min(3, len(trial.moves)))])
            )
            outcomes = dict(zip(moves, trial.play_out(moves, trial.playouts_in(6), rng), strict=True))
            leads = {pair: lead_of(outcomes[pair[0]], outcomes[pair[1]]) for pair in permutations(moves, 2)}
            leads = {pair: lead for pair, lead in leads.items() if abs(lead.size) > max(lead.error, 0.01)}
            lines = {move: line_after(view, move) for move in {move for move, _ in leads}}
            for (one, other), lead in leads.items():
                tally.update((fact.kind, lead.size > 0) for fact in why_better(lines[one], lines[other]))
        ahead = sum(number for (_, is_ahead), number in tally.items() if is_ahead)
        print(
            f"{rules}: {ahead / tally.total():.0%} of {tally.total()} facts speak for the move that is ahead"
        )
        for kind in sorted({kind for kind, _ in tally}):
            print(f"  {kind}: {tally[kind, True]} ahead, {tally[kind, False]} behind")


def limits(presets: Sequence[str], count: int) -> None:
    """Reviews of games that are far longer or wider than the usual."""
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


PARTS: dict[str, tuple[Callable[[Sequence[str], int], None], int]] = {
    "calibration": (calibration, 1000),
    "luck": (luck, 150),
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
    parser.add_argument("--rules", nargs="+", default=["hatred", "classic"])
    options = parser.parse_args()
    for rules in options.rules:
        prepare(hn.Rules.preset(rules))
    measure, count = PARTS[options.part]
    measure(options.rules, options.games or count)


if __name__ == "__main__":
    main()

"""Students' answers: each is the body of a task's function."""

import random
import re
from math import comb, sqrt
from statistics import mean, stdev
from textwrap import indent

import nbformat
import numpy as np

import hatred_nb as hn

_ENDS = "\nresults.sort()\nreturn results[25], results[-26]"
_MARGIN = "\nreturn mean(seen) - margin, mean(seen) + margin"
_DEALS = "seen = [(a + b) / 2 for a, b in zip(first, second)]\n"
_OWN = "own = {g: [s for h, s in zip(groups, scores) if h == g] for g in groups}\n"
_LEFT = "left = sum(4 * decks - seen.count(rank) for rank in set(fitting))\n"
_WAY = "way = [(top + step) % 12 + 1 for step in range((rank - 1 - top) % 12)]\n"
# nbgrader interrupts a cell that runs too long, and the games played until then must not count.
_INTERRUPTED = """bot.calls = getattr(bot, "calls", 0) + 1
if bot.calls > 3000:
    raise KeyboardInterrupt
return view.legal_moves[0]"""

# For each check, wrong answers and the words that must be said about them.
MISTAKES = {
    "week1": {
        "chance_of_any": [
            ("return comb(total - wanted, size) / comb(total, size)", "its opposite"),
            ("return 1 - ((total - wanted) / total) ** size", "put each card back"),
            ("return wanted / total * size", "Adding"),
            ("return wanted * comb(total - wanted, size - 1) / comb(total, size)", "exactly one"),
        ],
        "pair_trial": [
            ("return len(set(rng.choices(deck, k=size))) < size", "come up twice"),
            ("return len(set(random.sample(deck, size))) < size", "does not come from rng"),
            ("return len(set(deck[:size])) < size", "same outcome every time"),
            ("rng.shuffle(deck)\nreturn len({deck.pop() for _ in range(size)}) < size", "Work on a copy"),
            ("if len(set(rng.sample(deck, size))) < size:\n    return True", "not None"),
            ("hand = rng.sample(deck, size)\nreturn hand[0] in hand[1:]", "wrong chances"),
        ],
        "wait_trial": [
            ("return rng.sample(deck, len(deck)).index(rank)", "one short"),
            ("return next(n for n in range(1, 999) if rng.choice(deck) == rank)", "come up twice"),
        ],
        "distribution": [
            (
                "seen = [trial(rng) for _ in range(times)]\nreturn {x: seen.count(x) for x in seen}",
                "are counts",
            ),
            ("return {trial(rng): 1.0}", "number of calls to trial was 1"),
            ("return [trial(rng) for _ in range(times)]", "but the answer is"),
        ],
        "chance_next_fits": [
            (_LEFT + "return left / (52 * decks)", "not by all the cards"),
            (_LEFT.replace("set", "list") + "return left / (52 * decks - len(seen))", "counted once"),
            ("return 4 * decks * len(set(fitting)) / (52 * decks - len(seen))", "Take those away"),
        ],
    },
    "week2": {
        "misses": [
            (
                "return sum(b <= truth for a, b in intervals), sum(a >= truth for a, b in intervals)",
                "has caught it",
            ),
            (
                "return sum(a > truth for a, b in intervals), sum(b < truth for a, b in intervals)",
                "changed places",
            ),
            ("return sum(not a <= truth <= b for a, b in intervals)", "not their sum"),
        ],
        "bootstrap_interval": [
            (
                "results = [statistic(rng.sample(values, len(values))) for _ in range(1000)]" + _ENDS,
                "only shuffle",
            ),
            ("results = [statistic(rng.choices(values, k=9)) for _ in range(1000)]" + _ENDS, "as long as"),
            (
                "results = [sum(rng.choices(values, k=len(values))) for _ in range(1000)]" + _ENDS,
                "never called statistic",
            ),
            (
                "results = [statistic(random.choices(values, k=len(values))) for _ in range(1000)]" + _ENDS,
                "from rng",
            ),
            (
                "results = sorted(statistic(rng.choices(values, k=len(values))) for _ in range(1000))\n"
                "return results[50], results[-51]",
                "leaves 5.0%",
            ),
        ],
        "paired_interval": [
            (
                "seen = first + second\nmargin = 1.96 * stdev(seen) / sqrt(len(seen))" + _MARGIN,
                "each game as an",
            ),
            (_DEALS + "margin = 1.96 * stdev(seen) / sqrt(2 * len(seen))" + _MARGIN, "number of deals"),
            (_DEALS + "margin = 1.96 * stdev(seen)" + _MARGIN, "square root"),
        ],
        "share_by_group": [
            (_OWN + "return {g: sum(own[g]) / len(scores) for g in own}", "not by all the games"),
            (_OWN + "return {g: sum(own[g]) for g in own}", "are sums"),
            (_OWN + "return {g: mean(s == 1 for s in own[g]) for g in own}", "half a win"),
        ],
        "starter_share": [
            ("return mean(play(deal, starter=0) for deal in deals)", "same seat always starts"),
            ("return mean(play(deal) for deal in deals)", "let the rules choose"),
            ("return 0.5", "the answer is"),
        ],
    },
    "week3": {
        "cards_needed": [
            (
                "return 0 if rank == 13 else min((rank - 1 - top) % 12 + 1 for top in centre_ranks)",
                "card itself",
            ),
            (
                "return 0 if rank == 13 else min((rank - 1 - top) % 13 for top in centre_ranks)",
                "ends at the queen",
            ),
            ("return min((rank - 1 - top) % 12 for top in centre_ranks)", "king is wild"),
        ],
        "can_reach": [
            (_WAY + "return rank == 13 or all(each in cards for each in way)", "Count the kings"),
            (
                _WAY + "return rank == 13 or 13 in cards or all(each in cards for each in way)",
                "only one card",
            ),
        ],
        "legal": [("return next((m for m in view.legal_moves if m.kind == 'play'), None)", "returned None")],
        "good": [("return hn.bot('casual')(view, rng)", "calls the library")],
        "strong": [(_INTERRUPTED, "too slow"), ("return hn.bot('steady')(view, rng)", "calls the library")],
    },
}

# Right answers that are unlike the teacher's.
OTHER_WAYS = {
    "week1": {
        "pair_trial": "rng.shuffle(deck)\nreturn np.unique(deck[:size]).size != np.int64(size)",
        "wait_trial": "left = list(deck)\nwhile left.pop(rng.randrange(len(left))) != rank:\n    pass\n"
        "return len(deck) - len(left)",
    },
    "week2": {
        "bootstrap_interval": "results = [statistic([rng.choice(values) for _ in values]) for _ in range(1000)]\n"
        "return np.percentile(results, [2.5, 97.5])",
        "paired_interval": _DEALS + "margin = 1.96 * np.std(seen) / sqrt(len(seen))" + _MARGIN,
        "starter_share": "return np.mean([play(deal, starter) for deal in deals for starter in (0, 1)])",
    },
}


def cell_for(notebook, check):
    """The solution cell whose function this check is given."""
    name = re.search(rf'exercise\("{check}".*require\((\w+)\)', "\n".join(c.source for c in notebook.cells))[
        1
    ]
    return next(cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("grade_id") == name)


def with_body(cell, body):
    head = re.search(r"(?m)^def .*", cell.source)[0]
    return f"{head}\n{indent(body, '    ')}"


def function(course, week, check, body=None):
    """The teacher's function, or one with this body."""
    cell = cell_for(nbformat.read(course / "source" / week / f"{week}.ipynb", 4), check)
    names = {"hn": hn, "np": np, "random": random, "comb": comb, "sqrt": sqrt, "mean": mean, "stdev": stdev}
    exec(with_body(cell, body) if body else cell.source, names)
    return names[cell.metadata.nbgrader.grade_id]

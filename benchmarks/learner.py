"""How well the learner of the notebook "Teach a bot to play" does, from several seeds.

python -m benchmarks.learner [SEEDS]

It runs the notebook's own cells. Each learner then plays fresh deals from both seats on the Python engine.
"""

import sys
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

import nbformat

NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "11-teach-a-bot.ipynb"
DEALS = 500


def definitions() -> dict[str, Any]:
    """Returns the names that the notebook has defined when it is about to train."""
    code = "\n".join(cell.source for cell in nbformat.read(NOTEBOOK, 4).cells if cell.cell_type == "code")
    names: dict[str, Any] = {}
    with redirect_stdout(StringIO()):
        exec(code[: code.index("network, wins = train(")], names)
    return names


def report(notebook: dict[str, Any], seed: int) -> None:
    hn, began = notebook["hn"], time.process_time()
    network, wins = notebook["train"](notebook["np"].random.default_rng(seed))
    seconds = time.process_time() - began

    def learner(seen: Any) -> Any:
        return notebook["think"](network, seen)[1].argmax(axis=-1)

    match = hn.match("hatred", [hn.rl.as_bot(learner), "greedy"], deals=DEALS, seed=seed, progress=False)
    print(
        f"seed {seed}: {len(wins):,} games in {seconds:.0f} s; then wins {notebook['win_rate'](learner):.1%} in the "
        f"vector environment, and {match.win_rate:.1%} in a match of {DEALS} deals",
        flush=True,
    )


if __name__ == "__main__":
    defined = definitions()
    for number in range(1, int(sys.argv[1]) + 1 if sys.argv[1:] else 11):
        report(defined, number)

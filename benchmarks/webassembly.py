"""A whole hint under Pyodide in Node, as a ratio to the same hint in native code. Both are in processor time.

python -m benchmarks.webassembly
"""

import statistics
import sys
import time

import hatred_nb as hn
from hatred_nb.engine.choices import distinct_moves

PRESETS = ("hatred", "quick", "easy", "classic", "skipbo")
HINTS = 20  # for each preset


def positions(preset: str) -> list[str]:
    """Every seventh decision of greedy's games."""
    found, greedy = [], hn.bot("greedy")
    for deal in range(100):
        game = hn.Game(preset, deal=deal)
        while not game.over and len(found) <= 7 * HINTS:
            view = game.view(game.to_move)
            if len(distinct_moves(view)) > 1:
                found.append(game.to_text())
            game.play(greedy(view, None))
    return found[::7]


def clock() -> float:
    """In Node it counts the threads too in which V8 optimises the WebAssembly."""
    if sys.platform != "emscripten":
        return time.process_time()
    from js import process

    used = process.cpuUsage()
    return (used.user + used.system) / 1e6


def hint_times(texts: list[str]) -> list[float]:
    times = []
    for game in map(hn.Game.from_text, texts):
        began = clock()
        hn.hint(game.view(game.to_move)).reason  # noqa: B018
        times.append(clock() - began)
    return times


def main() -> None:
    from tests.static.in_pyodide import in_pyodide

    print("Rules    Native  Pyodide  Ratio of sums  Highest ratio  First hint in Pyodide, with its imports")
    for preset in PRESETS:
        texts = positions(preset)
        (_, *native), (first, *browser) = hint_times(texts), in_pyodide(hint_times, texts)
        medians = "".join(f"{1000 * statistics.median(times):5.0f} ms " for times in (native, browser))
        highest = max(slow / quick for slow, quick in zip(browser, native, strict=True))
        print(f"{preset:7}{medians}{sum(browser) / sum(native):14.2f} {highest:14.2f} {first:6.1f} s")


if __name__ == "__main__":
    main()

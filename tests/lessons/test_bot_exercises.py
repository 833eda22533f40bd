import pytest

import hatred_nb as hn
from tests.stats.bots import first, lazy

WRONG = {
    "quick-length": [
        (107.6, "far off"),
        (49, "more games"),
        ("long", "no quotes"),
        (float("nan"), "one number"),
    ],
    "long-games": [(3.6, "percentage"), (0.5, "Not within")],
    "first-play": [(0.5484, "opposite"), (0.3354, "joker fits too")],
    "enough-games": [(10_000, "Too few"), (10**6, "far fewer"), (0, "number of games")],
    "stock-first": [(first, "asks for “take stock”"), ("take stock", "function itself")],
    "one-card": [(lazy, "asks for"), (lambda view, rng: None, "returned None")],
    "no-gifts": [(first, "asks for")],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG)
def test_an_exercise(name):
    exercise, namespace = hn.exercise(name), {"hn": hn}
    exec(exercise.solution().code, namespace)
    assert exercise.check(namespace["answer"])
    for answer, reason in WRONG[name]:
        assert not (feedback := exercise.check(answer)) and reason in repr(feedback)
    untouched = (lambda view, rng: ...) if callable(namespace["answer"]) else ...
    assert "Not tried" in repr(exercise.check(untouched))

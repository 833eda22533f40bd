import pytest

import hatred_nb as hn
from tests.rl.agents import first

FIELDS = hn.rl.encoding().fields


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        (
            "read-kings",
            lambda seen: seen["observation"][FIELDS["hand"]][13],
            "gave 0.125, but the answer is 1",
        ),
        (
            "read-kings",
            lambda seen: seen["observation"][FIELDS["holds"]][13],
            "gave 1.0, but the answer is 2",
        ),
        ("read-kings", lambda seen: seen["observation"], "but the answer is"),
        ("best-legal", lambda scores, mask: scores.argmax(), "gave 1, but the answer is 2"),
        ("best-legal", lambda scores, mask: (scores * mask).argmax(), "gave 1, but the answer is 3"),
        ("best-legal", lambda scores, mask: scores[mask == 1].argmax(), "gave 1, but the answer is 2"),
        ("wait-for-a-king", first, "asks for action 54, “end”"),
        ("wait-for-a-king", lambda seen: 54 if seen["action_mask"][54] else first(seen), "it gave 54."),
        ("wait-for-a-king", 54, "function itself"),
    ],
)
def test_a_usual_mistake_is_shown_on_an_example(name, answer, words):
    feedback = hn.exercise(name).check(answer)
    assert not feedback
    assert words in repr(feedback)

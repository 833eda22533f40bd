"""The work that test_webassembly.py runs both natively and under Pyodide. Games are passed as text."""

import sys
from random import Random
from types import SimpleNamespace
from unittest.mock import patch
from zlib import crc32

import numpy as np

import hatred_nb as hn
from hatred_nb.bots.search import Search
from hatred_nb.fast.hatred.layout import TABLE
from hatred_nb.fast.loading import Kernel
from hatred_nb.i18n import say
from hatred_nb.jobs import InThisThread, Task
from hatred_nb.screens import coaching


def search(text, heavy, open_hands, players):
    game = hn.Game.from_text(text)
    hands = [game.view(seat).hand for seat in range(game.rules.players)] if open_hands else None
    found = Search(game.view(game.to_move), heavy=heavy, hands=hands, players=players)
    moves = found.moves[:6]
    return {
        "contenders": [str(move) for move in found.contenders],
        "outcomes": [each.outcomes for each in found.play_out(moves, 16, Random(1))],
        "tallies": found.tallies(moves, 4, Random(2)).tolist(),
    }


def _result(job):
    results = []
    task = Task(job, results.append, lambda: None)
    InThisThread().start(task)
    assert task.problem is None, say(task.problem)
    return results[0]


def advice(text):
    game = hn.Game.from_text(text)
    view, seats = game.view(game.to_move), ("", "greedy")[:: -1 if game.to_move else 1]
    hint, last = hn.hint(view), view.legal_moves[-1]
    tip, judgement = (
        _result(coaching.hint_job(view, seats)),
        _result(coaching.verdict_job(view, last, seats)),
    )
    objection = _result(coaching.objection_job(view, last, seats))
    return {
        "bots": [str(hn.bot(name)(view, Random(3))) for name in ("steady", "expert")],
        "hint": [str(hint.move), hint.reason, [each.chance for each in hint.chances.values()]],
        "tip": [str(tip.move), say(tip.reason, "ru"), list(tip.chances.values())],
        "judgement": [str(judgement.best), judgement.loss, say(judgement.reason)],
        "objection": objection and [objection.chance, say(objection.tip.reason)],
    }


def review(text):
    game = hn.Game.from_text(text)
    whole, findings = hn.review(game, seat=0), _result(coaching.review_job(game, 1))
    return [
        whole.chances,
        whole.play,
        whole.luck,
        findings.chances,
        list(findings.mistakes),
        say(findings.summary),
    ]


def _digest(arrays):
    """The values alone, since numpy's default integer is narrower in a browser."""
    return crc32(repr([np.asarray(each).tolist() for each in arrays]).encode())


def simulations():
    """Uses each kernel that only notebooks have. pandas is not on PyPI for Pyodide, so a table is its columns."""
    pandas = SimpleNamespace(
        DataFrame=lambda columns, *_, **__: columns.values(),
        Categorical=SimpleNamespace(from_codes=lambda codes, *_, **__: codes),
        RangeIndex=range,
    )
    found = []
    for rules, opponent in (
        ("hatred", "greedy"),
        ("easy", "random"),
        ("skipbo", "random"),
        ("quick", "casual"),
    ):
        match = hn.match(rules, ["greedy", opponent], deals=5 if opponent == "casual" else 300, seed=1)
        with patch.dict(sys.modules, pandas=pandas):
            found += [
                _digest(match.to_frame(by, games=games, hidden=True))
                for by, games in (("game", None), ("turn", [3, 1]), ("move", 9))
            ]
        found.append(repr(match.estimate("turns", where=np.arange(len(match)) % 3 == 0)))
    for rules in ("hatred", "classic"):
        games = hn.rl.vector_env(rules, 8, opponent="random")
        seen, _ = games.reset(seed=1)
        for _ in range(200):
            seen, rewards, *_ = games.step(seen["action_mask"].argmax(axis=1))
        found.append(_digest([*seen.values(), rewards]))
    return [*found, repr(hn.compare("quick", "classic", games=300, seed=1))]


def everything(searches, positions, games):
    return {
        "searches": [search(*case) for case in searches],
        "advice": [advice(text) for text in positions],
        "reviews": [review(text) for text in games],
        "simulations": simulations(),
    }


def _error_of(call, *arguments):
    try:
        call(*arguments)
    except (TypeError, ValueError) as error:
        return str(error)


def everything_and_misuse(*cases):
    search = Kernel("hatred_nb.fast.hatred.kernels.search", "play_samples")
    return everything(*cases) | {
        "platform": sys.platform,
        "wrong arrays": [
            _error_of(search, *[tables] * 13) for tables in (np.zeros(3), np.zeros(6, TABLE)[::2])
        ],
    }

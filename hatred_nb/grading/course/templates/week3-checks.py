"""<<The hidden tests of week 3. Keep this file from the students. || Скрытые тесты третьей недели. Не показывайте этот файл ученикам.>>"""

import sys
from pathlib import Path
from random import Random

import hatred_nb as hn

secret = Random(Path(__file__).with_name("secret-seed.txt").read_bytes().strip() + b" week3")

DEALS = 300
# <<The opponent, the share of wins that the task asks for, and the pass mark. || Соперник, требуемая доля побед и порог зачёта.>>
GOOD = "greedy", 0.75, 0.66
STRONG = "casual", 0.30, 0.21
FORBIDDEN = {"casual", "steady", "expert", "hint"}


def way(top, rank):
    """<<The ranks to build on top before a card of this rank fits. || Что нужно положить на top, чтобы подошла карта rank.>>"""
    return [] if rank == 13 else [(top + step) % 12 + 1 for step in range((rank - 1 - top) % 12)]


def fewest(centre_ranks, rank):
    return min(len(way(top, rank)) for top in centre_ranks)


centres = [
    *((secret.choices(range(12), k=3), rank) for rank in range(1, 14)),
    *((secret.choices(range(rank, 12), k=3), rank) for rank in secret.sample(range(1, 12), 4)),
    (secret.choices(range(1, 11), k=3), 13),
]
cards_needed = hn.Exercise(
    "cards_needed",
    cases=[(centre, fewest(*centre)) for centre in centres],
    mistakes=[
        (
            lambda centre_ranks, rank: 0 if rank == 13 else fewest(centre_ranks, rank) + 1,
            "<<Do not count the card itself. || Саму карту считать не нужно.>>",
        ),
        (
            lambda centre_ranks, rank: (
                0 if rank == 13 else min((rank - 1 - top) % 13 for top in centre_ranks)
            ),
            "<<A run ends at the queen, and the ace comes next. || Ряд кончается дамой, а следом идёт туз.>>",
        ),
        (
            lambda centre_ranks, rank: min((rank - 1 - top) % 12 for top in centre_ranks),
            "<<A king is wild, so it always fits. || Король заменяет любую карту и подходит всегда.>>",
        ),
    ],
)


def missing(top, rank, cards):
    return sum(each not in cards for each in way(top, rank))


def some_cards(top, steps, gaps, kings):
    """<<The way with some gaps in it, some kings, and a card of no use. || Путь с пропусками, несколько королей и одна лишняя карта.>>"""
    rank = (top + steps) % 12 + 1
    cards = [*secret.sample(way(top, rank), steps - gaps), *[13] * kings, rank % 12 + 1]
    return top, rank, secret.sample(cards, len(cards))


tries = [
    *(
        some_cards(top, secret.randint(3, 5), gaps, kings)
        for top in (secret.randint(0, 5), secret.randint(10, 11))
        for gaps in range(3)
        for kings in range(3)
    ),
    some_cards(secret.randrange(12), 0, 0, 0),
    (secret.randint(1, 8), 13, [2]),
]
can_reach = hn.Exercise(
    "can_reach",
    cases=[(each, missing(*each) <= each[2].count(13)) for each in tries],
    mistakes=[
        (
            lambda top, rank, cards: missing(top, rank, cards) == 0,
            "<<Count the kings too: each fills a gap. || Учтите королей: каждый закрывает один пропуск.>>",
        ),
        (
            lambda top, rank, cards: missing(top, rank, cards) == 0 or 13 in cards,
            "<<A king stands for only one card. || Король заменяет только одну карту.>>",
        ),
        (
            lambda top, rank, cards: missing(top, rank, cards) <= (13 in cards),
            "<<Two kings can fill two gaps. || Два короля могут закрыть два пропуска.>>",
        ),
    ],
)


def judge_legal(bot):
    """<<Python tells watch of every call that is made during the games. || Python сообщает функции watch о каждом вызове во время партий.>>"""
    borrowed = []

    def watch(frame, event, argument):
        name = frame.f_code.co_name
        if name in FORBIDDEN and frame.f_globals.get("__name__", "").startswith("hatred_nb."):
            borrowed.append(name)
            raise RuntimeError

    sys.setprofile(watch)
    try:
        report = hn.check_bot(bot, rules="classic", games=2)
    finally:
        sys.setprofile(None)
    if borrowed:
        return f"<<Your bot calls the library's {borrowed[0]}. It must choose its own moves. || Ваш бот вызывает {borrowed[0]} из библиотеки, а выбирать он должен сам.>>"
    return None if report else repr(report)


def wins_enough(opponent, asked, mark):
    seed = secret.getrandbits(64)

    def judge(bot):
        if fault := judge_legal(bot):
            return fault
        match = hn.match("classic", [bot, opponent], deals=DEALS, seed=seed, jobs=1, progress=False)
        if match.partial:
            return "<<Your bot is too slow: the match ran out of time. || Бот думает слишком долго: время матча истекло.>>"
        result = f"<<Your bot scored {match.win_rate:.1%} against {opponent}, with a draw as half a win. The aim is {asked:.0%}, and the pass mark is {mark:.0%}. || Ваш бот набрал {match.win_rate:.1%} очков против {opponent} (ничья — половина победы). Цель — {asked:.0%}, порог зачёта — {mark:.0%}.>>"
        if match.win_rate < mark:
            return result
        print(result)
        return None

    return judge


legal = hn.Exercise("legal", judge=judge_legal)
good = hn.Exercise("good", judge=wins_enough(*GOOD))
strong = hn.Exercise("strong", judge=wins_enough(*STRONG))

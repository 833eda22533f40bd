"""<<The hidden tests of week 1. Keep this file from the students. || Скрытые тесты первой недели. Не показывайте этот файл ученикам.>>"""

from collections import Counter
from itertools import combinations, product
from math import comb
from pathlib import Path
from random import Random

import hatred_nb as hn

secret = Random(Path(__file__).with_name("secret-seed.txt").read_bytes().strip() + b" week1")

# <<A right trial strays further than SLACK with a chance below 2 exp(-2 TRIALS SLACK²), which is 6 in a million. || Верное испытание отклонится больше чем на SLACK с вероятностью меньше 2 exp(-2 TRIALS SLACK²), то есть 6 на миллион.>>
TRIALS, SLACK = 4000, 0.04


def any_chance(wanted, total, size):
    return 1 - comb(total - wanted, size) / comb(total, size)


deals = [(secret.randint(2, 12), secret.randint(40, 160), secret.randint(2, 8)) for _ in range(10)]
chance_of_any = hn.Exercise(
    "chance_of_any",
    cases=[(deal, any_chance(*deal)) for deal in [*deals, (0, 30, 4), (9, 12, 5)]],
    mistakes=[
        (
            lambda wanted, total, size: 1 - any_chance(wanted, total, size),
            "<<That is the chance of no wanted card. You need its opposite. || Это вероятность не получить ни одной нужной карты, а нужна противоположная.>>",
        ),
        (
            lambda wanted, total, size: 1 - (1 - wanted / total) ** size,
            "<<You put each card back before dealing the next. A dealt card leaves the deck. || У вас каждая карта возвращается в колоду, а сданная карта должна из неё уходить.>>",
        ),
        (
            lambda wanted, total, size: size * wanted / total,
            "<<Adding the cards' chances counts a hand with two wanted cards twice. || Если сложить вероятности по картам, рука с двумя нужными картами будет учтена дважды.>>",
        ),
        (
            lambda wanted, total, size: wanted * comb(total - wanted, size - 1) / comb(total, size),
            "<<That is the chance of exactly one wanted card. Two or more count as well. || Это вероятность ровно одной нужной карты, но две и больше тоже годятся.>>",
        ),
    ],
)


def follows(outcomes, law):
    """<<Whether the outcomes agree with a law, which maps each to its chance. || Согласуются ли исходы с законом распределения law (исход: вероятность).>>"""
    counts, gap = Counter(outcomes), 0
    if any(not law.get(outcome) for outcome in counts):
        return False
    for outcome in sorted(law):
        gap += counts[outcome] / len(outcomes) - law[outcome]
        if abs(gap) > SLACK:
            return False
    return True


def trial_fault(trial, deck, argument, law, mistakes):
    """<<What is wrong with a trial, if anything. Each mistake is a law, and what to say. || Что не так с испытанием. Каждая ошибка в mistakes — это закон распределения и пояснение.>>"""
    seed, spare = secret.random(), list(deck)

    def run(times):
        rng = Random(seed)
        return [trial(list(deck), argument, rng) for _ in range(times)]

    trial(spare, argument, Random(seed))
    if sorted(spare) != sorted(deck):
        return "<<Your trial takes cards out of the list deck for good. Work on a copy. || Испытание насовсем убирает карты из списка deck. Работайте с копией.>>"
    outcomes = run(TRIALS)
    if any(outcome is None or hasattr(outcome, "__len__") for outcome in outcomes):
        return "<<Every path through the trial must return one outcome, and not None or a list. || Каждая ветка функции должна возвращать один исход, а не None и не список.>>"
    if run(200) != outcomes[:200]:
        return "<<Your chance does not come from rng. Write rng.sample(...) in place of random.sample(...). || Случайность берётся не из rng. Пишите rng.sample(...) вместо random.sample(...).>>"
    if follows(outcomes, law):
        return None
    if len(set(outcomes)) == 1:
        return "<<Your trial gives the same outcome every time. Deal at random, with the rng that you are given. || Испытание всякий раз даёт один и тот же исход. Сдавайте карты случайно, с помощью переданного rng.>>"
    mean, right = sum(outcomes) / TRIALS, sum(outcome * chance for outcome, chance in law.items())
    named = [text for wrong, text in mistakes if follows(outcomes, wrong)]
    fact = f"<<With the deck {deck} and {argument}, the outcomes come up with the wrong chances. Their mean is {mean:.2f}, and should be near {right:.2f}. || Для колоды {deck} и числа {argument} исходы выпадают не с теми вероятностями. Их среднее равно {mean:.2f}, а должно быть около {right:.2f}.>>"
    return " ".join([*named[:1], fact])


PUT_BACK = "<<The same card can come up twice in your trial. A dealt card must leave the deck. || У вас одна и та же карта может выпасть дважды, а сданная карта должна уходить из колоды.>>"


def small_deck(ranks, copies):
    return sorted(secret.sample(range(1, 14), ranks) * copies)


def pair_law(hands):
    pairs = [len(set(hand)) < len(hand) for hand in hands]
    return {False: pairs.count(False) / len(pairs), True: pairs.count(True) / len(pairs)}


def judge_pair_trial(trial):
    for deck, size in [(small_deck(secret.randint(5, 7), 2), 3), (small_deck(secret.randint(5, 6), 3), 4)]:
        law = pair_law(combinations(deck, size))
        mistakes = [(pair_law(product(deck, repeat=size)), PUT_BACK)]
        if fault := trial_fault(trial, deck, size, law, mistakes):
            return fault
    return None


def judge_wait_trial(trial):
    for copies in (1, 2, 3):
        deck = small_deck(secret.randint(4, 7), copies)
        total, share = len(deck), copies / len(deck)
        law = {wait: comb(total - wait, copies - 1) / comb(total, copies) for wait in range(1, total + 1)}
        mistakes = [
            (
                {wait - 1: chance for wait, chance in law.items()},
                "<<Your count is one short. The card that you wait for counts too. || У вас выходит на единицу меньше: карту, которую вы ждёте, тоже надо считать.>>",
            ),
            ({wait: share * (1 - share) ** (wait - 1) for wait in range(1, 500)}, PUT_BACK),
        ]
        if fault := trial_fault(trial, deck, secret.choice(deck), law, mistakes):
            return fault
    return None


def judge_distribution(function):
    for times in (8, secret.randint(30, 90), 1):
        made = []

        def trial(rng, made=made):
            made.append(secret.choice([0, 1, 1, 4, 7]))
            return made[-1]

        given = function(trial, times, Random(1))
        if len(made) != times:
            return f"<<With times={times}, the number of calls to trial was {len(made)}. Call it once for each trial, and keep the outcome. || При times={times} число вызовов trial равно {len(made)}. Вызывайте её по разу на испытание и запоминайте исход.>>"
        counts = Counter(made)
        shares = {outcome: count / times for outcome, count in counts.items()}
        if not hn.Exercise("shares", answer=shares).check(given):
            if hn.Exercise("counts", answer=counts).check(given):
                return "<<Those are counts. Divide each by times to get a share. || Это количества. Чтобы получить доли, разделите каждое на times.>>"
            return f"<<For the outcomes {made} you gave {given}, but the answer is {shares}. || Для исходов {made} получилось {given}, а должно быть {shares}.>>"
    return None


pair_trial = hn.Exercise("pair_trial", judge=judge_pair_trial)
wait_trial = hn.Exercise("wait_trial", judge=judge_wait_trial)
distribution = hn.Exercise("distribution", judge=judge_distribution)


def left(ranks, seen, decks):
    return sum(4 * decks - seen.count(rank) for rank in ranks)


def next_fits(fitting, seen, decks):
    return left(set(fitting), seen, decks) / (52 * decks - len(seen))


def table(cards_seen):
    """<<A fitting rank is among the cards seen, and one stands twice. || Одна из подходящих карт уже вышла, а одно достоинство записано дважды.>>"""
    decks = secret.randint(1, 3)
    seen = secret.sample(list(range(1, 14)) * 4 * decks, cards_seen)
    other = secret.randint(1, 13)
    return [seen[0], other, other], seen, decks


tables = [table(cards_seen) for cards_seen in (4, 6, 8, 10, 20, 30, 40)] + [([2, 5, 9, 11], [], 2)]
chance_next_fits = hn.Exercise(
    "chance_next_fits",
    cases=[(each, next_fits(*each)) for each in tables],
    mistakes=[
        (
            lambda fitting, seen, decks: left(fitting, seen, decks) / (52 * decks - len(seen)),
            "<<A rank that stands twice in fitting must be counted once. || Достоинство, записанное в fitting дважды, нужно учитывать один раз.>>",
        ),
        (
            lambda fitting, seen, decks: left(set(fitting), seen, decks) / (52 * decks),
            "<<Divide by the cards that you have not seen, and not by all the cards. || Делить нужно на число карт, которых вы ещё не видели, а не на число всех карт.>>",
        ),
        (
            lambda fitting, seen, decks: left(set(fitting), [], decks) / (52 * decks - len(seen)),
            "<<A fitting card that you have seen cannot come next. Take those away. || Подходящая карта, которую вы уже видели, следующей быть не может. Вычтите такие карты.>>",
        ),
    ],
)

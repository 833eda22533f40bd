"""<<The hidden tests of week 2. Keep this file from the students. || Скрытые тесты второй недели. Не показывайте этот файл ученикам.>>"""

from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import hatred_nb as hn

secret = Random(Path(__file__).with_name("secret-seed.txt").read_bytes().strip() + b" week2")

# <<A right experiment strays further than SLACK with a chance below 2 exp(-2 DEALS SLACK²), which is under 1 in a million. || Верный эксперимент ошибётся больше чем на SLACK с вероятностью меньше 2 exp(-2 DEALS SLACK²), то есть реже раза на миллион.>>
DEALS, SLACK = 5000, 0.04


def below_and_above(intervals, truth):
    return sum(high < truth for _, high in intervals), sum(low > truth for low, _ in intervals)


def some_intervals(count):
    """<<Two of them end at the truth. || У двух из них конец совпадает с истинным значением.>>"""
    truth = secret.randint(20, 80)
    lows = [truth - 6, truth] + [truth + secret.randint(-12, 6) for _ in range(count)]
    return [(low, low + 6) for low in secret.sample(lows, len(lows))], truth


samples = [some_intervals(count) for count in (4, 6, 8, 10, 40, 100)] + [([(0.1, 0.2)], 0.5), ([], 1)]
misses = hn.Exercise(
    "misses",
    cases=[(sample, below_and_above(*sample)) for sample in samples],
    mistakes=[
        (
            lambda intervals, truth: below_and_above(intervals, truth)[::-1],
            "<<The two counts have changed places. Those below the truth come first. || Числа перепутаны местами: первым идёт число интервалов, лежащих ниже истины.>>",
        ),
        (
            lambda intervals, truth: (
                sum(high <= truth for _, high in intervals),
                sum(low >= truth for low, _ in intervals),
            ),
            "<<An interval that ends at the truth has caught it. || Если конец интервала совпал с истинным значением, это не промах.>>",
        ),
        (
            lambda intervals, truth: sum(below_and_above(intervals, truth)),
            "<<Return the two counts apart, and not their sum. || Верните два числа по отдельности, а не их сумму.>>",
        ),
    ],
)


def judge_bootstrap(function):
    """<<The statistic notes what it is given, so the ends are held to the student's own resamples. || Статистика запоминает свои аргументы, и границы сверяются с выборками самого ученика.>>"""
    values, seed = [secret.uniform(1, 100) for _ in range(secret.randint(25, 40))], secret.random()
    resamples, results = [], []

    def statistic(resample):
        resamples.append(tuple(resample))
        results.append(sqrt(fmean(value**2 for value in resamples[-1])))
        return results[-1]

    given = function(list(values), statistic, Random(seed))
    if not resamples:
        return "<<You never called statistic. Did you write mean in its place? || Вы ни разу не вызвали statistic. Не написано ли вместо неё mean?>>"
    if len(resamples) < 1000:
        return f"<<Call statistic on each of 1,000 resamples. The number of calls was {len(resamples)}. || Вызовите statistic для каждой из 1000 выборок. Сейчас число вызовов равно {len(resamples)}.>>"
    if any(len(resample) != len(values) for resample in resamples):
        return "<<Each resample must be as long as values. || Каждая выборка должна быть той же длины, что и values.>>"
    if all(len(set(resample)) == len(values) for resample in resamples):
        return "<<Your resamples only shuffle the values. Draw with replacement, as rng.choices does. || Ваши выборки — лишь перестановки исходных значений. Выбирайте с возвращением, как это делает rng.choices.>>"
    distinct = fmean(len(set(resample)) for resample in resamples) / len(values)
    if len(set(resamples)) < 900 or set().union(*resamples) != set(values) or not 0.6 < distinct < 0.68:
        return "<<Draw every resample afresh, from all of the original values. || Каждую выборку набирайте заново, из всех исходных значений.>>"
    if not hasattr(given, "__len__") or len(given) != 2:
        return "<<Return two numbers: (low, high). || Верните два числа: (low, high).>>"
    low, high = given
    below, above = fmean(each < low for each in results), fmean(each > high for each in results)
    if abs(below - 0.025) > 0.015 or abs(above - 0.025) > 0.015:
        return f"<<Your interval leaves {below:.1%} of the results below it and {above:.1%} above. Put them in order, and leave out 2.5% on each side. || Ниже вашего интервала осталось {below:.1%} результатов, выше — {above:.1%}. Упорядочьте их и отбросьте по 2.5% с каждой стороны.>>"
    if tuple(function(list(values), statistic, Random(seed))) != (low, high):
        return "<<Your chance does not come from rng. Write rng.choices(...) in place of random.choices(...). || Случайность берётся не из rng. Пишите rng.choices(...) вместо random.choices(...).>>"
    return None


bootstrap_interval = hn.Exercise("bootstrap_interval", judge=judge_bootstrap)


def interval(values, n):
    margin = 1.96 * stdev(values) / sqrt(n)
    return fmean(values) - margin, fmean(values) + margin


def by_deal(first, second):
    return [(one + other) / 2 for one, other in zip(first, second, strict=True)]


def some_match():
    """<<Most deals are won by the same seat twice, as in real matches. || Как и в настоящих матчах, обе партии расклада чаще выигрывает одно и то же место.>>"""
    first = secret.choices([0, 0.5, 1], [8, 1, 11], k=secret.randint(100, 200))
    return first, [1 - score if secret.random() < 0.6 else secret.choice([0, 1, 1]) for score in first]


matches = [some_match() for _ in range(5)]
paired_interval = hn.Exercise(
    "paired_interval",
    cases=[(match, interval(by_deal(*match), len(match[0]))) for match in matches],
    tolerance=0.001,
    mistakes=[
        (
            lambda first, second: interval(first + second, 2 * len(first)),
            "<<You count each game as an observation. Average the two games of a deal first. || У вас наблюдение — отдельная партия. Сначала усредните две партии каждого расклада.>>",
        ),
        (
            lambda first, second: interval(by_deal(first, second), 2 * len(first)),
            "<<n is the number of deals, and not of games. || n — это число раскладов, а не партий.>>",
        ),
        (
            lambda first, second: interval(by_deal(first, second), 1),
            "<<Divide the standard deviation by the square root of n. || Стандартное отклонение нужно разделить на корень из n.>>",
        ),
    ],
)


def per_group(figure, groups, scores):
    games = list(zip(groups, scores, strict=True))
    return {group: figure([score for own, score in games if own == group]) for group in groups}


def some_games(count):
    ranks = secret.sample(range(1, 14), 2 + count // 10)
    return secret.choices(ranks, k=count), secret.choices([0, 0.5, 1], k=count)


tables = [some_games(count) for count in (6, 9, 12, 40, 100)]
share_by_group = hn.Exercise(
    "share_by_group",
    cases=[(table, per_group(fmean, *table)) for table in tables],
    mistakes=[
        (
            lambda groups, scores: per_group(lambda own: sum(own) / len(scores), groups, scores),
            "<<Divide by the games of that group, and not by all the games. || Делить нужно на число партий в группе, а не на число всех партий.>>",
        ),
        (
            lambda groups, scores: per_group(sum, groups, scores),
            "<<Those are sums. Divide each by the number of games in its group. || Это суммы. Разделите каждую на число партий в группе.>>",
        ),
        (
            lambda groups, scores: per_group(lambda own: own.count(1) / len(own), groups, scores),
            "<<A draw counts as half a win. || Ничья считается за половину победы.>>",
        ),
    ],
)


def judge_experiment(function):
    """<<In these made-up games the high card costs 0.1, and seat 0 is the stronger by 0.2. || В этих условных играх старшая карта отнимает 0.1, а место 0 сильнее на 0.2.>>"""
    for truth in (secret.uniform(0.58, 0.68), secret.uniform(0.32, 0.42)):
        cards = {deal: (secret.randrange(2), secret.random()) for deal in secret.sample(range(10**9), DEALS)}
        starters = set()

        def play(deal, starter=None, cards=cards, starters=starters, truth=truth):
            starters.add(starter)
            higher, luck = cards[deal]
            seat = higher if starter is None else starter
            return int(luck < truth + (-0.1 if seat == higher else 0.1) + (0.2 if seat == 0 else -0.2))

        given = function(play, list(cards), Random(secret.random()))
        if hn.Exercise("share", answer=truth, tolerance=SLACK).check(given):
            continue
        if None in starters:
            return "<<You let the rules choose the starter, who then always has the higher card. Choose the starter yourself. || У вас того, кто ходит первым, выбирают правила, и у него всегда старшая карта. Назначайте его сами.>>"
        if len(starters) == 1:
            return "<<The same seat always starts, so you measure that player's strength as well. Let each seat start equally often. || Начинает всегда один и тот же игрок, поэтому вы заодно измеряете и его силу. Пусть оба начинают одинаково часто.>>"
        return f"<<You gave {given} for a game in which the answer is {truth:.2f}. play returns the starter's score, whichever seat that is. || Получилось {given}, а верный ответ для этой игры — {truth:.2f}. play возвращает очки того, кто ходил первым, на каком бы месте он ни сидел.>>"
    return None


starter_share = hn.Exercise("starter_share", judge=judge_experiment)

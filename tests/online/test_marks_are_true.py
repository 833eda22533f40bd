"""A class is driven at random, and its exported marks are compared with those worked out from what each pupil did.

The test keeps its own account. It knows a lesson's solutions, and reads a game's end off the pupil's own screen.
"""

import os
import random
import time
from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass, field

import pytest

import hatred_nb as hn
from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.lessons.questions import Question
from tests.online.in_process import InProcessServer
from tests.online.test_store import refusing_writes

SEEDS = int(os.environ.get("HATRED_CLASS_SEEDS", 3))  # raise it for a longer search
NAMES = ("Ann", "Bob", "Cy", "Di", "Eve")
QUIZ = hn.Lesson("Quiz", [hn.Question("Aces?", choices=["4", "8"], answer="8"), hn.Question("Your guess?")])
LESSONS = {name: OUR_LESSONS[name] for name in ("aces", "runs", "keep-playing")} | {"quiz": QUIZ}
STEPS = {step.key: step for lesson in LESSONS.values() for step in lesson.steps}
ENDINGS = {"You win!": 3, "It is a draw": 2}


@dataclass
class Work:
    """An assignment, with each pupil's points and the time of her last work."""

    title: str
    steps: list[str]
    due: float | None
    is_closed: bool = False
    points: dict[str, float] = field(default_factory=dict)
    times: dict[str, float] = field(default_factory=dict)


class School:
    def __init__(self, folder, seed, monkeypatch):
        self.rng, self.now, self.counts = random.Random(seed), 1.8e9, Counter()
        monkeypatch.setattr(time, "time", lambda: self.now)
        # The deals and the lots are seeded too, so that a failure repeats.
        monkeypatch.setattr("secrets.randbelow", self.rng.randrange)
        monkeypatch.setattr("secrets.SystemRandom", lambda: self.rng)
        monkeypatch.setattr("hatred_nb.server.router.served_lessons", lambda: [QUIZ])
        self.server = InProcessServer(folder, "7B")
        self.teacher = self.server.teacher()
        self.codes, self.pages, self.work = {}, [], {}
        self.helped, self.solved = set(), {}  # by pupil and step; the second has the points and the time

    def arrive(self):
        """A pupil joins, or signs in on another device."""
        name, page = self.rng.choice(NAMES), self.server.visit(self.server.link("Pupils"))
        if name in self.codes:
            page.ask("code", value=self.codes[name])
        else:
            page.ask("join", value=name)
            self.codes[name] = page.state["code"]["code"]
            page.ask("confirm-code")
        page.name = name
        self.pages.append(page)
        if len(self.pages) > 7:
            self.leave()

    def leave(self):
        page = self.pages.pop(self.rng.randrange(len(self.pages)))
        page.connection.close()
        page.screen.close()

    def reconnect(self):
        self.rng.choice([self.teacher, *self.pages]).reconnect()

    def restart(self):
        self.server.restart()
        for page in self.rng.sample([self.teacher, *self.pages], len(self.pages) + 1):
            page.reconnect()

    def remove(self):
        name = self.rng.choice(list(self.codes))
        self.teacher.ask("remove-pupil", pupil=self.teacher.rows[name]["key"])
        del self.codes[name]
        self.pages = [page for page in self.pages if page.name != name]
        self.helped = {done for done in self.helped if done[0] != name}
        self.solved = {done: result for done, result in self.solved.items() if done[0] != name}
        for work in self.work.values():
            work.points.pop(name, None)

    def archive(self):
        for value in (True, False):
            self.teacher.ask("archive-class", classroom=self.teacher.class_key, value=value)

    def assign(self):
        kind, title = self.rng.choice(["lessons", "deal", "pairs"]), f"Work {self.now}"
        lessons = self.rng.sample(sorted(LESSONS), 2) if kind == "lessons" else []
        due = self.rng.choice([None, self.now + 600.5])
        key = self.teacher.assign(kind, *lessons, title=title, due=due, now=self.rng.random() < 0.6)
        self.work[key] = Work(title, [step.key for name in lessons for step in LESSONS[name].steps], due)

    def manage(self):
        key = self.rng.choice(list(self.work))
        action = self.rng.choice(["now", "now", "pair", "pair-absent", "close", "reopen", "delete", "split"])
        work = self.work[key]
        if action == "split":
            self.teacher.ask(
                "split-pair", assignment=key, pupil=self.rng.choice(list(self.teacher.rows.values()))["key"]
            )
        else:
            self.teacher.act(key, action)
        work.is_closed = action == "close" or (work.is_closed and not (action == "reopen" and work.steps))
        if action == "delete" and self.work.pop(key):
            self.counts["deleted"] += 1

    def wander(self):
        page = self.rng.choice(self.pages)
        if self.rng.random() < 0.75:
            page.ask("assignment", key=self.rng.choice(list(self.work)))
        else:  # lessons count wherever they are done, and a free game never does
            page.ask(
                "return", query=self.rng.choice(["page=play", f"lesson={self.rng.choice(sorted(LESSONS))}"])
            )
            page.ask("play-now")

    def meddle(self):
        page = self.rng.choice(self.pages)
        if page.state["kind"] == "table":
            page.ask(self.rng.choice(["again", "new", "undo", "resign", "rematch", "replace", "play-on"]))

    def study(self):
        """A pupil works at whatever her page shows."""
        page = self.rng.choice(self.pages)
        if page.state["kind"] == "table":
            self.play(page)
        elif page.state["kind"] in ("lesson", "question"):
            self.solve(page)

    def solve(self, page):
        resume = page.state["restore"][0]
        if page.state["coach"]["solved"] or resume["key"] not in STEPS:
            return page.ask("next")
        step, done = STEPS[resume["key"]], (page.name, resume["key"])
        if self.rng.random() < 0.3 and (not isinstance(step, Question) or step.answer):
            self.helped.add(done)
            return page.ask("answer-question", value="4") if isinstance(step, Question) else page.ask("help")
        is_disk_full = self.rng.random() < 0.15 and done not in self.solved
        with refusing_writes(self.server) if is_disk_full else nullcontext():
            if isinstance(step, Question):
                page.ask("answer-question", value="8")
            else:
                page.move(*step.solution)
        if is_disk_full:
            self.counts["refused"] += 1
            return page.ask("refresh")
        assert page.state["coach"]["solved"]
        return self.solved.setdefault(done, (0.5 if done in self.helped else 1, self.now))

    def play(self, page):
        key = page.site["address"].get("assignment")
        tables = (
            [each for each in self.pages if each.site["address"].get("assignment") == key] if key else [page]
        )
        for _ in range(self.rng.choice([3, 40, 200]) if key else 3):
            if not (movers := [each for each in tables if each.state.get("offers")]):
                break
            mover = page if page in movers else movers[0]
            if self.rng.random() < 0.01 and key:
                with refusing_writes(self.server):
                    assert mover.move(mover.first_move())["refused"]
                continue
            assert mover.move(mover.first_move()) == {}
            if key:
                self.note_move(self.work[key], mover)

    def note_move(self, work, mover):
        work.times[mover.name] = self.now
        if mover.state["status"] == "over":
            points = ENDINGS.get(mover.state["dialog"]["title"], 1)
            work.points[mover.name] = points
            if (opponent := mover.scene["seats"][1]["name"]) in NAMES:
                work.points[opponent] = 4 - points
            self.counts["pair" if opponent in NAMES else "game"] += 1

    def expected(self):
        for work in self.work.values():
            for name in self.codes if work.steps and not work.is_closed else ():
                if found := [self.solved[name, key] for key in work.steps if (name, key) in self.solved]:
                    work.points[name], work.times[name] = (
                        sum(points for points, _ in found),
                        max(at for _, at in found),
                    )
        marks = {}
        for work in self.work.values():
            for name, points in work.points.items():
                marks[name, work.title] = points, bool(work.due and work.times[name] > work.due)
        return marks

    def exported(self):
        return {
            (row["Pupil"], title): (float(value), row[f"{title}: late"] == "yes")
            for row in self.teacher.sheet()
            for head, value in row.items()
            if value and (title := head.partition(" (out of")[0]) != head
        }


@pytest.mark.slow
def test_the_exported_marks_are_what_the_pupils_did(tmp_path, monkeypatch):
    counts = Counter()
    for seed in range(SEEDS):
        school = School(tmp_path / str(seed), seed, monkeypatch)
        weights = {
            "arrive": 5,
            "leave": 1,
            "reconnect": 4,
            "restart": 1,
            "remove": 0.4,
            "archive": 0.4,
            "assign": 2,
            "manage": 3,
            "wander": 7,
            "meddle": 3,
            "study": 26,
        }
        for number in range(250):
            school.now += 10
            [action] = school.rng.choices(list(weights), list(weights.values()))
            action = "arrive" if len(school.pages) < 2 else action if school.work else "assign"
            getattr(school, action)()
            school.server.tick()
            assert school.exported() == school.expected(), (seed, number, action)
        counts += school.counts + Counter(late for _, late in school.expected().values())
        school.server.router.store.close()
    assert all(counts[each] for each in ("pair", "game", "refused", "deleted", True, False)), counts

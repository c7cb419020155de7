"""A class, tapped in any order. Beside it, a plain list of what each child saw and first answered.

The list is made from the screens' own words, and never from what the class has stored.
"""

import html
import random
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from mototeach.classroom.rate_limits import RateLimit
from mototeach.classroom.register import fresh_id
from mototeach.learn.lessons.courses import lessons
from mototeach.ui.classroom import pupil, sending
from mototeach.ui.puzzles import menu
from tests.classroom.conftest import Day

ANIMALS = ("Fox", "Frog", "Panda")
SKILLS = {"observation": "Look", "prediction": "Predict", "reasoning": "Reason"}
KINDS = {"guess": "guess", "exit": "exit question"}
PUZZLES, TUTORIAL = ("practise", "The next roll"), ("practise", "Learn to play")
TASKS = [
    *((tab, number) for tab in ("vote", "exit", "lesson") for number in ("5.", "7.")),
    *(PUZZLES, TUTORIAL, ("pool", "One die")),
]
DETOURS = ["home", "back", "reload", "next_child", "change_tablets", "start_again", "answer"]
children, seeds = st.sampled_from(ANIMALS), st.integers(0, 999)


class Row(NamedTuple):
    about: tuple
    """Which question it is."""
    task: int
    skill: str
    question: str
    given: str
    right: bool
    kind: str
    seed: str = ""


def said(child):
    """The sentence in the bubble."""
    found = re.search(r'class="headline bubble.*?<h2[^>]*>(.*?)</h2>', child.scene["html"], re.S)
    return html.unescape(re.sub("<.*?>", "", found[1]))


class AnyOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.patches = [
            patch.object(pupil, "_WORK", RateLimit(burst=1e9, rate=1)),
            *(patch.object(module, "choice", lambda seeds: 7) for module in (menu, sending)),
        ]
        for one in self.patches:
            one.start()
        self.day = Day(Path(self.folder.name))
        self.tablets = dict(zip(ANIMALS, self.day.pupils(len(ANIMALS)), strict=True))
        self.sent, self.task, self.paused = 0, {}, set()
        self.rows = {animal: [] for animal in ANIMALS}
        self.rolls, self.steps = defaultdict(int), {}

    def teardown(self):
        for one in self.patches:
            one.stop()
        self.day.room.database.close()
        self.folder.cleanup()

    # The teacher

    @initialize(task=st.sampled_from(TASKS))
    def begin(self, task):
        self.send(task, set())

    @rule(task=st.sampled_from(TASKS), some=st.sets(children, max_size=2), seed=seeds)
    def send_and_let_them_work(self, task, some, seed):
        self.send(task, some)
        self.use_the_tablets(seed)

    def send(self, task, some):
        self.day.send(*task, to=[self.tablets[animal] for animal in some])
        self.has_sent(task, some or ANIMALS)

    def has_sent(self, task, animals):
        self.sent += 1
        self.task |= dict.fromkeys(animals, (self.sent, *task))
        self.paused -= set(animals)

    @rule(number=st.sampled_from(["5.", "7."]), seed=seeds)
    def vote_twice(self, number, seed):
        self.send(("vote", number), set())
        self.answer(ANIMALS[seed % 3])
        self.go_to_another_stage(0)
        self.go_to_another_stage(1)
        self.use_the_tablets(seed)

    @rule(which=st.integers(0, 3))
    def go_to_another_stage(self, which):
        stages = [tap for tap in self.day.teacher.tap("poll").markup.taps if tap[0] == "stage"]
        if stages:
            _, value = stages[which % len(stages)]
            self.day.teacher.tap("stage", value)
            number, stage = value.split(":")
            if stage == "hidden":
                self.paused -= {a for a in ANIMALS if self.task[a][0] == int(number)}

    @rule(is_on=st.booleans())
    def pause(self, is_on):
        self.day.teacher.tap("pause", "on" if is_on else "off")
        self.paused = set(ANIMALS if is_on else ())

    @rule()
    def finish(self):
        self.day.teacher.tap("dialog", "finish").tap("finish").tap("view", "desk")
        self.has_sent(("rest", ""), ANIMALS)

    @rule()
    def restart(self):
        self.day.room.database.close()
        self.day.restart()
        for animal in ANIMALS:
            self.reload(animal)

    # A child

    @rule(seed=seeds)
    def use_the_tablets(self, seed):
        """Work comes before each detour, so that there is always something to lose."""
        dice = random.Random(seed)
        for animal in dice.choices(ANIMALS, k=5):
            self.answer(animal, dice.randrange(4))
            if dice.random() < 0.7:
                self.turn(animal, "next")
            getattr(self, dice.choice(DETOURS))(animal)
            self.each_tablet_shows_its_own_task_at_its_own_step()

    def answer(self, animal, option=1):
        child, (number, tab, _) = self.tablets[animal], self.task[animal]
        picks = [tap for tap in child.markup.taps if tap[0] == "pick"]
        if not picks:
            return
        pick = picks[option % len(picks)]
        if tab == "pool":
            child.tap(*pick).tap("guess").tap("run", "10")
            self.rolls[number] += 10
            return
        row = self.row_for(animal, pick[1])
        button = ("vote" if tab == "vote" else "check", "")
        if button in child.tap(*pick).markup.taps:
            child.tap(*button)
            same = (row.about, row.task, row.kind)
            if tab == "vote" or not any(
                (one.about, one.task, one.kind) == same for one in self.rows[animal]
            ):
                self.rows[animal].append(row)

    def row_for(self, animal, picked):
        child, (number, tab, title) = self.tablets[animal], self.task[animal]
        screen = child.page.screen
        if (tab, title) == PUZZLES:
            given = "Both the same" if picked == "same" else picked
            right, seed = {picked} == screen.attempt.question.answer, str(screen.key.seed)
            return Row(screen.key, number, "Predict", title, given, right, "puzzle", seed)
        lesson = lessons()[int(title[0])]
        part = lesson.guess if tab == "vote" else screen.part
        kind = "vote" if tab == "vote" else KINDS.get(part.kind, "lesson question")
        given, question = part.options[int(picked)], f"Lesson {lesson.number}: {said(child)}"
        about = lesson.number, part.name
        return Row(about, number, SKILLS[lesson.skill], question, given, given == part.right, kind)

    def turn(self, animal, where):
        child, (_, *task) = self.tablets[animal], self.task[animal]
        for tap in {("go", where), (where, "")} & set(child.markup.taps):
            child.tap(*tap)
            if task[0] in ("lesson", "exit"):
                self.steps[animal, *task] = child.page.address["part"]

    @rule(animal=children, task=st.sampled_from(TASKS))
    def answer_too_late(self, animal, task):
        child = self.tablets[animal]
        before = child.tap("pick", "0").scene
        self.send(task, {animal})
        child.tap("pick", "0").tap("vote", on=before).tap("check", on=before)

    def home(self, animal):
        self.tablets[animal].tap("home")

    def reload(self, animal):
        self.tablets[animal] = self.day.device(self.tablets[animal].secret)

    def back(self, animal):
        self.turn(animal, "back")

    def change_tablets(self, animal):
        self.next_child(animal, on_another_tablet=True)

    def next_child(self, animal, on_another_tablet=False):
        if animal not in self.paused:
            child = self.tablets[animal].tap("next_child").tap("next_child", "sure")
            if on_another_tablet:
                child = self.day.device(fresh_id(), join=self.day.room.info.ticket)
            self.tablets[animal] = child.tap("animal", str(ANIMALS.index(animal))).tap("me")

    def start_again(self, animal):
        self.tablets[animal].tap("dialog", "forget").tap("forget")

    # What must always hold

    def counted(self, animal):
        met = set()
        for row in self.rows[animal]:
            yield row, row.kind != "guess" and row.about not in met
            met.add(row.about)

    @invariant()
    def the_table_of_answers_is_the_list(self):
        names = ("Animal", "Skill", "Question", "Answer given", "Correct", "Kind", "Seed")
        found = [
            [row[name] for name in (*names, "Counts", "Task number")] for row in self.day.answers()
        ]
        assert found == [
            [
                *(animal, row.skill, row.question, row.given, str(int(row.right)), row.kind),
                *(row.seed, str(int(counts)), str(row.task)),
            ]
            for animal in ANIMALS
            for row, counts in self.counted(animal)
        ]

    @invariant()
    def the_report_goes_by_the_list(self):
        lines = self.day.view("report").scene["html"].split("<tr>")[2:]
        for animal, line in zip(ANIMALS, lines, strict=True):
            for skill, cell in zip(SKILLS.values(), line.split("<td")[1:], strict=True):
                latest = [
                    r.right for r, counts in self.counted(animal) if counts and r.skill == skill
                ][-12:]
                expected = [f"{sum(latest)} out of {len(latest)}"] if latest else []
                assert re.findall("<small>(.*?)</small></td>", cell) == expected

    @invariant()
    def each_tablet_shows_its_own_task_at_its_own_step(self):
        for animal, child in self.tablets.items():
            number, tab, title = self.task[animal]
            assert child.page.notice is None
            assert ("Eyes on your teacher" in child.text) == (animal in self.paused)
            if animal in self.paused:
                continue
            if tab in ("lesson", "exit"):
                lesson = lessons()[int(title[0])]
                first = "exit-1" if tab == "exit" else lesson.parts[0].name
                assert lesson.title in child.text
                assert child.page.address["part"] == self.steps.get((animal, tab, title), first)
            elif tab == "pool" and (bars := child.tap("poll").scene["bars"]):
                assert bars[1]["title"] == f"Our class: {self.rolls[number]} tries"


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(max_examples=12, stateful_step_count=20)

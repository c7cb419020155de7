"""Pupils' devices that count the actions their pages show, to compare with what was stored."""

import re

from benchmarks import schools
from benchmarks.devices import Device


class Witness(Device):
    """A device that counts in `seen` the actions that its page has shown as done."""

    TASK: tuple
    """What its class is sent."""
    COUNTS: str
    """The name of those actions."""
    STORED: str
    """The query that counts them in the store, for one `:pupil`."""

    def __init__(self, url, cookie):
        super().__init__(url, cookie)
        self.seen, self._last = 0, None
        self.on_scene = self._compare

    def _compare(self, scene):
        if self._last:
            self.seen += self.actions_between(self._last, scene)
        self._last = scene

    def actions_between(self, old, new):
        """Counts the actions that a scene shows and the one before it did not."""
        raise NotImplementedError


class Racer(Witness):
    TASK, COUNTS = schools.RACE, "race actions"
    STORED = """SELECT count(*) FROM game_owners JOIN games_log ON games_log.id = game
        WHERE pupil = :pupil"""

    def actions_between(self, old, new):
        (old_place, before), (new_place, after) = self._position(old), self._position(new)
        return max(0, after - before) if old_place == new_place else 0

    def _position(self, scene):
        # A card table's moment is its round, the actions in that, and the looks at a hand.
        *round_, done = str(scene["moment"]).split(".")[:2]
        return (scene["screen"], *round_), int(done)


class CardPlayer(Racer):
    TASK, COUNTS = schools.CARDS, "card actions"


class Solver(Witness):
    TASK, COUNTS = ("link", {"activity": "puzzles", "kind": "due"}), "answers to puzzles"
    STORED = "SELECT count(*) FROM progress_log WHERE id = :pupil"

    _is_first_puzzle = True
    """It may have had its answer before the last kill, and only a first answer is stored."""

    def actions_between(self, old, new):
        if old["screen"] != new["screen"]:
            self._is_first_puzzle = False
            return 0
        is_answer = 'data-do="check"' in old["html"] and (old["moment"], new["moment"]) == (0, 1)
        return is_answer and not self._is_first_puzzle


class Voter(Witness):
    TASK, COUNTS = schools.VOTE, "votes"
    # A vote is stored twice: for the class's count, and for the teacher's report.
    STORED = """SELECT min(
        (SELECT count(*) FROM work, json_each(data, '$.votes') WHERE pupil = :pupil),
        (SELECT count(*) FROM answers WHERE pupil = :pupil AND occasion = 'vote'))"""

    def actions_between(self, old, new):
        was_in, is_in = ("Your vote is in" in scene["html"] for scene in (old, new))
        return is_in and not was_in


class Roller(Witness):
    TASK, COUNTS = ("pool", {"experiment": "one-die"}), "pooled rolls"
    STORED = "SELECT sum(value) FROM work, json_each(data, '$.hits') WHERE pupil = :pupil"

    def actions_between(self, old, new):
        return self._rolls(new) - self._rolls(old)

    def _rolls(self, scene):
        """Adds up the chart's counts, from the text that a screen reader gets."""
        spoken = re.search(r'<p class="unseen" data-say>(.*?)</p>', scene["html"])
        return sum(map(int, re.findall(r": (\d+)\.", spoken[1]))) if spoken else 0

    def next_tap(self, dice):
        """Guesses, and then rolls one die at a time, on the screen or a real one."""
        wanted = [
            (do, value)
            for do, value in self.offers()
            if do in ("pick", "guess", "real", "real_face", "dismiss")
            or (do, value) == ("run", "1")
        ]
        return dice.choice(wanted)


class Learner(Witness):
    TASK, COUNTS = schools.LESSON, "lesson steps"
    STORED = """SELECT count(*) FROM sittings JOIN sittings_log USING (id)
        WHERE learner = :pupil AND json_extract(entry, '$.do') IN ('at', 'answer')"""

    def actions_between(self, old, new):
        """Counts a turn to another step, or the answer to a step's question."""
        return old["screen"] != new["screen"] or (old["moment"], new["moment"]) == (False, True)

    def next_tap(self, dice):
        """Answers a question with options, and else goes a step on or back."""
        offers = self.offers()
        if 'class="button choice"' in self.scene["html"] and not self.scene["moment"]:
            return ("check", "") if ("check", "") in offers else ("pick", "0")
        return "go", dice.choice(["next", "next", "back"])


WITNESSES = Racer, CardPlayer, Solver, Voter, Roller, Learner

"""Lists the rules with pictures, which the real move generator draws so that none is wrong."""

from dataclasses import dataclass

from mototeach.core.catalogues import N_
from mototeach.moto.race import Rider
from mototeach.moto.refusals import first_blocker
from mototeach.moto.situation import Situation
from mototeach.moto.track import UP, Track
from mototeach.ui.components.road import centre
from mototeach.ui.race.board import BoardPicture, PlacedRider, Trail

OPENING = "opening"


@dataclass(frozen=True)
class Rule:
    title: str
    text: str
    track: str
    at: str
    die: int
    to: str | None
    """The move's last cell. None shows the rider blocked, and OPENING its ride from the start."""
    rival: str | None = None
    mate: str | None = None
    tokens: int = 0
    lights_all: bool = False
    """Marks every move of the roll, and not only the one that is drawn."""
    signs: tuple[str, ...] = ()
    sums: tuple[tuple[int, int], ...] = ()

    def picture(self) -> BoardPicture:
        track = Track.parse(self.track)
        board = BoardPicture(track)
        placed = ((Rider(0, 1), self.at), (Rider(1, 1), self.rival), (Rider(0, 2), self.mate))
        board.pieces = [PlacedRider(rider, board.at(cell)) for rider, cell in placed if cell]
        if self.to == OPENING:
            line = centre(track[self.at].square.step(UP, -self.die))
            lane = track.lanes[track[self.at].lane][: self.die]
            board.trails.append(Trail([line, *map(board.at, lane)], ""))
            return board
        others = frozenset(filter(None, (self.rival, self.mate)))
        situation = Situation(track, self.at, self.die, self.tokens, others)
        if self.to is None:
            board.crosses = board.add_trail(self.at, first_blocker(situation).path, "blocked")[-1:]
            return board
        board.add_trail(self.at, situation.moves[self.to].path)
        if self.lights_all:
            board.dots = [board.end_of(move) for move in situation.moves.values()]
        return board


RULES = (
    Rule(
        N_("Race to the flag"),
        N_("Get both of your riders past the flag. Spare steps are fine."),
        "... x5", "B4", 5, "finish", rival="C2", mate="A1",
    ),
    Rule(
        N_("The start"),
        N_("Roll two dice. Rider 1 takes the bigger number, and rider 2 the smaller. "
           "If you roll a double, roll again. Then add the double's number to both."),
        "... x5", "A5", 5, OPENING, mate="A2",
    ),
    Rule(
        N_("Roll and ride"),
        N_("Take as many steps as the die shows. With a 1, go straight on."),
        "... x5", "B1", 1, "B2",
    ),
    Rule(
        N_("Change lane"),
        N_("With 2 or 3 steps, only the last may change lane."),
        "... x5", "B1", 3, "C4", lights_all=True,
    ),
    Rule(
        N_("Swerve"),
        N_("With 4 steps or more, the last two may change lane."),
        "... x5", "B1", 4, "B5", rival="B4", lights_all=True,
    ),
    Rule(
        N_("Bends"),
        N_("The inside lane is shorter. On a bend, your last steps may go sideways too."),
        "... x2\nright\n... x2", "B2", 2, "C3", lights_all=True,
    ),
    Rule(
        N_("Blocked"),
        N_("You cannot ride through anybody. If no way is free, you are blocked."),
        "... x5", "B1", 3, None, rival="B3",
    ),
    Rule(
        N_("Red circles"),
        N_("Stop on a red circle, and you miss a turn. Riding over one is safe."),
        "...\nooo\nwrr\n.tt\n...", "A1", 3, "A4", signs=("red", "oil", "clock"),
    ),
    Rule(
        N_("Green circles"),
        N_("Stop on a green circle and roll again. You win that many tokens."),
        "...\nwww\nwgw\ngww\n...", "B1", 2, "B3", signs=("green",),
    ),
    Rule(
        N_("The bonus row"),
        N_("Be quick past the stars! The first three win 7, 5 and 3 tokens."),
        "... x2\nbonus\n... x2", "B1", 3, "B4", signs=("star",),
    ),
    Rule(
        N_("Tokens"),
        N_("Each token buys one more step. At the flag, your team-mate gets your spare tokens."),
        "... x5", "B1", 2, "B5", tokens=2,
    ),
    Rule(
        N_("White cells"),
        N_("If you start on a white cell, your tokens do not work."),
        "www x3\n... x2", "B1", 2, "B3",
    ),
    Rule(
        N_("Safe rolls"),
        N_("A roll is safe if you can ride and miss no turn. "
           "This 3 is blocked, so it is not safe."),
        "... x5", "B1", 3, None, rival="B3",
    ),
    Rule(
        N_("Who wins"),
        N_("Add up your two places. The lowest sum wins."),
        "... x5", "A3", 3, "finish", rival="B4", mate="C2", sums=((1, 3), (2, 4)),
    ),
)  # fmt: skip

"""The six kinds solved by brute force, straight from their rules, and drawn at random."""

from itertools import combinations, permutations

import mototeach as mt
from mototeach.moto.steps import paths

KINDS = ("must", "plan", "jam", "back", "fog", "wall")


def ends(track, start, die, riders):
    return {path[-1] for path in paths(track, start, die, frozenset(riders))}


def journeys(track, start, dice, riders):
    if not dice:
        return [[]]
    stops = ends(track, start, dice[0], riders) - track.penalties - {"finish"}
    return [
        [[dice[0], stop], *rest]
        for stop in stops
        for rest in journeys(track, stop, dice[1:], riders)
    ]


def gets_through(track, order, others):
    cells = [rider["at"] for rider in order]
    for n, rider in enumerate(order):
        rest = [*others, *cells[:n], *cells[n + 1 :]]
        if rider["goal"] not in ends(track, rider["at"], rider["die"], rest):
            return False
        cells[n] = rider["goal"]
    return True


def solve(p):
    track, others = mt.Track.parse(p["track"]), p["others"]
    if p["kind"] == "must":
        stops = [ends(track, p["at"], face, others) or {p["at"]} for face in p["faces"]]
        marked = [cell in p["marked"] for cells in stops for cell in cells]
        return ["must" if all(marked) else "might" if any(marked) else "cannot"]
    if p["kind"] == "plan":
        every = (
            j for o in set(permutations(p["dice"])) for j in journeys(track, p["at"], o, others)
        )
        return sorted(journey for journey in every if journey[-1][1] == p["goal"])
    if p["kind"] == "jam":
        orders = (
            order for order in permutations(p["riders"]) if gets_through(track, order, others)
        )
        return sorted([rider["at"] for rider in order] for order in orders)
    if p["kind"] == "back":
        stops = {
            s: [j[-1][1] for j in journeys(track, s, p["dice"], others)] for s in p["suspects"]
        }
        return sorted(suspect for suspect in stops if p["at"] in stops[suspect])

    def fits(riders):
        if p["kind"] == "wall":
            return [f for f in range(1, 7) if not ends(track, p["at"], f, riders)] == p["blocked"]
        return all(
            (c["to"] in ends(track, c["from"], c["die"], riders)) == c["open"] for c in p["clues"]
        )

    cells, count = (p["spots"], p["place"]) if p["kind"] == "wall" else (p["fog"], p["hidden"])
    return sorted(sorted(some) for some in combinations(cells, count) if fits([*others, *some]))


def drawn(kind, chance):
    """Well formed, with any number of answers."""
    lanes = chance.randint(2, 4)
    rows = ["".join(chance.choices(".o", (9, 1), k=lanes)) for _ in range(8)]
    rows[0] = "." * lanes
    if chance.random() < 0.5:
        rows[chance.randint(2, 4)] = chance.choice(("left", "right"))
    track = mt.Track.parse("\n".join(rows))
    free = sorted(track.cells, key=lambda cell: track[cell].piece + 3 * chance.random())
    at = free.pop(0)
    others = [free.pop(chance.randrange(len(free))) for _ in range(chance.randint(0, 3))]
    dice = chance.choices(range(1, 5), k=chance.randint(1, 3))

    def near(start, rolls):
        for die in rolls:
            start = chance.choice(sorted(ends(track, start, die, ()) - {"finish"}) or [start])
        return start

    def ride(start):
        die = chance.randint(1, 5)
        return start, die, near(start, [die])

    some, count = free[: chance.randint(3, 8)], chance.randint(1, 3)
    clues = [(*ride(cell), chance.random() < 0.6) for cell in [at, *free[: chance.randint(0, 2)]]]
    last = near(at, dice)
    parts = {
        "must": {
            "at": at,
            "faces": dice,
            "marked": chance.sample([at, *free], len(free) * count // 4),
        },
        "plan": {"at": at, "dice": dice, "goal": last},
        "jam": {
            "riders": [dict(zip(("at", "die", "goal"), ride(c), strict=True)) for c in some[:4]]
        },
        "back": {
            "at": last,
            "dice": dice,
            "others": [cell for cell in others if cell != last],
            "suspects": [cell for cell in (at, *some) if cell != last],
        },
        "fog": {
            "fog": free[3:9],
            "hidden": count,
            "clues": [
                dict(zip(("from", "die", "to", "open"), clue, strict=True)) for clue in clues
            ],
        },
        "wall": {
            "at": at,
            "spots": some,
            "place": count,
            "blocked": [*range(chance.randint(1, 7), 7)],
        },
    }
    return {"kind": kind, "track": str(track), "others": others, **parts[kind]}

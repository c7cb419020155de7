"""Holds what a logic puzzle's pictures mark, and what its sentences claim, to the twin solver."""

import re

from mototeach.moto.steps import paths
from tests.learn.logic import twin

TEAMS = ("Purple", "Orange", "Blue", "Pink", "Black")
_VERDICTS = {"must": "Must", "might": "Might", "cannot": "Can’t"}


def suspects(p):
    return dict(zip("KLMNPRSTUVWX", p.get("suspects", ()), strict=False))


def stops(p, seen, die):
    return twin.ends(seen.track, p["at"], die, p["others"])


def drawn_stops(seen):
    """A stay counts if Purple carries a die, and a way from it ends at a cross."""
    purple = seen.piece("Purple")
    is_stuck = any(
        way[0] == purple.cell and way[-1] in seen.crosses for way in seen.lines("blocked")
    )
    return seen.signs("found") | ({purple.cell} if purple.die and is_stuck else set())


def drawn_answer(p, seen):
    """What a child who sees only the picture takes for the answer."""
    if p["kind"] == "must":
        stars = {cell in seen.in_sight("star") for cell in drawn_stops(seen)}
        return "might" if len(stars) > 1 else "must" if True in stars else "cannot"
    if p["kind"] == "plan":
        return [[len(line) - 1, line[-1]] for line in seen.lines("route")]
    if p["kind"] == "jam":
        return [seen.tags[str(place + 1)] for place in range(len(seen.tags))]
    if p["kind"] == "back":
        assert seen.lines("route")[-1][-1] == p["at"]
        return seen.lines("route")[0][0]
    return sorted({piece.cell for piece in seen.pieces if piece.name != "Purple"} - {*p["others"]})


def answer_in_words(p, answer):
    if p["kind"] == "must":
        return _VERDICTS[answer]
    if p["kind"] == "plan":
        return ", ".join(str(die) for die, _ in answer)
    if p["kind"] == "jam":
        teams = dict(zip((rider["at"] for rider in p["riders"]), TEAMS, strict=False))
        return ", ".join(map(teams.get, answer))
    return next((letter for letter, cell in suspects(p).items() if cell == answer), "")


def check_picture(p, seen):
    """All that the question names is in sight, and every line is the start of a real move."""
    assert suspects(p).items() <= seen.letters.items()
    assert seen.in_sight("star") == set(p.get("marked", ()))
    assert seen.in_sight("ring") == ({p["goal"]} if p["kind"] == "plan" else set())
    for start, *way in seen.lines():
        moves = (path for die in range(1, 7) for path in paths(seen.track, start, die))
        assert any(list(path[: len(way)]) == way for path in moves)
    boxes = {rider["goal"] for rider in p.get("riders", ())}
    stoppers = {piece.cell for piece in seen.pieces} | seen.track.penalties | {"finish"} | boxes
    assert seen.crosses <= stoppers


def check_reasoning(p, steps):
    """`steps` are pairs of a picture and its sentence. A sentence that nothing here knows fails."""
    (answer,), done = twin.solve(p), []
    for seen, sentence in steps:
        check_picture(p, seen)
        die = int(max(["0", *re.findall(r"\b[1-6]\b", sentence)]))
        claim = _CLAIMS[p["kind"]](p, answer, done, seen, sentence, die)
        assert claim, (p, sentence)
    assert p["kind"] == "must" or len(done) == (1 if p["kind"] == "back" else len(answer))


def _must(p, answer, done, seen, sentence, die):
    if not die:
        return f"So you {_VERDICTS[answer].lower()}" in sentence and drawn_answer(p, seen) == answer
    ends = stops(p, seen, die)
    if "You stay" in sentence:
        is_right = ("not a star" in sentence) != (p["at"] in p["marked"])
        return not ends and is_right and p["at"] in drawn_stops(seen)
    sorts = {"always": {True}, "never": {False}, "can": {True, False}}[sentence.split()[2]]
    return ends <= seen.signs("found") and sorts == {cell in p["marked"] for cell in ends}


def _plan(p, answer, done, seen, sentence, die):
    at, (right_die, right_cell) = (done or [p["at"]])[-1], answer[len(done)]
    ends = {ride[0][1] for ride in twin.journeys(seen.track, at, [die], p["others"]) if ride}
    if sentence.startswith("So ride"):
        done.append(seen.piece("Purple").cell)
        return [die, done[-1]] == [right_die, right_cell]
    if "Keep it for last" in sentence:
        return die == answer[-1][0] and answer[-2][1] in seen.dots | {p["at"]}
    if "cannot go now" in sentence:
        return not ends and seen.crosses and _causes_are_drawn(seen, sentence)
    if "goes now, you never" in sentence:
        return die != right_die and seen.signs("out") == ends
    return "must not stop on a cross" in sentence and seen.signs("out") == ends - {right_cell}


def _causes_are_drawn(seen, sentence):
    riders = {piece.cell for piece in seen.pieces}
    causes = {"A rider": riders, "red circle": seen.track.penalties - riders, "finish": {"finish"}}
    return all((name in sentence) == bool(seen.crosses & cells) for name, cells in causes.items())


def _jam(p, answer, done, seen, sentence, die):
    riders = dict(zip(TEAMS, p["riders"], strict=False))
    first, *rest = named = re.findall("|".join(TEAMS), sentence)

    def is_stuck(team):
        rider, others = riders[team], [one.cell for one in seen.pieces if one.name != team]
        return rider["goal"] not in twin.ends(seen.track, rider["at"], rider["die"], others)

    def is_next(team):
        return riders[team]["at"] == answer[len(done)]

    if "cannot go yet" in sentence:
        return all(map(is_stuck, named)) and seen.crosses
    if "can never get through" in sentence:
        starts = {line[0] for line in seen.lines("blocked")}
        return is_stuck(first) and starts == {riders[first]["at"]} and not is_next(rest[0])
    has_gone = seen.piece(first).cell == riders[first]["goal"]
    if sentence.startswith("What if") or "must wait" in sentence:
        return has_gone and not is_next(first)
    is_right = sentence.endswith("goes now.") and has_gone and is_next(first)
    done.append(first)
    return is_right


def _back(p, answer, done, seen, sentence, die):
    if sentence.startswith("Go back one roll"):
        track, others = seen.track, p["others"]
        free = track.cells.keys() - track.penalties - {*others}
        tails = (p["dice"][n:] for n in range(1, len(p["dice"])) if p["dice"][n] == die)
        return seen.dots in (
            {c for c in free for j in twin.journeys(track, c, dice, others) if j[-1][1] == p["at"]}
            for dice in tails
        )
    cell = suspects(p)[re.search(r"\b[K-X]\b", sentence)[0]]
    if sentence.startswith("Not"):
        is_drawn = die or _causes_are_drawn(seen, sentence)
        return cell != answer and seen.signs("out") == {cell} and is_drawn
    done.append(cell)
    return sentence.startswith("So it started") and cell == answer == drawn_answer(p, seen)


def _placing(p, answer, done, seen, sentence, die):
    if die and (die in p["blocked"]) == ("stay free" in sentence):
        return False
    if re.search(r"[Nn]o rider|none", sentence):
        return seen.signs("out") and seen.signs("out").isdisjoint(answer)
    placed = drawn_answer(p, seen)
    done.append(sentence)
    return sentence.endswith("here.") and len(placed) == len(done) and set(placed) <= set(answer)


_CLAIMS = {"must": _must, "plan": _plan, "jam": _jam, "back": _back}
_CLAIMS |= {"fog": _placing, "wall": _placing}

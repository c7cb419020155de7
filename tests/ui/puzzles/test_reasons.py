"""A one-step puzzle's key, pictures and reasons are read back, and compared with the twin rules."""

import re
from fractions import Fraction

import pytest
import tomlkit

from mototeach.learn.lessons.reading import read_own
from mototeach.learn.puzzles.kinds import ONE_STEP_KINDS, make
from mototeach.learn.puzzles.puzzle import HARDNESS, Key, Kind
from mototeach.ui.paper import documents
from tests.moto import twin
from tests.support.pictures import Seen, plain
from tests.ui.puzzles.test_screen import give, sentence, visit

FACES = range(1, 7)


def board(child):
    return Seen(child.scene["html"], child.page.screen.attempt.puzzle.race.track)


def riders(seen):
    """Where Purple is, and where the rest are."""
    cells = {piece.name: piece.cell for piece in seen.pieces if piece.cell != "finish"}
    return cells.pop("Purple 1"), set(cells.values())


def fates(track, at, others):
    each = (twin.moves(track, at, face, 0, others).keys() for face in FACES)
    return ["rider" if not ends else "red" if ends <= track.penalties else "safe" for ends in each]


def ticked(html):
    return {int(face) for face in re.findall(r'href="#die-(\d)"/><use href="#safe"', html)}


def is_true(reason, by_letter):
    """Neither end of the road is always the safer, as the test of the furthest move shows."""
    if re.fullmatch(r"(Closer to|Further from) the flag is always safer\.", reason):
        return False
    causes = {"Riders block more rolls from ?.": "rider"}
    causes["More rolls from ? stop on a red circle."] = "red"
    (letter,) = re.findall(r"\b[KL]\b", reason)
    cause, (other,) = causes[reason.replace(letter, "?")], by_letter.keys() - {letter}
    return by_letter[letter].count(cause) > by_letter[other].count(cause)


@pytest.mark.parametrize("hardness", HARDNESS)
def test_only_the_accepted_reason_is_true_and_it_tells_the_letters_apart(hardness, tmp_path):
    for seed in (1, 2, 3, 4, 5, 10):
        child = visit(tmp_path, kind="safer", hardness=hardness, seed=seed)
        seen = board(child)
        found = {k: fates(seen.track, at, riders(seen)[1]) for k, at in seen.letters.items()}
        if found["K"].count("safe") == found["L"].count("safe"):
            continue
        give(child, max(found, key=lambda letter: found[letter].count("safe")))
        offered = re.findall(
            r'data-do="pick" data-value="(\w+)"[^>]*>(.*?)</b', child.scene["html"], re.S
        )
        truth = {option: is_true(plain(text), found) for option, text in offered}
        assert sorted(truth.values()) == [False, False, True]
        for option in sorted(truth, key=truth.get):
            assert ("That is right!" in give(child.tap("again"), [option]).text) == truth[option]
            assert board(child).letters == seen.letters
            if not truth[option]:
                said = sentence(child, "ask answer wrong")
                letter, face = re.search(r"stop on (\w)\. With a (\d)", said).groups()
                assert found[letter][int(face) - 1] == ("rider" if "in the way" in said else "red")


@pytest.mark.parametrize("kind", ONE_STEP_KINDS)
def test_a_printed_key_marks_the_answer_that_the_rules_give(kind):
    for seed in range(10):
        key = Key(kind, seed % len(HARDNESS), seed)
        step = {"puzzle": {**key._asdict(), "kind": kind.value}}
        lesson = read_own(tomlkit.dumps({"title": "Mine", "step": [step]}))
        html, puzzle = documents.teachers_page(lesson).leaves, make(key)
        picked = re.findall(r'data-value="(\w+)" aria-pressed="true"', html)
        odds = re.findall(r"([K-P]): (\d+) out of (\d+)", plain(html))
        shares = {letter: Fraction(int(hits), int(cases)) for letter, hits, cases in odds}
        if shares:
            best = [letter for letter in shares if shares[letter] == max(shares.values())]
            assert picked == (best if len(best) == 1 else ["same"])
        if not puzzle.race:
            assert shares and set(picked) == puzzle.question.answer
            continue
        seen, die = Seen(html, puzzle.race.track), puzzle.race.die
        track, (at, others) = seen.track, riders(seen)
        sheet = plain(documents.worksheet(lesson).leaves)
        assert ("On a bend" in sheet) == any(cell.is_bend for cell in track.cells.values())
        if kind is Kind.MOVES:
            assert seen.dots == twin.moves(track, at, die, 0, others).keys()
        elif kind is Kind.TOKENS:
            ((*way, end),) = seen.lines("open")
            assert end in (track.greens or ["finish"])
            assert int(*picked) == twin.moves(track, at, die, 5, others)[end] >= len(way) - die
        elif kind is Kind.FACES:
            safe = {face for face in FACES if fates(track, at, others)[face - 1] == "safe"}
            assert ticked(html) == safe and "Tick every roll" in sheet
        else:
            assert shares == {k: share(kind, seen, cell) for k, cell in seen.letters.items()}


def share(kind, seen, cell):
    others = riders(seen)[1]
    if kind is not Kind.BLOCK:
        return Fraction(fates(seen.track, cell, others).count("safe"), 6)
    rival = seen.piece("Orange 1").cell
    return Fraction(fates(seen.track, rival, others - {rival} | {cell}).count("rider"), 6)


def test_a_die_that_she_calls_safe_gets_the_tick_that_the_key_speaks_of(tmp_path):
    child = visit(tmp_path, kind="faces", seed=1)
    assert "A tick means safe" in child.text and not ticked(child.scene["html"])
    assert ticked(child.tap("pick", "2").tap("pick", "5").scene["html"]) == {2, 5}


def test_a_cell_that_fewer_steps_reach_is_too_near_and_never_too_far_across(tmp_path):
    for hardness in (0, 2):
        child = visit(tmp_path, kind="moves", hardness=hardness, seed=1)
        seen, die = board(child), child.page.screen.attempt.puzzle.race.die
        start = seen.track[riders(seen)[0]]
        for name, cell in seen.track.cells.items():
            ahead, across = cell.piece - start.piece, abs(cell.lane - start.lane)
            if 0 < ahead < die and across <= ahead:
                said = sentence(give(child.tap("again"), [name]), "ask answer wrong")
                assert re.search(rf"That takes {ahead} steps?\. You must take all {die}\.", said)

"""Files as people save them, by function, by command and by upload."""

import json
import zipfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import mototeach as mt
from mototeach.core import catalogues
from mototeach.files.text import decode
from mototeach.files.titles import typed_name
from mototeach.games.home_made import STANDARD
from mototeach.mille.cards import CARDS
from mototeach.mille.deck_files import NamedDeck, parse_deck, read_deck
from mototeach.moto.track import read_track
from mototeach.ui.workshop.deck import as_csv
from tests import INPUTS, SAMPLES
from tests.games.test_saving import SAMPLE, assert_is_the_sample
from tests.support.files import formatted, hiding, with_rows, workbook
from tests.support.games import read_any, record_of
from tests.test_cli import run

TRACK = "... x2\n.o.\nright\nwgr\n"
SHEET = [[".", ".", ".", "x2"], [".", "o", "."], [], ["right"], ["w", "g", "r"]]
COPIES = {"25": 10, "100": 25, "red_light": 0, "green_light": 14}
DECK = NamedDeck("", dict.fromkeys(CARDS, 0) | COPIES)
TABLE = [["Card", "Count"], [25, 10], [100, 25], ["Red light", 0], ["green_light", "14"]]


def joined(rows, separator):
    return "\r\n".join(separator.join(map(str, row)) for row in rows).encode()


@pytest.mark.parametrize(
    "data",
    [
        *(joined(SHEET, separator) for separator in ",;\t"),
        joined([["Our best track"], [], ["A", "B", "C"], *SHEET], ";"),
        joined([["Tor 1"], ["Pas A", "Pas B", "Pas C"], *SHEET], ","),
        joined([[f'"{mark}"' for mark in ["", *row]] for row in SHEET], ","),
        workbook(SHEET),
        b"No.;C;B;A;Notes\n1;.;.;.;x2\n2;.;o;.;oil, at last\n3;;;;right\n4;r;g;w",
        workbook([["Made in class 2"]], [[], *([None, *row] for row in SHEET)]),
        "… ×2\n.o.\nright\nwgr".encode("cp1250"),
        "```\n... х2\n.о.\nright\nwgr\n```".encode(),
        ("# żółć\n" + TRACK).encode("cp1250"),
        ("Наша траса\n" + TRACK).encode("utf-16-le"),
        TRACK.encode("utf-32"),
        ('# notes,"never closed\n' + TRACK).encode(),
        b"sep=;\r\n" + joined([["A", "B", "C"], *SHEET], ";"),
        formatted([[".", ".", ".", "x2_x000D_"], *SHEET[1:]]),
    ],
    ids=range(17),
)
def test_a_track_from_a_sheet_or_an_old_editor(data):
    assert str(read_track(data)) == str(read_any(data)) == TRACK


@pytest.mark.parametrize(
    ("name", "code_page"),
    [
        *((name, "cp1250") for name in ("Żółta pętla", "ŁÓDŹ", "Tor Michała", "Wyścig 2b")),
        *((name, "cp1250") for name in ("żółć", "Dvořák")),
        *((name, "cp1252") for name in ("Zoë’s track", "Große Runde")),
        *((name, "cp1251") for name in ("Їжачок", "Траса 2-А", "ЗОШ №5", "П’ятий клас F1")),
    ],
)
def test_a_name_in_a_windows_code_page(name, code_page):
    assert read_track(f"name: {name}\r\n... x2".encode(code_page)).name == name


CLASS_LISTS = {
    "cp1250": "Lp.;Imię;Nazwisko\r\n1;Łucja;Wójcik\r\n2;Jaś;Dąbrowski\r\n3;Żaneta;Woźniak",
    "cp1251": "№;Ім’я;Прізвище\r\n1;Єва;Ґудзь\r\n2;Мар’яна;Коваль\r\n3;Ілля;Олійник",
    "cp1252": "No.;First;Last\r\n1;Zoë;O’Brien\r\n2;Seán;Smith\r\n3;Chloé;Jones",
}


@pytest.mark.parametrize("code_page", CLASS_LISTS)
def test_a_class_list_in_each_language_however_it_was_saved(code_page):
    text = CLASS_LISTS[code_page]
    for encoding in code_page, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be":
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    [
        *(joined(TABLE, separator) for separator in (",", ";", "\t", " , ", " x")),
        joined(TABLE[1:], ","),
        joined([row[::-1] for row in TABLE[1:]], ","),
        joined([["Class 2, 2026"], [], *TABLE, [], ["Total", 49], ["", ""]], ";"),
        joined([["No.", *TABLE[0]], *([n, *row] for n, row in enumerate(TABLE[1:]))], ","),
        joined([*TABLE[:3], ["Lights"], *TABLE[3:], ["", 49]], ","),
        "Karta;Ilość\n25 mil;10,0\n100;×25\nZIELONE\u00a0ŚWIATŁO;14".encode("cp1250"),
        "25 миль\t10\r100\tX 25\rЗелене світло\t14".encode("cp1251"),
        "25: 10\n100 x25\nzielone swiatlo 14".encode("utf-16"),
        workbook(TABLE),
        workbook([["Notes", "Crash"]], [["Our deck"], *TABLE], TABLE),
        b"sep=|\n" + joined(TABLE, "|"),
        joined([["Our deck"], ["Name:", "Count:"], *TABLE[1:]], ","),
        hiding([["Not for the children"], *TABLE], rows=[1]),
    ],
    ids=range(18),
)
def test_a_deck_as_people_keep_it(data):
    assert read_deck(data) == read_any(data) == DECK


@given(st.text("aż Ї…\n,1").filter(str.strip), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
@example("a\n" * 120_000 + "Żółw", "utf-8")
@settings(deadline=None)
def test_unicode_is_never_taken_for_a_code_page(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_decks_name_need_not_be_on_its_first_line():
    assert run("deck", INPUTS / "deck-sep-line.csv").stdout.startswith("name: Short Trip\n")
    rows = [["Class 2"], [], ["name: Long, slow trip"], *TABLE]
    for data in joined(rows, ","), workbook(rows):
        assert read_deck(data) == NamedDeck("Long, slow trip", DECK.copies)


BAD = {
    "Line 1 has 2 lanes, and the track has 3": b"..\n...\n.o.",
    "Line 1 says “wwe”": b"wwe\n...",
    "Line 1 says “bonsu”": b"bonsu\n...",
    "Line 1 says “www start here”": b"www start here\n...",
    "Line 2 has 2 lanes, and the track has 3": b"A,B,C\n,.,.\n,o,.",
    "Line 2 has the number 7. To repeat a line, write x7": b"A,B,times\n.,.,7\no,.,1",
    "Line 2 has the number 3": b"A,B\n.,.,3x",
    "Line 3 says “rihgt”": b"A,B,notes\n.,.,\n,,rihgt\n.,.,",
    "Line 6 has 2 lanes": workbook([*SHEET, [".", None, "."]]),
    "Sheet “Page 2”: Line 2 says “lfet”": workbook(SHEET, [["..."], ["lfet"]]),
    "“Page 1” and “Page 2” differ": workbook(SHEET, SHEET[1:]),
    "Line 1 says “gren light”, and there is no such": b"gren light,14\n25,10",
    "Line 3 says “crash 3”": b"25,10\n50,10\ncrash 3",
    "Lines 1 and 3 are for the same card": b"crash,1\n25,2\nRozbite auto,3",
    "Line 2 has a card, and no count": b"25,10\ncrash,",
    "Line 2 has a count, and no card": b"25,10\n,3",
    "Line 1 has the count “2,5”": b"crash;2,5",
    "Line 1 has the count “1.000”": b"crash;1.000\n25;1",
    "Line 1 has the count “51”": b"crash,51",
    "Line 1 has the count “-1”": b"crash,-1\n25,1",
    "Line 2 has more than one number": b"card,ours,theirs\ncrash,1,2",
    "Line 2 has two cards": b"hazard,copies,remedy,n\ncrash,3,car_repair,6",
    "no track, deck, position or saved game": b"Dear parents,\nthe trip is on Monday.",
    "This kind of file cannot be read": b"{\\rtf1\\ansi ... x13}",
    "Line 1 is not readable text": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
    "is not an Excel workbook": workbook(TABLE)[:-30],
    "not an Excel workbook. Save": with_rows("", method=zipfile.ZIP_BZIP2),
    "damaged, or is not an Excel": with_rows("&a;", before='<!DOCTYPE x [<!ENTITY a "b">]>'),
    "unpacks to more than 500 kB": with_rows(" " * 600_000),
    "too big. The limit is 4000 cells": workbook([[1] * 4001]),
    "Line 2 opens a quotation mark": b'25,10\ncrash,"3\n50,10',
    "Line 1 opens a quotation mark": b'crash;3;"rare\n25;10;"short"\n50;10',
    "Hidden rows or columns change": hiding(TABLE, rows=[3]),
    "change this table. Show them": hiding(SHEET, columns="D"),
    "workbook unpacks to more": with_rows('<row r="1"/>' * 500_000),
    "too big. The limit is 100 kB": b"25,1\n" * 30_000,
    "see line 2, column 9": '{“at”: "B1",\n "die": }'.encode(),
}


@pytest.mark.parametrize("message", BAD)
def test_what_is_wrong_or_unclear_gets_its_line_and_cause(message):
    with pytest.raises(mt.MotoTeachError, match=message):
        read_any(BAD[message])


def test_far_cells_of_a_workbook_cost_nothing():
    cells = f'<c r="XFC{2**20}"><v>25</v></c><c r="XFD{2**20}"><v>3</v></c>'
    assert read_deck(with_rows(f'<row r="{2**20}">{cells}</row>')).copies["25"] == 3


def test_the_version_1_samples_open_whole():
    track, deck = (
        read_any((SAMPLES / name).read_bytes()) for name in ("track-v1.track", "deck-v1.csv")
    )
    assert (track.name, list(map(len, track.lanes))) == ("Żółta pętla", [19, 17, 15])
    assert deck == NamedDeck("Наша; колода", STANDARD.copies | {"300": 7, "crash": 0})


def test_the_command_and_the_function_read_the_same_deck(tmp_path):
    (path := tmp_path / "deck.xlsx").write_bytes(workbook(TABLE))
    assert record_of(mt.MilleBornes(deck=path)).setup["deck"] == DECK.copies
    printed = run("deck", path).stdout
    assert printed.startswith("card,count\n25,10\n50,0\n")
    assert parse_deck(printed) == DECK
    path.write_text("25,20\ngreen_light,1")
    assert "needs a green light for each side" in run("deck", path).stderr


@given(st.text(st.sampled_from(' ",;#=\t\n:\u0301żЇa') | st.characters(), max_size=20))
@settings(max_examples=25)
def test_any_typed_name_comes_back_from_every_file(typed):
    name = typed_name(typed)
    track, deck = mt.Track(name, mt.Track.parse(TRACK).pieces), NamedDeck(name, DECK.copies)
    assert read_any(str(track).encode()).name == name
    assert read_any(str(deck).encode()) == deck
    for language in catalogues.languages():
        with catalogues.speaking(language):
            assert read_any(as_csv(deck).encode()) == deck


@pytest.mark.parametrize("typed", ["Ready,  steady,", ";-) loop;", ', "a"  #1 ,'])
def test_a_name_keeps_its_doubled_spaces_and_the_commas_at_its_ends(typed):
    name = typed_name(f" {typed} ")
    track, deck = mt.Track(name, mt.Track.parse(TRACK).pieces), NamedDeck(name, DECK.copies)
    files = str(track), str(deck), as_csv(deck)
    assert [read_any(text.encode()).name for text in files] == [typed] * 3


def test_a_position_from_a_word_processor(tmp_path):
    position = {"track": "... x12\n.o.", "at": "B2", "die": 2, "others": ["A2"]}
    typed = '// Ours\r{“Track”:\u00a0“… X 12\r.O.”,\t„AT”: "b2 ", " Die": 2, "others": ["a2",],}'
    (path := tmp_path / "p.json").write_text(typed, encoding="cp1250", newline="")
    assert mt.analyse(path) == mt.analyse(position) == json.loads(run("analyse", path).stdout)
    assert mt.analyse({key.upper(): value for key, value in position.items()}) == mt.analyse(path)


def test_a_saved_game_in_capitals_with_odd_spaces():
    edited = SAMPLE.upper().replace("\\N", "\\n").replace('": ', '":\u00a0').replace('",', ' ",')
    assert_is_the_sample(read_any(edited.replace('"B', '"b').encode()))


@pytest.mark.parametrize("others", [[], ["A2"], ["A2", "C4"], ["A2", "C4", "C5", "A9"]])
def test_an_opened_position_is_a_race_with_the_same_figures(others):
    position = {"track": "... x12", "at": "B2", "die": 2, "tokens": 1, "others": others}
    position["next_rider"] = others[0] if others else None
    moves = read_any(json.dumps(position).encode()).moves
    assert {cell: (move.stops, move.next.blocked) for cell, move in moves.items()} == {
        cell: (move.get("stops"), move["next"]["blocked"])
        for cell, move in mt.analyse(position)["moves"].items()
    }


def test_an_opened_card_position_deals_the_rest():
    sides = [["green_light", "flat_tyre"], [], ["green_light"]]
    game = read_any(json.dumps({"hand": ["25", "Policja"], "sides": sides}).encode())
    assert (game.hand(0), game.sides, game.pile_size) == (["25", "police"], sides, 109 - 17)


WORDS = [*'\n\n\r,;\t" .x#{}[]:0\x00żЇ…', "25", "crash", "count", "name:", "...", "left", "A,B\n"]
TEXTS = st.lists(st.sampled_from(WORDS)).map("".join)
GOOD = [TRACK.encode(), joined(TABLE, ";"), workbook(TABLE), b'{"track":"..","at":"A1","die":1}']
GOOD.append(b'{"hand":["25"],"sides":[[],[]],"deck":{"25":9,"green_light":4}}')


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(GOOD))
    at = draw(st.integers(0, len(data)))
    return data[:at] + draw(st.binary(max_size=4)) + data[at + draw(st.integers(0, 4)) :]


@given(
    st.binary()
    | st.builds(
        str.encode, TEXTS, st.sampled_from(["utf-8", "utf-16", "cp1251"]), st.just("ignore")
    )
    | damaged()
    | st.lists(st.sampled_from(["<row>", "</row>", "<c t='s'>", "<c>", "</c>", "<v>25</v>"]))
    .map("".join)
    .map(with_rows)
)
@settings(max_examples=150)
def test_any_bytes_give_something_that_reads_back_or_our_own_error(data):
    try:
        found = read_any(data)
    except mt.MotoTeachError as error:
        assert catalogues.explain(error).encode()
    else:
        if isinstance(found, mt.Track | NamedDeck):
            assert read_any(str(found).encode()) == found

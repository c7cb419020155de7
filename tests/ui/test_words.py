import ast
import random
import re
from functools import cache

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from mototeach.core import catalogues
from mototeach.ui.play.games import start
from mototeach.ui.stage.markup import _templates
from scripts import catalogue as script
from scripts.catalogue import PACKAGE, TEMPLATE
from tests.support.matches import stepped
from tests.support.races import behind_orange, played_out
from tests.support.visitor import Visitor, open_link

collect = cache(script.collect)

COMMAND = "python scripts/start.py lessons"


def test_the_catalogue_is_up_to_date():
    with TEMPLATE.open("rb") as source:
        listed = {message.id for message in read_po(source) if message.id}
    assert listed == {m.id for m in collect() if m.id}, "Run: python scripts/catalogue.py"


def texts_from(places):
    for message in collect():
        if any(re.search(places, file) for file, _ in message.locations):
            yield from message.id if message.pluralizable else [message.id]


def too_long(texts):
    return [text for text in texts if len(text.split()) > 12]


def test_no_instruction_is_over_12_words():
    prompts = "race/(prompts|pointing|follow_up|story)|cards/(view|sentences)"
    puzzles = "learn/puzzles/kinds|ui/puzzles/|ui/puzzle_views/one_step"
    assert too_long(texts_from(f"chapters/|ui/tutorial/|{puzzles}|ui/({prompts})")) == []


def test_no_sentence_of_a_rule_book_is_over_12_words():
    pages = texts_from("(race|cards)/rule_book")
    assert too_long(one for page in pages for one in re.split(r"[.?!] ", page)) == []


def test_a_childs_screens_use_one_word_for_one_thing():
    others = r"\b(hollow|filled|dark|diagonal|lands? on|open way|way is open|likelier)\b"
    texts = texts_from(
        "tutorial/|learn/puzzles/|ui/(race|cards|puzzles|puzzle_views|lab|coach|home)/"
    )
    assert [text for text in texts if re.search(others, text, re.IGNORECASE)] == []


def test_no_text_escapes_the_catalogue_inside_an_f_string():
    listed = {m.id[0] if m.pluralizable else m.id for m in collect()}
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext"):
                text = node.args[0]
                assert not isinstance(text, ast.Constant) or text.value in listed, path


@pytest.mark.parametrize("language", [code for code in catalogues.languages() if code != "en"])
def test_every_text_is_translated_with_its_own_blanks(language):
    def blanks(text):
        return set(re.findall(r"\{\w*\}", text)), text.count("**") % 2

    with (catalogues.CATALOGUES / f"{language}.po").open("rb") as source:
        catalogue = read_po(source)
    for wanted in collect():
        if not wanted.id:
            continue
        found = catalogue.get(wanted.id)
        assert found is not None and not found.fuzzy, wanted.id
        english = wanted.id[1] if wanted.pluralizable else wanted.id
        forms = found.string if wanted.pluralizable else [found.string]
        assert len(forms) == (catalogue.num_plurals if wanted.pluralizable else 1), english
        assert all(form and blanks(form) == blanks(english) for form in forms), english


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("pl", ["1 żeton", "2 żetony", "5 żetonów", "12 żetonów", "21 żetonów", "22 żetony"]),
        ("uk", ["1 жетон", "2 жетони", "5 жетонів", "12 жетонів", "21 жетон", "22 жетони"]),
    ],
)
def test_plurals_follow_the_language(language, expected):
    with catalogues.speaking(language):
        counts = (1, 2, 5, 12, 21, 22)
        assert [catalogues.ngettext("{n} token", "{n} tokens", n) for n in counts] == expected


@pytest.mark.parametrize(
    ("link", "browser", "expected"),
    [
        ({}, "de-AT,uk-UA;q=0.9,en;q=0.8", "uk"),
        ({}, "de", "en"),
        ({"lang": "PL"}, "uk", "pl"),
        ({"lang": "xx"}, "pl-PL", "pl"),
    ],
)
def test_the_language_follows_the_link_and_else_the_browser(link, browser, expected, tmp_path):
    assert Visitor(open_link(link, tmp_path, languages=browser)).scene["lang"] == expected


def test_a_language_chosen_in_mid_turn_keeps_the_turn_and_survives_a_reload(tmp_path):
    child = Visitor(open_link({}, tmp_path, languages="pl"))
    child.page.go_to(start(child.page, behind_orange()._play))
    assert "Jedź na M" in child.tap("cell", "C10").text
    assert "Ride to M" in child.tap("set", "lang=en").text
    assert "lang=en" in child.scene["address"]


def forget_catalogues():
    catalogues._catalogue.cache_clear()
    catalogues.languages.cache_clear()
    for template in _templates.cache.values():
        template._module = None  # With its remembered macros.


@pytest.fixture
def x_language(tmp_path, monkeypatch):
    """A catalogue with three plural forms, in which every letter has become an x."""
    catalogue = Catalog(locale="pl", fuzzy=False)

    def crossed(text):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda match: match[1] or "x", text)

    for message in collect():
        if message.pluralizable:
            catalogue.add(message.id, [crossed(message.id[1]) + "x" * form for form in range(3)])
        elif message.id:
            catalogue.add(message.id, crossed(message.id))
    with (tmp_path / "pl.po").open("wb") as target:
        write_po(target, catalogue)
    monkeypatch.setattr(catalogues, "CATALOGUES", tmp_path)
    forget_catalogues()
    yield "pl"
    forget_catalogues()


def test_every_word_on_a_screen_comes_from_the_catalogue(x_language, tmp_path):
    visitors = [
        Visitor(open_link({"lang": x_language, "level": level, **link}, tmp_path))
        for level in "13"
        for link in (
            {},
            {"activity": "race", "track": "warm-up", "seed": "1"},
            {"game": "none"},
            {"activity": "tutorial"},
            {"activity": "puzzles"},
            {"activity": "lab"},
            {"activity": "lesson", "number": level},
            {"activity": "cards", "players": "human,human,random"},
        )
    ]
    visitors.append(Visitor.at(played_out(players=["random"] * 2, seed=1), lang=x_language))
    cards = stepped(9000, players=["random"] * 4, teams=True, rounds=5, seed=1)
    visitors.append(Visitor.at(cards, lang=x_language))
    seen = set()
    for seed, visitor in enumerate(visitors):
        for markup in visitor.wander(random.Random(seed), 30):
            text = " ".join(markup.texts + markup.labels).replace(COMMAND, "")
            seen |= set(re.findall(r"[A-Za-z]{2,}", text))
    # "… ago" comes from Babel's own Polish.
    polish = {"minut", "minuty", "temu"}
    assert {word for word in seen if set(word) != {"x"}} - polish == {
        "MotoTeach",
        "English",
        "Polski",
    }

import random
import re

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from mototeach.ui import words
from mototeach.ui.app import open_link
from scripts.catalogue import TEMPLATE, collect
from tests.matches import stepped
from tests.races import played_out
from tests.ui.visitor import Visitor


def test_the_catalogue_is_up_to_date():
    with TEMPLATE.open("rb") as source:
        listed = {message.id for message in read_po(source) if message.id}
    assert listed == {m.id for m in collect() if m.id}, "Run: python scripts/catalogue.py"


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
    monkeypatch.setattr(words, "CATALOGUES", tmp_path)
    yield "pl"
    words._catalogue.cache_clear()


def test_plurals_follow_the_language(x_language):
    with words.speaking(x_language):
        lengths = [len(words.ngettext("{n} token", "{n} tokens", n)) for n in (1, 2, 5)]
    assert lengths == [8, 9, 10]


def test_every_word_on_a_screen_comes_from_the_catalogue(x_language, tmp_path):
    visitors = [
        Visitor(open_link({"lang": x_language, "level": level, **link}, tmp_path))
        for level in "13"
        for link in (
            {},
            {"activity": "race", "track": "warm-up", "seed": "1"},
            {"game": "none"},
            {"activity": "cards", "players": "human,human,random"},
        )
    ]
    visitors.append(Visitor.at(played_out(players=["random"] * 2, seed=1), lang=x_language))
    cards = stepped(9000, players=["random"] * 4, teams=True, rounds=5, seed=1)
    visitors.append(Visitor.at(cards, lang=x_language))
    seen = set()
    for seed, visitor in enumerate(visitors):
        for markup in visitor.wander(random.Random(seed), 150):
            seen |= set(re.findall(r"[A-Za-z]{2,}", " ".join(markup.texts + markup.labels)))
    # "… ago" comes from Babel's own Polish.
    polish = {"minut", "minuty", "temu"}
    assert {word for word in seen if set(word) != {"x"}} - polish == {"MotoTeach"}

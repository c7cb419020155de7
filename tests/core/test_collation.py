"""The expected orders are those of ICU, through Node's Intl.Collator with `numeric`."""

import random

import pytest

from mototeach.core.catalogues import speaking
from mototeach.core.collation import name_order


@pytest.mark.parametrize(
    ("code", "names"),
    [
        (
            "pl",
            "2b, 10a, biedronki, Lwy, Łosie, Osy, Ósemki, Sowy, Świnki, Wilki, Zuchy, Żaby, Їжаки",
        ),
        ("en", "Class 2, class 3, Class 10, Éclairs, Emus, Łosie, Lwy, Świnki, Szpaki, Zebras"),
        ("uk", "Гуси, Ґави, Ему, Єноти, Зайці, Індики, Їжаки, Йорки, коти, Яструби, Owls"),
    ],
)
def test_names_come_in_the_languages_own_order(code, names):
    expected = names.split(", ")
    with speaking(code):
        assert sorted(random.Random(1).sample(expected, len(expected)), key=name_order) == expected


def test_any_letter_has_a_place():
    letters = [chr(code) for code in range(0x3000)]
    assert len({str(name_order(letter)) for letter in letters}) > 10_000

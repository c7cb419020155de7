import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

import mototeach as mt
from mototeach.classroom.rosters import read_roster

NAMES = ["Zażółć Gęślą", "Pupil Two", "Andi Name"]


def workbook(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


TABLE = [["Class 3b"], [], ["Lp.", "Imię", "Nazwisko", "E-mail"]]
TABLE += [[n, *name.split(), "a@b.example"] for n, name in enumerate(NAMES, start=1)]


@pytest.mark.parametrize(
    "data",
    [
        "\n".join(NAMES).encode(),
        ("\r\n\r\n".join(f" {name}\u00a0" for name in NAMES) + "\r\n").encode("utf-16"),
        ", ".join(NAMES).encode("utf-8-sig"),
        "\n".join(f"{n}. {name}" for n, name in enumerate(NAMES, start=1)).encode(),
        "\n".join(f"{n}\t{name}\t3b" for n, name in enumerate(NAMES)).encode(),
        "\n".join(["sep=;", "Pupil's name;Notes", *(f"{name};glasses" for name in NAMES)]).encode(),
        "\r\n".join(";".join(map(str, row)) for row in TABLE).encode("cp1250"),
        workbook(TABLE),
    ],
    ids=range(8),
)
def test_a_list_of_names_is_read_as_people_save_it(data):
    assert read_roster(data) == NAMES


def test_a_number_may_tell_two_pupils_apart():
    typed = "Klasa 3\n1. Anna 1\n2. Anna K2\n3. Anna (3)\n4. Ola,Polna 12\n2026-09-01"
    assert read_roster(typed.encode()) == ["Anna 1", "Anna K2", "Anna (3)", "Ola"]


@given(st.binary(max_size=60) | st.text('name,;"\n\r 1.ąю', max_size=40).map(str.encode))
def test_the_only_errors_from_a_list_are_ours(data):
    try:
        assert all(name.isprintable() and name.strip() for name in read_roster(data))
    except mt.MotoTeachError as error:
        assert str(error).endswith(".")


def test_names_are_shown_before_they_are_added_and_never_twice(day):
    for typed in ("One\nTwo\nOops", "Two\nThree\nOops"):
        day.teacher.tap("view", "names").tap("typed", typed).tap("read_names")
        day.teacher.tap("drop_name", "2").tap("add_names")
    assert [pupil.name for pupil in day.room.pupils.values()] == ["One", "Two", "Three"]
    assert "at most 60" in day.view("names").tap("typed", "A\n" * 61).tap("read_names").text

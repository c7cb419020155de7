"""The reader takes a teacher's words and her key as she typed them."""

import json
import re
import tomllib

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

import mototeach as mt
from mototeach.files.titles import typed_name
from mototeach.files.toml_text import parse_toml
from mototeach.games.uploads import read_any
from mototeach.learn.lessons.courses import lesson_for
from mototeach.learn.lessons.reading import read_own, text_in
from mototeach.learn.tutorial.book import OWN_FOLDER, book_in
from mototeach.store.database import Database
from mototeach.store.drafts import share
from tests import INPUTS
from tests.learn.test_sets import IN_A_GAME, ROAD, text_of
from tests.support.texts import TEXTS

HEAD = 'version = 2\ntitle = "Monday"\n\n[[step]]\n'


def step_of(lines):
    return read_own(HEAD + lines).steps[0]


@pytest.mark.parametrize(
    ("name", "options", "right"),
    [
        ("options-differ-in-case", ("turkey", "Turkey"), 1),
        ("option-called-none", ("One", "Two", "None"), None),
        ("options-not-translated", ("Cat", "Dog", "Horse"), 1),
        ("options-like-dates", ("1-2", "3-4", "5-6"), 0),
        ("number-options", ("0.25", "0.5", "0.75"), 1),
        ("curly-quotes", ("No block", "A block"), 0),
        ("right-to-left", ("הראשון!", "השני."), 1),
        ("stars-in-text", ("17", "12"), 0),
    ],
)
def test_a_file_gives_her_options_and_her_key(name, options, right):
    (step,) = read_own(text_in((INPUTS / f"{name}.toml").read_bytes())).steps
    assert (step.options, step.right_option) == (options, right)


@pytest.mark.parametrize(
    ("lines", "options", "right"),
    [
        ('options = ["3, 2", "3 2"]\nright = "3 2"', ("3, 2", "3 2"), 1),
        ('options = ["Egypt", "Turkey"]\nright = " turkey"', ("Egypt", "Turkey"), 1),
        ("options = [0.5, 0.50]\nright = 0.50", ("0.5", "0.50"), 1),
        ("options = [0.25, 0.50]\nright = 0.5", ("0.25", "0.50"), 1),
        ("options = [-3, +3, 1_000]\nright = 3", ("-3", "+3", "1_000"), 1),
        ("options = [1/2, 007, 2027-01-02]\nright = 007", ("1/2", "007", "2027-01-02"), 1),
        ("OPTIONS = [True, false]\nRight = false", ("True", "false"), 1),
        ('options = [„a “b” c”, «d, e», "f”]\nright = “d, e”', ("a “b” c", "d, e", "f"), 1),
        ('options = ["a”, "b”]', ("a", "b"), None),
        ('options = [“a”,"b”,“c"]', ("a", "b", "c"), None),
        ("options = [“a\u00a0b”, '“c”']", ("a\u00a0b", "“c”"), None),
    ],
)
def test_options_as_people_type_them(lines, options, right):
    step = step_of('say = "Which?"\n' + lines)
    assert (step.options, step.right_option) == (options, right)


@pytest.mark.parametrize(
    ("typed", "say"),
    [
        ("“Is it “must”, “might” or “can’t”?”  # a “note”", "Is it “must”, “might” or “can’t”?"),
        ('“Is "Lane" #1 or “Lane” #2 safe?”', 'Is "Lane" #1 or “Lane” #2 safe?'),
        ('\u00a0"a\u00a0“b”"', "a\u00a0“b”"),
        ("“““Two\nlines”””", "Two\nlines"),
    ],
)
def test_quotes_inside_a_sentence_stay(typed, say):
    assert step_of(f"say = {typed}").say == say


def test_capitals_and_quoted_numbers_make_no_difference():
    clean = text_of({"ask": "safer", "skill": "reasoning", **ROAD})
    typed = clean.replace('"safer"', '"SAFER "').replace("reasoning", "Reasoning")
    typed = typed.replace("version = 2", 'Version = "2"').replace("[[step]]", "[[Step]]")
    assert read_own(f"```toml\n{typed}```\n").steps == read_own(clean).steps
    with pytest.raises(mt.MotoTeachError, match="newer MotoTeach"):
        read_own(clean.replace("version = 2", 'version = "3"'))


@given(st.lists(TEXTS, min_size=1, max_size=3), st.sampled_from(["basic", "literal", "long"]))
@settings(max_examples=60)
def test_mending_never_changes_a_text_in_sound_toml(texts, style):
    def quoted(text):
        if style == "literal" and "'" not in text and text.isprintable():
            return f"'{text}'"
        basic = json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
        return f'""{basic}""'.replace("\\t", "\t") if style == "long" else basic

    source = f"say = {quoted(texts[0])} # “a”\noptions = [{', '.join(map(quoted, texts))}]\n"
    source = source.replace("\\\t", "\\\\t")
    assert parse_toml(source, ("say", "options")) == tomllib.loads(source)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"options": ["a", "b c", "b  c "]}, "Options 2 and 3 look the same"),
        ({"options": ["ż", "z\u0307"]}, "Options 1 and 2 look the same"),
        ({"options": ["a\u200b", "a"]}, "Options 1 and 2 look the same"),
        ({"options": ["A", "\N{CYRILLIC CAPITAL LETTER A}"]}, "Options 1 and 2 look the same"),
        ({"options": ["a", " "]}, "Option 2 is empty"),
        ({"options": ["turkey", "Turkey"], "right": "TURKEY"}, "could be “turkey” or “Turkey”"),
        ({"options": [2, "3.0", 3], "ask": "moves", **ROAD}, "could be “3” or “3.0”"),
        ({"say": "What is \frac{1}{2}?"}, "write a backslash twice"),
    ],
)
def test_what_a_new_file_is_refused_for_still_opens_once_stored(step, cause, tmp_path):
    text = text_of({"say": "Which?"} | step)
    with pytest.raises(mt.MotoTeachError, match=re.escape(cause)):
        read_own(text)
    database, options = Database(tmp_path), tuple(map(str, step.get("options", ())))
    (stored,) = lesson_for(database, {"set": share(database, "set", text)}).steps
    assert getattr(stored, "options", ()) == options
    (tmp_path / OWN_FOLDER).mkdir()
    (tmp_path / OWN_FOLDER / "ours.toml").write_text(text, encoding="utf-8")
    assert getattr(book_in(tmp_path).chapters[-1].steps[0], "options", ()) == options


def test_a_chapter_of_version_1_keeps_its_exact_key():
    step = {"say": "Which?", "options": ["a", "A", "a "], "right": "a ", **IN_A_GAME}
    assert read_own(text_of(step, version=1)).steps[0].right_option == 2


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            text_of({"puzzle": {"kind": "jam", "track": "... x4", "riders": []}}),
            "“riders” is empty. Put at least one entry in it.",
        ),
        (
            text_of({"say": "Hi"}, title="a" * 41),
            f"“title” is too long: “{'a' * 40}…”. The limit is 40 letters. Take out 1.",
        ),
        (text_of({"say": "?", "options": ["a", "b" * 245]}), "240 letters. Take out 5."),
        (text_of({"say": "?", "options": list("abcdefg")}), "The limit is 6, so take some out."),
        (HEAD + 'say = "What is “safe”?"\noptions = [“a”, “b]', "Line 6 cannot be read"),
    ],
    ids=["riders", "title", "option", "options", "quote"],
)
def test_a_refusal_says_what_to_do(text, said):
    with pytest.raises(mt.MotoTeachError, match=re.escape(said)):
        read_own(text)


def test_a_tracks_name_keeps_its_hash_and_is_never_cut():
    track = mt.Track(typed_name('Lane #1, "fast"'), mt.load_track("warm-up").pieces)
    commented = str(track).replace("\n", "  # a comment\n")
    assert read_any(commented.encode()).name == 'Lane #1, "fast"'
    assert mt.Track.parse("name: Oily Corner # a comment\n... x3").name == "Oily Corner"
    with pytest.raises(mt.MotoTeachError, match="The limit is 60 letters"):
        typed_name("a" * 61)


def test_a_notebook_saves_her_words_and_her_key(tmp_path):
    step = {"say": "2**3 # “a”\\n", "options": ["None", "none", 0.5], "right": "none"}
    mt.questions([step], title="Lane #1").save(path := tmp_path / "ours.toml")
    assert tomlkit.parse(path.read_text("utf-8")) == {
        "version": 2,
        "title": "Lane #1",
        "step": [step],
    }
    assert read_own(path.read_text("utf-8")).steps[0].right_option == 1

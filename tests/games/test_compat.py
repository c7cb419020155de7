"""Our uses of Param's private interface, each beside what Param does without it."""

import param
import pytest

from mototeach.games.compat import Unvalidated, keeping_links, watch_first


class AnyInteger(Unvalidated, param.Integer):
    pass


class Dice(param.Parameterized):
    plain = param.Integer(1, bounds=(1, 6), allow_refs=True)
    lenient = AnyInteger(1, bounds=(1, 6), allow_refs=True)


@pytest.mark.parametrize("value", [7, "six", None])
def test_an_unvalidated_parameter_takes_what_param_refuses(value):
    with pytest.raises(ValueError):
        Dice(plain=value)
    dice = Dice()
    dice.lenient = value
    assert dice.lenient == Dice(lenient=value).lenient == value
    assert dice.param.lenient.bounds == (1, 6)


def test_the_first_watcher_runs_before_watchers_and_links_that_were_there_already():
    dice, calls = Dice(), []
    follower = Dice(plain=dice.param.plain)
    dice.param.watch(lambda event: calls.append(("public", follower.plain)), "plain")
    watch_first(dice, ["plain"], lambda event: calls.append(("first", follower.plain)))
    dice.plain = 4
    assert calls == [("first", 1), ("public", 4)]


def test_a_link_outlasts_an_assignment_only_while_links_are_kept():
    source = Dice()
    kept, cut = Dice(plain=source.param.plain), Dice(plain=source.param.plain)
    with keeping_links(kept, ["plain"]):
        kept.plain = 2
    cut.plain = 2
    assert kept.plain == 2
    source.plain = 5
    assert (kept.plain, cut.plain) == (5, 2)

"""The one instruction and the one big button of each moment in a race."""

from mototeach.moto.events import Purpose
from mototeach.moto.history import History
from mototeach.moto.refusals import first_blocker
from mototeach.moto.situation import Move
from mototeach.seats import HUMAN
from mototeach.ui.prompt import Button
from mototeach.ui.race.names import rider_name
from mototeach.ui.race.overlay import Overlay
from mototeach.ui.wording import team_name
from mototeach.ui.words import _, ngettext


def headline(history: History) -> tuple[str, str]:
    race = history.race
    rider, team = rider_name(race.rider), team_name(race.rider.team)
    mine = history.player == HUMAN
    if race.situation:
        stuck = race.situation.may_stay and not (race.strict and mine)
        if mine:
            title = _("You rolled {die}!", die=race.die)
            asks = _("{rider}, where will you go?", rider=rider)
        else:
            title, asks = (
                _("{rider} rolled {die}", rider=rider, die=race.die),
                _("Where will it go?"),
            )
        if stuck:
            blocker = rider_name(race.rider_on(first_blocker(race.situation).at))
            asks = _("{other} blocks {rider}.", other=blocker, rider=rider)
        return title, asks
    if race.purpose is Purpose.ORDER:
        return _("Who starts?"), _("{team} rolls. The highest goes first.", team=team)
    if race.purpose is Purpose.OPENING:
        if race.opening.first_die:
            return _("Off we go!"), _("{team} rolls the second die.", team=team)
        return _("Off we go!"), _("{team} rolls two dice.", team=team)
    if race.purpose is Purpose.GREEN:
        return _("A green circle!"), _("{rider} rolls for tokens.", rider=rider)
    if mine:
        return _("Your turn!"), _("{rider}, roll the die.", rider=rider)
    return rider, _("The computer rolls.")


def question(overlay: Overlay) -> str:
    chooser = overlay.chooser
    if overlay.race.strict:
        return _("Count your steps, then tap a cell. A blocked way costs the turn!")
    if chooser.chosen is None:
        return _("Tap a letter to see the way there.")
    if not overlay.is_on:
        return _("Ready? Tap the big button.")
    if chooser.question == "rival":
        if overlay.wants_guess:
            return _("Which rolls will you block? Tap your guess.")
        return _("{rival} rolls next. Which rolls will you block?", rival=rival_name(overlay))
    if chooser.chosen.finishes:
        return _("The flag is in reach!")
    if overlay.wants_guess:
        return _("If you rolled again right now, which rolls are safe? Tap them.")
    return _("If you rolled again right now, which rolls are safe?")


def rival_name(overlay: Overlay) -> str:
    cell = overlay.chooser.situation.next_rider
    return rider_name(overlay.race.rider_on(cell)) if cell else ""


def move_button(overlay: Overlay) -> Button:
    move = overlay.chooser.chosen
    if move is None:
        return Button(_("Tap a cell") if overlay.race.strict else _("Tap a letter"))
    if overlay.wants_guess:
        return Button(_("Check my guess"), "check")
    if not move.path:
        return Button(_("Stay here"), "ride")
    if move.finishes:
        text = _("Ride to the flag")
    elif overlay.race.strict:
        text = _("Ride there")
    else:
        text = _("Ride to {letter}", letter=overlay.chooser.letters[move])
    if move.tokens:
        text = ngettext("{ride} for {n} token", "{ride} for {n} tokens", move.tokens, ride=text)
    return Button(text, "ride")


def roll_button(*, real_die: bool, face: int | None) -> Button:
    if not real_die:
        return Button(_("Roll the die"), "roll")
    if face is None:
        return Button(_("Tap what your die shows"))
    return Button(_("My die shows {face}", face=face), "roll")


def what_changed(history: History, now: Move) -> str:
    """Compares the safe rolls with those that the rider saw when it last chose."""
    then = _last_choice(history)
    if then is None or then.next is None or now.next is None:
        return ""
    if then.next.safe == now.next.safe:
        return ""
    return _("The board has changed. When you chose, it was **{safe} out of 6**.", safe=then.safe)


def _last_choice(history: History) -> Move | None:
    rider = history.race.rider
    for moment in history.backwards():
        race = moment.race
        if race.turn == rider.index and race.situation and rider.cell:
            return race.situation.moves.get(rider.cell, race.situation.stay)
    return None

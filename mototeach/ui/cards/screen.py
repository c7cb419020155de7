"""Turns taps on the card screen into actions, and checks each against the seat that is shown."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from mototeach.core.errors import IllegalMove
from mototeach.games.cards import CardPlay, Looks
from mototeach.mille.cards import CARDS
from mototeach.mille.history import History
from mototeach.mille.players import plan
from mototeach.mille.sight import sight
from mototeach.mille.view import Choice, SeatView
from mototeach.ui.cards import figure, sentences
from mototeach.ui.cards.coach import CardCoach, reason
from mototeach.ui.cards.curtain import Curtain
from mototeach.ui.cards.rule_book import RULES
from mototeach.ui.cards.snapshot import CardsSnapshot
from mototeach.ui.cards.view import CardsView, Thinking
from mototeach.ui.play.screen import RESULT_MS, GameScreen
from mototeach.ui.stage import Link, Page, Policy, Scene, Screen, number_in, plays, thinks

_COMPUTER_THINKS_MS = 2000
_CURTAIN_STAYS_MS = 1500


class CardsScreen(GameScreen[CardPlay, CardsView]):
    DIALOGS = ("rules", "menu", "guide", "log", "scores", "seen", "unseen", "follow", "winning")
    TEMPLATE = "cards/screen.html"
    RULE_PAGES = len(RULES)
    FILE_NAME = "cards.mototeach.json"
    PARTS: ClassVar = {name: f"cards/lone_{name}.html" for name in ("board", "hand", "odds")}

    def __init__(
        self, page: Page, play: CardPlay, game_id: str = "", policy: Policy = Policy()
    ) -> None:
        super().__init__(page, play, game_id, policy)
        looks = Looks() if policy.seat is None else play.looks
        self._curtain = Curtain(play.history, looks, policy.seat)
        self._thinking = Thinking()
        self._thinking_about: tuple[History, int | None] | None = None

    @property
    def moment(self) -> str:
        self._curtain.follow(self.play.history)
        return f"{self._public_moment}.{len(self._curtain.who_looked)}"

    @property
    def address(self) -> dict[str, str]:
        """Adds to the link who has looked at the last hazard, which the log does not hold."""
        address, seats = super().address, self._curtain.who_looked
        looked = f"{self._public_moment}-{'.'.join(map(str, seats))}"
        return address | {"looked": looked} if address and seats else address

    @property
    def has_ended(self) -> bool:
        return self.play.table.phase in ("next_round", "over")

    def resume(self, link: Link) -> Screen:
        seen, _dash, seats = link.get("looked", "").partition("-")
        if seen == self._public_moment:
            self._curtain.recall(seats.split("."))
        return super().resume(link)

    def coach(self, place: str = "") -> CardCoach:
        table = self.play.table
        return CardCoach(self, place, len(table.results) if table.rounds > 1 else 0)

    @property
    def view(self) -> CardsView:
        history, curtain = self.play.history, self._curtain
        curtain.follow(history)
        if self._thinking_about != (history, curtain.shown):
            self._thinking_about, self._thinking = (history, curtain.shown), Thinking()
        seen = sight(history, curtain.shown)
        is_anothers = curtain.shown is not None and curtain.due not in (None, curtain.shown)
        if is_anothers:
            seen = replace(seen, may_play=False, may_answer=False)
        must_look = curtain.due is not None and not is_anothers
        # A computer that is about to answer must look like any other that is about to play.
        table = history.table
        active = curtain.due
        if active is None:
            active = (table.turn + bool(table.asked)) % table.seats
        return CardsView(
            seen,
            self._thinking,
            self.settings,
            active=None if seen.round_is_over else active,
            curtain_is_down=curtain.is_down,
            only_looks=must_look and not (seen.may_play or seen.may_answer),
            is_anothers=is_anothers,
            dialog=self.dialog,
            is_practice=self.practice is not None,
            forecast=self.forecast,
            label=self.labels,
        )

    @property
    def waits_for(self) -> int | None:
        self._curtain.follow(self.play.history)
        return self._curtain.due

    def stand_in(self) -> None:
        if self.waits_for == self.play.table.seat:
            super().stand_in()
        else:
            self._has_looked()

    def snapshot(self) -> CardsSnapshot:
        return CardsSnapshot(sides=self.play.table.sides)

    def draw(self, view: CardsView, html: Callable[[CardsView], str]) -> Scene:
        is_wanted = self.dialog == "winning" and view.may_forecast
        self.forecast.follow(view.player if is_wanted else None)
        scene = Scene(html(view), charts=view.charts())
        if self._computer_acts(view) or view.is_anothers:
            scene.step_after = round(_COMPUTER_THINKS_MS * view.settings.slowness)
        if view.sight.round_is_over:
            scene.settle = RESULT_MS
        elif view.curtain_is_down:
            scene.settle = _CURTAIN_STAYS_MS
        return scene

    @property
    def choices(self) -> list[Choice]:
        return player.moves if (player := self.view.player) else []

    @property
    def selected(self) -> tuple[Choice | None, None]:
        return self.view.thinking.choice, None

    def select(self, move: Choice | None, face: int | None) -> None:
        if face:
            raise IllegalMove("Only a selected move that does not finish has a next roll.")
        view = self.view
        view.thinking.place = view.hand.index(move.card) if move else None
        view.thinking.choice, view.thinking.says = move, ""

    @property
    def news(self) -> list[str]:
        table = self.play.table
        last = next((each.events for each in self.play.history.backwards() if each.events), ())
        return [sentences.narrate(table.in_the_open, event) for event in last]

    # Actions

    @plays
    def on_confirm(self) -> None:
        view = self.view
        if view.player and view.thinking.choice and not view.guesses:
            self.play.make(view.thinking.choice)

    @plays
    def on_answer(self) -> None:
        if self.view.sight.may_answer:
            self.play.do("answer", plays=True)

    @plays
    def on_keep(self) -> None:
        view = self.view
        if view.sight.may_answer:
            self.play.do("answer", plays=False)
        if view.sight.own and view.sight.own.seat == self._curtain.due:
            self._has_looked()

    @plays
    def on_step(self) -> None:
        if self._computer_acts(self.view):
            self.play.step()

    @plays
    def on_deal(self) -> None:
        self.play.do("next_round")

    @thinks
    def on_hint(self) -> None:
        view = self.view
        if player := view.player:
            self.play.do("hint")
            (choice, says), thinking = self._hint(player), view.thinking
            thinking.place, thinking.choice = view.hand.index(choice.card), choice
            thinking.says, thinking.revealed = says, True

    # Thinking

    @thinks
    def on_lift(self) -> None:
        if self.view.curtain_is_down:
            self._curtain.lift()

    @thinks
    def on_card(self, value: str) -> None:
        view = self.view
        place, thinking = number_in(value, range(len(view.hand))), view.thinking
        if view.player is None or place is None:
            return
        card = view.hand[place]
        thinking.place, thinking.says = place, ""
        thinking.choice = Choice(card, next(iter(view.player.targets(card)), None))

    @thinks
    def on_place(self, value: str) -> None:
        """Aims the picked card at the side with this index, or else at the discard pile."""
        view = self.view
        thinking, on = view.thinking, number_in(value, range(len(view.sight.table.sides)))
        if view.player and thinking.choice:
            card = thinking.choice.card
            thinking.says = "" if on is None else sentences.why_not(view.player, card, on)
            if not thinking.says:
                thinking.choice = Choice(card, on)
        elif on is None:
            self.dialog = "seen"

    @thinks
    def on_move(self, value: str) -> None:
        """Selects the move in a tapped row of the chances of winning."""
        view = self.view
        moves = view.player.moves if view.player else []
        if (number := number_in(value, range(len(moves)))) is not None:
            self.select(moves[number], None)
            self.dialog = ""

    @thinks
    def on_guess(self, value: str) -> None:
        view = self.view
        guess = number_in(value, tuple(view.guesses))
        if view.player and view.figure and guess is not None:
            view.thinking.says = figure.guess_checked(view.player, view.figure.chance, guess)
            view.thinking.revealed = True
            self.report_try(lambda: str(guess), is_right=guess == view.figure.odds.hits)

    @thinks
    def on_follow(self, card: str) -> None:
        self.view.thinking.followed = card if card in CARDS else None

    @property
    def _public_moment(self) -> str:
        """Counts the actions that everybody saw. The log's length would betray a kept immunity."""
        history = self.play.history
        return f"{history.table.round}.{sum(bool(table.events) for table in history.backwards())}"

    def _hint(self, player: SeatView) -> tuple[Choice, str]:
        """Gives `planner`'s move and its reason, or the coach's at a choice that is tried again."""
        is_first_turn = self.play.history.before is None
        if is_first_turn and self.practice and (moves := self.practice.advised(player.moves)):
            better, worse = moves
            return better, f"{sentences.advice(better)} {reason(player, better, worse)}"
        advice = plan(player)
        return advice.choice, sentences.hint(player, advice)

    def _has_looked(self) -> None:
        """Notes a look at a hazard, and tells the other devices, since it is no logged action."""
        self._curtain.has_looked()
        self.play.notify()

    def _computer_acts(self, view: CardsView) -> bool:
        return self._curtain.due is None and not view.sight.round_is_over

"""The race screen: watches a game, and turns taps into actions and into a viewer's thinking."""

from typing import Self

from mototeach import chance
from mototeach.errors import IllegalMove, StoreError
from mototeach.games.game import record_of
from mototeach.games.moto_masters import MotoMasters, history_of, note_hint, race_from
from mototeach.moto.hints import hint
from mototeach.moto.situation import Move
from mototeach.moto.track import FINISH, Square
from mototeach.store.records import record_text
from mototeach.ui.bars import BarChart
from mototeach.ui.page import Page, Scene, Screen, number_in
from mototeach.ui.race import explore, pacing
from mototeach.ui.race.chooser import Chooser, Peek, Route
from mototeach.ui.race.road import beyond_the_flag, road
from mototeach.ui.race.rule_book import RULES
from mototeach.ui.race.view import RaceView, Thinking


class RaceScreen(Screen):
    ANY_TIME = frozenset({"dialog", "tab", "rule", "save"})

    def __init__(self, page: Page, game: MotoMasters, game_id: str | None = None) -> None:
        super().__init__(page)
        self.game, self._game_id = game, game_id
        self._thinking = Thinking.about(history_of(game))
        self._drawn = history_of(game)
        self._dialog, self._tab, self._rule = "", "", 0
        self._charts: tuple[BarChart, ...] = ()
        self._watcher = game.param.watch(lambda event: page.redraw(), "actions")

    @classmethod
    def stored(cls, page: Page, game: MotoMasters) -> Self:
        """The screen for a new game, which the app stores first and a notebook does not."""
        if page.library:
            return cls(page, game, page.library.add(game))
        if page.home:
            raise StoreError(
                "Games cannot be saved, so none can start. Reload the page to see why."
            )
        return cls(page, game)

    @property
    def moment(self) -> int:
        return self.game.actions

    @property
    def view(self) -> RaceView:
        history = history_of(self.game)
        if self._thinking.history is not history:
            self._thinking = Thinking.about(history)
        return RaceView(self._thinking, self.page.settings, self._dialog, self._tab, self._rule)

    def scene(self) -> Scene:
        view = self.view
        history, race = view.history, view.race
        scene = Scene(view.html(has_home=self.page.home is not None), road(race.track))
        if history.before is self._drawn:
            scene.cues = pacing.cues(race, view.picture[0], view.settings)
        self._drawn = history
        # The browser asks for each of the computer's actions, so an unwatched game stands still.
        if view.computer_acts and not (self._dialog or self._tab):
            scene.step_after = pacing.pause(race, view.settings)
        if self._game_id:
            scene.query = {"game": self._game_id}
        self._show_charts(explore.charts(view.open_tab, history, view.overlay))
        return scene

    def close(self) -> None:
        self.game.param.unwatch(self._watcher)
        self._show_charts(())

    # Actions

    def on_roll(self, value: str) -> None:
        view = self.view
        if view.real_die:
            if view.thinking.real_face:
                self.game.roll(view.thinking.real_face)
        elif not view.computer_acts:
            self.game.roll()

    def on_ride(self, value: str) -> None:
        overlay = self.view.choosing
        if overlay and (move := overlay.chooser.chosen) and not overlay.wants_guess:
            self.game.move(move.cell) if move.path else self.game.stay()

    def on_step(self, value: str) -> None:
        if self.view.computer_acts:
            self.game.step()

    def on_undo(self, value: str) -> None:
        self.game.undo()

    def on_hint(self, value: str) -> None:
        if (chooser := self._choosing) and chooser.highlights:
            note_hint(self.game)
            advice = hint(chooser.situation, self.page.settings.level)
            chooser.ask("mine")
            chooser.choose(advice.move, self.page.settings.level, advice.against)
            chooser.revealed.add("mine")
            chooser.pointer = advice

    def on_rematch(self, value: str) -> None:
        history = history_of(self.game)
        if history.race.phase != "over":
            raise IllegalMove("Finish this race first.")
        self.page.go_to(self.stored(self.page, race_from(history.setup.rematch(history.race))))

    def on_save(self, value: str) -> None:
        self.page.stage.download("race.mototeach.json", record_text(record_of(self.game)))

    # Thinking

    def on_cell(self, cell: str) -> None:
        if (chooser := self._choosing) and (
            cell == FINISH or cell in chooser.situation.track.cells
        ):
            chooser.tap_cell(cell, self.page.settings.level)

    def on_square(self, value: str) -> None:
        """A tap on the board, as "x,y" in cells."""
        track = self.view.race.track
        try:
            square = Square(*map(int, value.split(",")))
        except (TypeError, ValueError):
            return
        if square in track.squares:
            self.on_cell(track.squares[square].name)
        elif any(square == beyond_the_flag(track, lane) for lane in range(len(track.lanes))):
            self.on_cell(FINISH)
        else:
            self.on_put_away("")

    def on_put_away(self, value: str) -> None:
        if chooser := self.view.thinking.chooser:
            chooser.pointer = None

    def on_spend(self, value: str) -> None:
        if chooser := self._choosing:
            tokens = number_in(value, tuple(chooser.prices))
            if tokens is not None:
                chooser.set_spend(tokens)

    def on_question(self, value: str) -> None:
        if chooser := self._choosing:
            chooser.ask("rival" if value == "rival" and chooser.has_rival else "mine")

    def on_face(self, value: str) -> None:
        """A die on a card, as "cell:face"."""
        cell, _, number = value.partition(":")
        overlay, move, face = self.view.overlay, self._card(cell), number_in(number, chance.FACES)
        if not (overlay and move and face and overlay.chooser.asks_about(move)):
            return
        if overlay.wants_guess:
            overlay.chooser.guess ^= {face}
        elif overlay.is_revealed:
            overlay.chooser.point(Peek(move, face))

    def on_route(self, cell: str) -> None:
        if (chooser := self.view.thinking.chooser) and (move := self._card(cell)):
            chooser.point(Route(move))

    def on_check(self, value: str) -> None:
        if (overlay := self.view.overlay) and overlay.wants_guess:
            overlay.chooser.check_guess()

    def on_real_face(self, value: str) -> None:
        self.view.thinking.real_face = number_in(value, chance.FACES)

    def on_try(self, value: str) -> None:
        chooser = self.view.thinking.chooser
        if chooser and len(chooser.trial) < explore.MOST_TRIAL_ROLLS:
            # A seed of its own: trying rolls must not show or change the game's dice.
            seed = chance.fresh_seed()
            chooser.trial += [chance.die(seed, count) for count in range(explore.TRIAL_ROLLS)]

    # Dialogs

    def on_dialog(self, name: str) -> None:
        self._dialog = name if name in ("rules", "menu") else ""

    def on_tab(self, name: str) -> None:
        self._tab = name if name in explore.TABS else ""

    def on_rule(self, value: str) -> None:
        self._rule = number_in(value, range(len(RULES))) or 0

    @property
    def _choosing(self) -> Chooser | None:
        overlay = self.view.choosing
        return overlay.chooser if overlay else None

    def _card(self, cell: str) -> Move | None:
        chooser = self.view.thinking.chooser
        cards = filter(None, [chooser.chosen, *chooser.cards] if chooser else [])
        return next((move for move in cards if move.cell == cell), None)

    def _show_charts(self, charts: tuple[BarChart, ...]) -> None:
        if charts != self._charts:
            from mototeach.ui.charts import panes  # noqa: PLC0415  (HoloViews is slow to import)

            self._charts = charts
            self.page.charts.objects = list(panes(charts))

"""Changing the settings, and the keys."""

from collections.abc import Callable
from functools import partial

from game.controller.preferences import Setting
from game.controller.screens.base import Navigation, ScreenContext
from game.controller.screens.commands import BINDINGS, Command, key_named
from game.controller.screens.pages import Choice, ListScreen, MenuRow
from game.model.errors import printable
from game.view.legend import MEANINGS
from game.view.screen import page
from game.view.screen.frame import StyledLine
from game.view.screen.tiles import label, tile_of
from game.view.terminal.input import RESIZE

_ROWS = {
    Setting.THEME: ("Theme", ""),
    Setting.PRESET: ("Keys", "With wasd, w a s d move, and Space or Enter digs."),
    Setting.ANIMATION: ("Animation", "Ripples, glints, and a moment for a win or a loss."),
    Setting.ASK_FIRST: (
        "Ask first",
        "In a game that counts, a hint or the odds take a second press.",
    ),
    Setting.QUIET: ("Quiet lines", "Line mode prints the board only when you ask for it."),
}
_SAMPLE_WIDTH = 3


class SettingsScreen(ListScreen):
    title = "Settings"
    verb = "give it a key"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._preferences = context.preferences
        self._awaiting_key: Command | None = None

    def rows(self) -> list[MenuRow]:
        settings = [
            MenuRow(
                name,
                choice=Choice(
                    setting.choices,
                    setting.choices.index(self._preferences.values[setting]),
                    partial(self._choose, setting),
                ),
            )
            for setting, (name, _) in _ROWS.items()
        ]
        keys = [
            MenuRow(command, self.keymap.labels(command), partial(self._await_key, command))
            for command in Command
        ]
        return [*settings, MenuRow(""), MenuRow("Each key"), *keys]

    def lines(self, width: int) -> list[StyledLine]:
        if self._awaiting_key:
            return page.paragraph(
                f"Press the new key for {self._awaiting_key}, or Esc.",
                width,
                self.look.colours.gold,
            )
        if self.selected >= len(_ROWS):
            return page.paragraph(BINDINGS[Command(self.rows()[self.selected].label)].does, width)
        if note := list(_ROWS.values())[self.selected][1]:
            return page.paragraph(note, width)
        tiles = (tile_of(face, self.look, _SAMPLE_WIDTH) for face in MEANINGS)
        return [[run for tile in tiles for run in label(tile, _SAMPLE_WIDTH)]]

    def press(self, key: str) -> Navigation:
        if not self._awaiting_key or key == RESIZE:
            return super().press(key)
        command, self._awaiting_key = self._awaiting_key, None
        if key != "escape":
            self._keep(partial(self._preferences.rebind, command, key_named(key.lower())))
        return None

    def _await_key(self, command: Command) -> None:
        self._awaiting_key = command

    def _choose(self, setting: Setting, place: int) -> None:
        self._keep(partial(self._preferences.change, setting, setting.choices[place]))

    def _keep(self, change: Callable[[], None]) -> None:
        earlier = set(self._preferences.complaints)
        try:
            change()
        except OSError as error:
            self.complain(f"This holds for now, but cannot be saved: {printable(str(error))}.")
        if fresh := [each for each in self._preferences.complaints if each not in earlier]:
            self.complain(" ".join(fresh))

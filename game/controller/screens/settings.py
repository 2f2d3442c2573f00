"""Two pages: the settings, and the list of each command's keys, which the settings lead to."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.controller.preferences import Setting
from game.controller.screens.base import Navigation, ScreenContext
from game.controller.screens.commands import BINDINGS, Command, key_label, key_named
from game.controller.screens.list_screen import GAP, Choice, ListScreen, MenuRow
from game.model.errors import printable
from game.view.legend import MEANINGS
from game.view.screen import page, tiles
from game.view.screen.frame import StyledLine, StyledText
from game.view.terminal.input import RESIZE


class _SettingRow(NamedTuple):
    setting: Setting
    label: str
    explanation: str = ""  # shown below the list while the row is selected


_THEME_ROW = _SettingRow(Setting.THEME, "Theme")  # it has sample tiles in place of an explanation
_SETTING_ROWS = (
    _THEME_ROW,
    _SettingRow(Setting.PRESET, "Key preset", "With wasd, w a s d move, and Space or Enter digs."),
    _SettingRow(
        Setting.MOUSE,
        "Mouse",
        "When swapped, the left button marks and the right digs. When off, it selects text.",
    ),
    _SettingRow(
        Setting.ANIMATION, "Animation", "Ripples, glints, and a moment for a win or a loss."
    ),
    _SettingRow(Setting.CLOCK, "Clock", "Show the time while you play. It is recorded either way."),
    _SettingRow(
        Setting.ASK_FIRST,
        "Ask first",
        "A hint or the odds take a second press, if they would cost a record.",
    ),
    _SettingRow(
        Setting.QUIET, "Quiet lines", "Line mode prints the board only when you ask for it."
    ),
)
_SAMPLE_TILE_WIDTH = 3


class _SavingScreen(ListScreen):
    """A list on which each change takes effect, and is saved, at once."""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._preferences = context.preferences

    def _apply(self, change: Callable[[], None]) -> None:
        """Call `change`, which alters and saves the preferences. Report any failure to save."""
        try:
            change()
        except OSError as error:
            self.complain(f"This holds for now, but cannot be saved: {printable(str(error))}.")


class SettingsScreen(_SavingScreen):
    """Lists the settings, and leads to the keys."""

    title = "Settings"

    def rows(self) -> list[MenuRow]:
        settings = [
            MenuRow(row.label, choice=self._choice(row.setting), meaning=row.explanation)
            for row in _SETTING_ROWS
        ]
        meaning = "See every command's keys, and give it another."
        keys_row = MenuRow("Each key", open=partial(KeysScreen, self.context), meaning=meaning)
        return [*settings, GAP, keys_row]

    def _choice(self, setting: Setting) -> Choice:
        chosen = setting.choices.index(self._preferences.values[setting])
        return Choice(setting.choices, chosen, partial(self._choose, setting))

    def _choose(self, setting: Setting, index: int) -> None:
        self._apply(partial(self._preferences.change, setting, setting.choices[index]))

    def lines(self, width: int) -> list[StyledLine]:
        """Return the selected row's explanation or, for the theme, sample tiles."""
        if self.selected_row().label == _THEME_ROW.label:
            return [self._sample_tiles()]
        return super().lines(width)

    def _sample_tiles(self) -> StyledLine:
        """Return one tile for each kind of cell in the game's legend, in the chosen theme."""
        line: list[StyledText] = []
        for face in MEANINGS:
            tile = tiles.tile_of(face, self.look, _SAMPLE_TILE_WIDTH)
            line += tiles.label(tile, _SAMPLE_TILE_WIDTH)
        return line


class KeysScreen(_SavingScreen):
    """Lists the commands. Press Enter on one, and then the key that is to be its only key."""

    title = "Keys"
    verb = "set"  # the word beside Enter at the foot of the page

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._command_awaiting_key: Command | None = None

    def rows(self) -> list[MenuRow]:
        return [
            MenuRow(
                command,
                self.keymap.labels(command),
                open=partial(self._await_key, command),
                meaning=BINDINGS[command].does,
            )
            for command in Command
        ]

    def lines(self, width: int) -> list[StyledLine]:
        command = self._command_awaiting_key
        if command:
            request = f"Press the new key for {command}, Backspace for none, or Esc."
            return page.paragraph(request, width, self.look.colours.gold)
        return super().lines(width)

    def press(self, key: str) -> Navigation:
        command = self._command_awaiting_key
        if command is None or key == RESIZE:  # a resized window is reported as a key
            return super().press(key)
        self._command_awaiting_key = None
        if key == "backspace":
            self._apply(partial(self._preferences.rebind, command, []))
        elif key != "escape":
            self._give_key(command, key_named(key.lower()))
        return None

    def _give_key(self, command: Command, key: str) -> None:
        """Make this the command's only key, and say so if another command loses it."""
        old_owner = self.keymap.command(key)
        self._apply(partial(self._preferences.rebind, command, [key]))
        if self.complaint:  # the save failed, and its complaint must not be replaced
            return
        if old_owner and old_owner is not command:
            kept = self.keymap.labels(old_owner) if self.keymap.has_key(old_owner) else "no key"
            self.complain(f"{key_label(key)} was taken from {old_owner}, which now has {kept}.")

    def _await_key(self, command: Command) -> None:
        self._command_awaiting_key = command

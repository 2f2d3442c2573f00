"""The settings, and the list of each command's keys. Each change is saved at once."""

from functools import partial

from game.controller.preferences import Setting
from game.controller.screens.base import Navigation, ScreenContext
from game.controller.screens.commands import BINDINGS, Command, key_label, key_named
from game.controller.screens.pages import GAP, Choice, ListScreen, MenuRow
from game.model.position import Face, FaceKind
from game.model.setup import Rules
from game.view.screen import page
from game.view.screen.frame import StyledLine, StyledText
from game.view.screen.tiles import face_label
from game.view.terminal.input import RESIZE

_LABELS_AND_MEANINGS = {
    Setting.THEME: ("Theme", ""),
    Setting.PRESET: ("Key preset", "With wasd, w a s d move, and Space or Enter digs."),
    Setting.MOUSE: (
        "Mouse",
        "When swapped, the left button marks and the right digs. When off, it selects text.",
    ),
    Setting.ANIMATION: ("Animation", "Ripples, glints, and a moment for a win or a loss."),
    Setting.CLOCK: ("Clock", "Show the time while you play. It is recorded either way."),
    Setting.ASK_FIRST: (
        "Ask first",
        "A hint or the odds take a second press, if they would cost a record.",
    ),
    Setting.QUIET: ("Quiet lines", "Line mode prints the board only when you ask for it."),
}

_THEME_SAMPLE = (
    Face(FaceKind.COVERED),
    Face(FaceKind.MARKED),
    Face(FaceKind.OPEN, traps=1),
    Face(FaceKind.OPEN, traps=2, buried=1),
    Face(FaceKind.OPEN, traps=3, treasure=True),
    Face(FaceKind.TRAP),
    Face(FaceKind.TRAP_DUG),
)


class SettingsScreen(ListScreen):
    title = "Settings"

    def rows(self) -> list[MenuRow]:
        rows = []
        for setting, (label, meaning) in _LABELS_AND_MEANINGS.items():
            chosen = setting.choices.index(self.context.preferences.values[setting])
            choice = Choice(setting.choices, chosen, partial(self._choose, setting))
            rows.append(MenuRow(label, choice=choice, meaning=meaning))
        meaning = "See every command's keys, and give it another."
        keys = MenuRow("Each key", open=partial(KeysScreen, self.context), meaning=meaning)
        return [*rows, GAP, keys]

    def _choose(self, setting: Setting, index: int) -> None:
        self.context.preferences.change(setting, setting.choices[index])

    def lines(self, width: int) -> list[StyledLine]:
        if self.selected_row().meaning:
            return super().lines(width)
        sample: list[StyledText] = []
        for index, face in enumerate(_THEME_SAMPLE):
            sample += face_label(face, self.look, Rules.HUNT, width=5, shade=index % 2)
        return [sample]


class KeysScreen(ListScreen):
    """Press Enter on a command, and then the key that is to be its only key."""

    title = "Keys"
    verb = "set"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._awaiting_key: Command | None = None

    def rows(self) -> list[MenuRow]:
        return [
            MenuRow(
                command,
                self.keymap.labels(command),
                partial(self._await_key, command),
                meaning=BINDINGS[command].does,
            )
            for command in Command
        ]

    def _await_key(self, command: Command) -> None:
        self._awaiting_key = command

    def lines(self, width: int) -> list[StyledLine]:
        if self._awaiting_key:
            request = f"Press the new key for {self._awaiting_key}, Backspace for none, or Esc."
            return page.paragraph(request, width, self.look.colours.gold)
        return super().lines(width)

    def press(self, key: str) -> Navigation:
        command = self._awaiting_key
        if command is None or key == RESIZE:
            return super().press(key)
        self._awaiting_key = None
        if key == "backspace":
            self.context.preferences.rebind(command, [])
        elif key != "escape":
            key = key_named(key.lower())
            loser = self.keymap.command(key)
            self.context.preferences.rebind(command, [key])
            if loser and loser is not command:
                kept = self.keymap.labels(loser) if self.keymap.has_key(loser) else "no key"
                self.complain(f"{key_label(key)} was taken from {loser}, which now has {kept}.")
        return None

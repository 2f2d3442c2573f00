"""What the settings mean. They reach people's games only, never a script's."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum

from game.controller.screens.commands import KEY_PRESETS, Command, KeyClash, Keymap, key_named
from game.model.errors import InputError, printable, quoted, suggestion
from game.model.setup import choose
from game.storage.folders import settings_path
from game.storage.settings import Entry, read_entries, write_entry
from game.view.screen.theme import THEMES

_KEYS = "keys"
_SWITCHES = {"yes": "on", "true": "on", "1": "on", "no": "off", "false": "off", "0": "off"}


class Setting(Enum):
    """Each with its section, its name and its choices, of which the first is the default."""

    THEME = ("screen", "theme", tuple(THEMES))
    ANIMATION = ("screen", "animation", ("on", "off"))
    ASK_FIRST = ("play", "ask-first", ("off", "on"))
    QUIET = ("lines", "quiet", ("off", "on"))
    PRESET = (_KEYS, "preset", tuple(KEY_PRESETS))

    def __init__(self, section: str, key: str, choices: tuple[str, ...]) -> None:
        self.section, self.key, self.choices = section, key, choices


class Preferences:
    def __init__(self) -> None:
        self.values = {setting: setting.choices[0] for setting in Setting}
        self.keymap = Keymap()
        self.complaints: list[str] = []
        self.reload()

    def is_on(self, setting: Setting) -> bool:
        return self.values[setting] == "on"

    def reload(self) -> None:
        """A bad line gets a complaint, and the rest apply."""
        self.complaints = []
        bindings: dict[Command, tuple[Entry, list[str]]] = {}
        try:
            entries = read_entries()
        except InputError as error:
            self.complaints, entries = [f"{error}."], []
        for entry in entries:
            try:
                if entry.section == _KEYS and entry.name != Setting.PRESET.key:
                    command, keys = _binding(entry)
                    bindings[command] = (entry, keys)
                else:
                    self.values |= _value(entry)
            except InputError as error:
                self._complain(entry, error)
        self._bind(bindings)

    def change(self, setting: Setting, value: str) -> None:
        """It holds for this run even if it cannot be written."""
        self.values[setting] = value
        try:
            write_entry(setting.section, setting.key, value)
        finally:
            if setting is Setting.PRESET:
                self.reload()

    def rebind(self, command: Command, key: str) -> None:
        self.keymap = Keymap(self.keymap.keys | {command: (key,)})
        write_entry(_KEYS, command, {",": "comma", "#": "hash", ";": "semicolon"}.get(key, key))

    def _bind(self, bindings: dict[Command, tuple[Entry, list[str]]]) -> None:
        """Two lines may swap keys, so a clash is judged only with all of them in place."""
        preset = KEY_PRESETS[self.values[Setting.PRESET]]
        while True:
            changes: Mapping[Command, Sequence[str]] = {
                c: keys for c, (_, keys) in bindings.items()
            }
            try:
                self.keymap = Keymap({**preset, **changes})
                return
            except KeyClash as clash:
                latest = max(bindings.keys() & clash.commands, key=lambda c: bindings[c][0].line)
                self._complain(bindings.pop(latest)[0], clash)

    def _complain(self, entry: Entry, error: InputError) -> None:
        text = f"{printable(settings_path())}:{entry.line}: {error}"
        self.complaints.append(text if text.endswith("?") else f"{text}.")


def _text_of(entry: Entry) -> str:
    if entry.value is None:
        raise InputError(f"{quoted(entry.name)} is no setting: write NAME = VALUE")
    return entry.value


def _value(entry: Entry) -> dict[Setting, str]:
    text = _text_of(entry)
    setting = next((each for each in Setting if each.key == entry.name), None)
    if setting is None:
        advice = suggestion(entry.name, (each.key for each in Setting))
        raise InputError(f"{quoted(entry.name)} is not a setting{advice}")
    if setting.section != entry.section:
        raise InputError(f"{setting.key} belongs under [{setting.section}]")
    value = choose(f"choice of {setting.key}", _SWITCHES.get(text, text), setting.choices)
    return {setting: value or setting.choices[0]}


def _binding(entry: Entry) -> tuple[Command, list[str]]:
    keys = [key_named(name) for name in re.findall(r"[^,\s]+", _text_of(entry))]
    command = choose("command", entry.name, tuple(Command))
    if not (command and keys):
        raise InputError(f"{entry.name} needs a key")
    return command, keys

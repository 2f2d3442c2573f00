"""What the lines of settings.ini mean. They apply only when a person plays."""

import re
from collections.abc import Sequence
from enum import Enum

from game.controller.screens.commands import (
    KEY_PRESETS,
    Command,
    Keymap,
    key_named,
    name_in_settings,
)
from game.model.errors import InputError, StoreError, printable, quoted, suggestion
from game.model.setup import parse_choice
from game.storage.files import settings_path
from game.storage.settings import Entry, read_entries, write_entry
from game.view.screen.theme import THEMES

_KEYS_SECTION = "keys"
_NO_KEYS = "none"

_ON_OR_OFF = {"yes": "on", "true": "on", "1": "on", "no": "off", "false": "off", "0": "off"}
_QUOTES = "\"'\u201c\u201d\u2018\u2019"  # some editors make them curly

# One key in a list of keys: a single character in quotes, or anything up to a comma or a space.
# So the list  x, "," space  has three keys.
_KEY_IN_LIST = re.compile(r"""  "."  |  '.'  |  [^,\s]+  """, re.VERBOSE)


class Setting(Enum):
    """The first of a setting's choices is its default."""

    THEME = ("screen", "theme", tuple(THEMES))
    ANIMATION = ("screen", "animation", ("on", "off"))
    CLOCK = ("screen", "clock", ("on", "off"))
    MOUSE = ("screen", "mouse", ("on", "swapped", "off"))
    ASK_FIRST = ("play", "ask-first", ("off", "on"))
    QUIET = ("lines", "quiet", ("off", "on"))
    PRESET = (_KEYS_SECTION, "preset", tuple(KEY_PRESETS))

    def __init__(self, section: str, name_in_file: str, choices: tuple[str, ...]) -> None:
        self.section = section
        self.name_in_file = name_in_file
        self.choices = choices


_SETTINGS_BY_NAME = {setting.name_in_file: setting for setting in Setting}


class Preferences:
    """The settings in force. A bad line adds to `complaints`, and the other lines still apply."""

    def __init__(self) -> None:
        self.values = {setting: setting.choices[0] for setting in Setting}
        self.complaints: list[str] = []
        self._own_bindings: dict[Command, Sequence[str]] = {}
        self._read_file()
        self._build_keymap()

    def is_on(self, setting: Setting) -> bool:
        return self.values[setting] == "on"

    @property
    def uses_mouse(self) -> bool:
        return self.values[Setting.MOUSE] != "off"

    @property
    def swaps_buttons(self) -> bool:
        return self.values[Setting.MOUSE] == "swapped"

    def change(self, setting: Setting, value: str) -> None:
        self.values[setting] = value
        self._build_keymap()
        _save(setting.section, setting.name_in_file, value)

    def rebind(self, command: Command, keys: Sequence[str]) -> None:
        """Raise `InputError`, and change nothing, if the user gave a key to another command."""
        self._add_own_binding(command, keys)
        self._build_keymap()
        value = ", ".join(map(name_in_settings, keys)) if keys else _NO_KEYS
        _save(_KEYS_SECTION, command, value)

    def _add_own_binding(self, command: Command, keys: Sequence[str]) -> None:
        bindings = {**self._own_bindings, command: keys}
        Keymap().overridden_by(bindings)  # only a check: raises if two commands share a key
        self._own_bindings = bindings

    def _build_keymap(self) -> None:
        preset = KEY_PRESETS[self.values[Setting.PRESET]]
        self.keymap = Keymap().overridden_by(preset).overridden_by(self._own_bindings)

    def _read_file(self) -> None:
        try:
            entries = read_entries()
        except InputError as error:
            self.complaints.append(f"{error}.")
            return
        bindings: dict[Command, tuple[int, list[str]]] = {}  # each with its line's number
        for entry in entries:
            try:
                if entry.section == _KEYS_SECTION and entry.name != Setting.PRESET.name_in_file:
                    command, keys = _parse_binding(entry)
                    bindings.pop(command, None)  # to keep `bindings` in order of line
                    bindings[command] = (entry.line, keys)
                else:
                    setting, value = _parse_setting(entry)
                    self.values[setting] = value
            except InputError as error:
                self._complain(entry.line, error)
        # Only a command's last line counts, so clashes are judged once the file has been read.
        # Of two lines that clash, the earlier one wins.
        for command, (line, keys) in bindings.items():
            try:
                self._add_own_binding(command, keys)
            except InputError as error:
                self._complain(line, error)

    def _complain(self, line: int, error: InputError) -> None:
        text = f"{printable(settings_path())}:{line}: {error}"
        if not text.endswith("?"):  # an error that suggests a spelling ends in a question
            text += "."
        self.complaints.append(text)


def _save(section: str, name: str, value: str) -> None:
    try:
        write_entry(section, name, value)
    except OSError as error:
        cause = printable(str(error))
        raise StoreError(f"this holds for now, but cannot be saved: {cause}") from None


def _parse_setting(entry: Entry) -> tuple[Setting, str]:
    text = _value_text(entry)
    if entry.name not in _SETTINGS_BY_NAME:
        advice = suggestion(entry.name, _SETTINGS_BY_NAME)
        raise InputError(f"{quoted(entry.name)} is not a setting{advice}")
    setting = _SETTINGS_BY_NAME[entry.name]
    if setting.section != entry.section:
        raise InputError(f"{entry.name} belongs under [{setting.section}]")
    if "on" in setting.choices:
        text = _ON_OR_OFF.get(text, text)
    parse_choice(f"choice of {entry.name}", text, setting.choices)
    return setting, text


def _parse_binding(entry: Entry) -> tuple[Command, list[str]]:
    names = _KEY_IN_LIST.findall(_value_text(entry))
    parse_choice("command", entry.name, tuple(Command))
    if not names:
        raise InputError(f"{entry.name} needs a key, or the word {_NO_KEYS}")
    if names == [_NO_KEYS]:
        return Command(entry.name), []
    return Command(entry.name), [key_named(_unquoted(name)) for name in names]


def _value_text(entry: Entry) -> str:
    """Return what follows a line's equals sign, without any quotes around the whole of it."""
    if entry.value is None:
        raise InputError(f"{quoted(entry.name)} is no setting: write NAME = VALUE")
    inside = _unquoted(entry.value)
    # A list of keys may begin and end with a quote and yet not be quoted as a whole.
    has_quoted_keys = any(quote in inside for quote in _QUOTES)  # as in:  "x", "f"
    quotes_are_keys = inside != inside.strip(", \t")  # as in the three keys:  ", x, '
    if has_quoted_keys or quotes_are_keys:
        return entry.value
    return inside


def _unquoted(text: str) -> str:
    inside = text[1:-1]
    if inside and text[0] in _QUOTES and text[-1] in _QUOTES:
        return inside
    return text

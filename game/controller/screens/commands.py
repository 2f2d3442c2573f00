"""The commands of the full screen and their keys, for play, help and the manual alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.model.errors import InputError, quoted, suggestion
from game.model.words import TextEnum
from game.view.terminal.input import KEY_NAMES, RESIZE, UNKNOWN


class Command(TextEnum):
    """A command's value is its name in settings.ini."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    FAR_UP = "far-up"
    FAR_DOWN = "far-down"
    FAR_LEFT = "far-left"
    FAR_RIGHT = "far-right"
    HOME = "home"
    END = "end"
    PAGE_UP = "page-up"
    PAGE_DOWN = "page-down"
    NEXT = "next"
    PREVIOUS = "previous"
    DIG = "dig"
    MARK = "mark"
    NOTE = "note"
    PENCIL = "pencil"
    TYPE = "type"
    HINT = "hint"
    MORE = "more"
    BACK = "back"
    MARK_PROVED = "mark-proved"
    ODDS = "odds"
    UNDO = "undo"
    REDO = "redo"
    PAUSE = "pause"
    NEW = "new"
    RESTART = "restart"
    RETRY = "retry"
    CONTINUE = "continue"
    REVIEW = "review"
    SCORES = "scores"
    HISTORY = "history"
    COACH = "coach"
    SETTINGS = "settings"
    FASTER = "faster"
    SLOWER = "slower"
    EXPORT = "export"
    CLOSE = "close"
    HELP = "help"
    QUIT = "quit"


class Binding(NamedTuple):
    keys: tuple[str, ...]
    does: str


FAR = 4  # how many cells a far move goes

BINDINGS = {
    Command.UP: Binding(("up", "k"), "move up"),
    Command.DOWN: Binding(("down", "j"), "move down"),
    Command.LEFT: Binding(("left", "h"), "move left"),
    Command.RIGHT: Binding(("right", "l"), "move right"),
    Command.FAR_UP: Binding(("shift-up",), f"move {FAR} cells up"),
    Command.FAR_DOWN: Binding(("shift-down",), f"move {FAR} cells down"),
    Command.FAR_LEFT: Binding(("shift-left",), f"move {FAR} cells left"),
    Command.FAR_RIGHT: Binding(("shift-right",), f"move {FAR} cells right"),
    Command.HOME: Binding(("home",), "go to the start of the row"),
    Command.END: Binding(("end",), "go to the end of the row"),
    Command.PAGE_UP: Binding(("page-up",), "go a page up"),
    Command.PAGE_DOWN: Binding(("page-down",), "go a page down"),
    Command.NEXT: Binding(("tab",), "go to the next covered cell beside open ground"),
    Command.PREVIOUS: Binding(("shift-tab",), "go back through those cells"),
    Command.DIG: Binding(
        ("space", "enter", "d"), "dig; on an open number, chord; Enter also goes on after a game"
    ),
    Command.MARK: Binding(("m", "f"), "mark or unmark a trap; on a number, mark around it"),
    Command.NOTE: Binding(("e",), "put a plain note on a cell, or take any note off"),
    Command.PENCIL: Binding(("x",), "note a cell as safe, a, b or c; again for the next kind"),
    Command.TYPE: Binding((":",), "type a move, such as 'dig 3 4' or 'resign'"),
    Command.HINT: Binding(("i",), "hint: a nudge, then the proof; after a game, what went wrong"),
    Command.MORE: Binding((">", "."), "show more of a long message"),
    Command.BACK: Binding(("<", ","), "go a step back in a proof"),
    Command.MARK_PROVED: Binding(("t",), "mark the traps that a hint has proved"),
    Command.ODDS: Binding(("o",), "show or hide each cell's chance of a trap"),
    Command.UNDO: Binding(("u",), "undo; after a loss, play on as practice"),
    Command.REDO: Binding(("y",), "redo"),
    Command.PAUSE: Binding(("p",), "pause, and hide the board"),
    Command.NEW: Binding(("n",), "the menu: a new game, the maps, the daily, lessons"),
    Command.RESTART: Binding(("f2",), "start a new game like this one, at once"),
    Command.RETRY: Binding(("r",), "retry this board"),
    Command.CONTINUE: Binding(("c",), "continue an unfinished game"),
    Command.REVIEW: Binding(("v",), "review your digs, once the game is over"),
    Command.SCORES: Binding(("s",), "progress: your records"),
    Command.HISTORY: Binding(("g",), "progress: the games that you have played"),
    Command.COACH: Binding(("b",), "progress: the coach, with a drill for each pattern"),
    Command.SETTINGS: Binding(("z",), "settings"),
    Command.FASTER: Binding(("+", "="), "in a replay, play faster"),
    Command.SLOWER: Binding(("-",), "in a replay, play slower"),
    Command.EXPORT: Binding(("ctrl-e",), "in a replay, write the game to a file"),
    Command.CLOSE: Binding(("escape",), "close what is open, or stop slow work"),
    Command.HELP: Binding(("?", "f1"), "help and rules"),
    Command.QUIT: Binding(("q",), "quit; the game is saved"),
}

# The commands whose keys each preset changes.
KEY_PRESETS: Mapping[str, Mapping[Command, Sequence[str]]] = {
    "default": {},
    "wasd": {
        Command.UP: ("w", "up"),
        Command.LEFT: ("a", "left"),
        Command.DOWN: ("s", "down"),
        Command.RIGHT: ("d", "right"),
        Command.DIG: ("space", "enter"),
        Command.SCORES: ("k",),
    },
}

CLICKS = (
    ("Left click", "dig, or on a number chord, when the button is released"),
    ("Right click", "mark or unmark; on a number, mark around it"),
    ("Middle click", "chord, as both buttons do; on a covered cell, note safe, a, b or c"),
    ("Ctrl-click", "a plain note, or with the right button safe, a, b or c"),
)

NO_KEY = "(no key)"  # the label of a command that has none

_SHORT_LABELS = {"escape": "Esc", "page-up": "PgUp", "page-down": "PgDn"}

# These keys are punctuation in settings.ini, so they are written there as words.
_SPELLED_OUT = {",": "comma", "#": "hash", ";": "semicolon"}

# The other names that settings.ini may use for a key.
_ALIASES = {
    **{label.lower(): key for key, label in _SHORT_LABELS.items()},
    **{word: key for key, word in _SPELLED_OUT.items()},
    "return": "enter",
    " ": "space",
}


def key_label(key: str) -> str:
    """Return a key's name as the screen shows it, such as "m", "Esc" or "Shift-Up"."""
    if len(key) == 1:
        return key
    return _SHORT_LABELS.get(key, key.title())


def key_named(name: str) -> str:
    """Return the key that settings.ini means by this name."""
    if name in _ALIASES:
        return _ALIASES[name]
    if len(name) == 1 and name.isprintable():
        return name
    key = name.replace("+", "-")  # people also write ctrl+e
    if key not in KEY_NAMES:
        raise InputError(f"{quoted(name)} is not a key{suggestion(name, KEY_NAMES)}")
    return key


def name_in_settings(key: str) -> str:
    return _SPELLED_OUT.get(key, key)


class Keymap:
    def __init__(self, changes: Mapping[Command, Sequence[str]] | None = None) -> None:
        """Replace some commands' default keys. Raise `InputError` if two then share a key."""
        self.keys = {command: BINDINGS[command].keys for command in Command}
        if changes:
            self.keys |= {command: tuple(keys) for command, keys in changes.items()}
        self._commands: dict[str, Command] = {}
        for command, keys in self.keys.items():
            for key in keys:
                owner = self._commands.setdefault(key, command)
                if owner is not command:
                    raise InputError(f"{key_label(key)} cannot mean both {owner} and {command}")

    def overridden_by(self, bindings: Mapping[Command, Sequence[str]]) -> "Keymap":
        """Return a keymap with these bindings. Any other command that had their keys loses them."""
        taken = {key for keys in bindings.values() for key in keys}
        remaining = {
            command: [key for key in keys if key not in taken]
            for command, keys in self.keys.items()
        }
        return Keymap({**remaining, **bindings})

    def command(self, key: str) -> Command | None:
        return self._commands.get(key.lower())  # Caps Lock makes no difference

    def has_key(self, command: Command) -> bool:
        return bool(self.keys[command])

    def label(self, command: Command) -> str:
        return key_label(self.keys[command][0]) if self.has_key(command) else NO_KEY

    def labels(self, command: Command) -> str:
        return " ".join(map(key_label, self.keys[command])) or NO_KEY

    @property
    def key_to_go_on(self) -> str | None:
        """The key to name where DIG means "next" or "open": Enter, or else DIG's first key."""
        keys = self.keys[Command.DIG]
        return "enter" if "enter" in keys else next(iter(keys), None)

    @property
    def cursor_keys_label(self) -> str:
        """One label for the four keys that move the cursor, such as "Arrows" or "w/a/s/d"."""
        moves = (Command.UP, Command.LEFT, Command.DOWN, Command.RIGHT)
        labels = [self.label(move) for move in moves if self.has_key(move)]
        if labels == ["Up", "Left", "Down", "Right"]:
            return "Arrows"
        return "/".join(labels) or NO_KEY


class UnboundKeys:
    """Answers keys that have no command, and keeps a player who expects WASD from digging."""

    def __init__(self) -> None:
        self._said: set[str] = set()
        self._suspects_wasd = False  # if so, s and d are held back until another command

    def remark(self, key: str, keymap: Keymap) -> str | None:
        """Return what to say instead of acting on the key, or None to act on it as usual."""
        key = key.lower()
        command = keymap.command(key)
        if key in ("w", "a") and command is None:
            self._suspects_wasd = keymap.command("d") is Command.DIG
        elif not (self._suspects_wasd and key in ("s", "d")):
            if command is None:
                return self._say_once_that_it_does_nothing(key, keymap)
            self._suspects_wasd = False
            return None
        settings_key = keymap.label(Command.SETTINGS)
        return f"To move with w a s d, press {settings_key} and set Key preset to wasd."

    def _say_once_that_it_does_nothing(self, key: str, keymap: Keymap) -> str | None:
        text = "That key does nothing: the game's keys are on a Latin keyboard layout."
        if key.isascii():
            help_key = keymap.label(Command.HELP)
            text = f"{key_label(key)} does nothing here. Press {help_key} for the keys."
        if key in (RESIZE, UNKNOWN) or text in self._said:
            return None
        self._said.add(text)
        return text

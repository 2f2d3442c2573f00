"""What keys mean. Help, the key bar, messages and the manual all come from here."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.model.errors import InputError, quoted, suggestion
from game.model.words import TextEnum
from game.view.terminal.input import KEY_NAMES


class Command(TextEnum):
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


FAR = 4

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
    Command.NEXT: Binding(("tab",), "go to the nearest unfinished place, and again to the next"),
    Command.PREVIOUS: Binding(("shift-tab",), "go back through those places"),
    Command.DIG: Binding(("space", "enter", "d"), "dig; on an open number, chord"),
    Command.MARK: Binding(("m", "f"), "mark or unmark a trap"),
    Command.NOTE: Binding(("e",), "put a pencil note on a cell, or take it off"),
    Command.TYPE: Binding((":",), "type a move, such as 'dig 3 4' or 'resign'"),
    Command.HINT: Binding(("i",), "hint: first a nudge, then the proof, step by step"),
    Command.MORE: Binding((">", "."), "show more of a long message"),
    Command.BACK: Binding(("<", ","), "go a step back in a proof"),
    Command.MARK_PROVED: Binding(("t",), "mark the traps that a hint has proved"),
    Command.ODDS: Binding(("o",), "show or hide each cell's chance of a trap"),
    Command.UNDO: Binding(("u",), "undo; after a loss, play on as practice"),
    Command.REDO: Binding(("y",), "redo"),
    Command.PAUSE: Binding(("p",), "pause, and hide the board"),
    Command.NEW: Binding(("n",), "the menu: a new game, the daily, lessons, drills"),
    Command.RETRY: Binding(("r",), "retry this board"),
    Command.CONTINUE: Binding(("c",), "continue a saved game, or go to the next lesson"),
    Command.REVIEW: Binding(("v",), "review your digs, once the game is over"),
    Command.SCORES: Binding(("s",), "scores"),
    Command.HISTORY: Binding(("g",), "the games that you have played"),
    Command.COACH: Binding(("b",), "the coach: how you do at each pattern, and drills"),
    Command.SETTINGS: Binding(("z",), "settings"),
    Command.FASTER: Binding(("+", "="), "in a replay, play faster"),
    Command.SLOWER: Binding(("-",), "in a replay, play slower"),
    Command.EXPORT: Binding(("ctrl-e",), "in a replay, write the game to a file"),
    Command.CLOSE: Binding(("escape",), "close what is open, or stop slow work"),
    Command.HELP: Binding(("?", "f1"), "help and rules"),
    Command.QUIT: Binding(("q",), "quit; the game is saved"),
}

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
    ("Right click", "mark or unmark"),
    ("Middle click", "chord, as both buttons do; on a covered cell, a note"),
    ("Ctrl-click", "a note, as Alt-click is"),
)

_LABELS = {"escape": "Esc", "page-up": "PgUp", "page-down": "PgDn"}
_ALIASES = {label.lower(): key for key, label in _LABELS.items()} | {
    "return": "enter", "comma": ",", "hash": "#", "semicolon": ";",
}  # fmt: skip


def key_label(key: str) -> str:
    return key if len(key) == 1 else _LABELS.get(key, key.title())


def key_named(name: str) -> str:
    """The key that a setting names."""
    key = _ALIASES.get(name, name.replace("+", "-") if len(name) > 1 else name)
    if key not in KEY_NAMES and not (len(key) == 1 and key.isprintable()):
        raise InputError(f"{quoted(name)} is not a key{suggestion(name, KEY_NAMES)}")
    return key


class KeyClash(InputError):
    def __init__(self, key: str, first: Command, second: Command) -> None:
        super().__init__(f"{key_label(key)} cannot mean both {first} and {second}")
        self.commands = {first, second}


class Keymap:
    def __init__(self, changes: Mapping[Command, Sequence[str]] | None = None) -> None:
        self.keys = {command: BINDINGS[command].keys for command in Command}
        self.keys |= {command: tuple(keys) for command, keys in (changes or {}).items()}
        self._commands: dict[str, Command] = {}
        for command, keys in self.keys.items():
            for key in keys:
                if (other := self._commands.setdefault(key, command)) is not command:
                    raise KeyClash(key, other, command)

    def command(self, key: str) -> Command | None:
        return self._commands.get(key.lower())  # so that Caps Lock makes no difference

    def label(self, command: Command) -> str:
        return key_label(self.keys[command][0])

    def labels(self, command: Command) -> str:
        return " ".join(map(key_label, self.keys[command]))

    @property
    def travel(self) -> str:
        """The four keys that move, as one word."""
        labels = [
            self.label(way) for way in (Command.UP, Command.LEFT, Command.DOWN, Command.RIGHT)
        ]
        return "Arrows" if labels == ["Up", "Left", "Down", "Right"] else "/".join(labels)

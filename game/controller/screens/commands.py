"""What keys mean. Help, the key bar, messages and the manual all come from here."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.model.errors import InputError
from game.model.words import Name


class Command(Name):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    HOME = "home"
    END = "end"
    PAGE_UP = "page-up"
    PAGE_DOWN = "page-down"
    NEXT = "next"
    PREVIOUS = "previous"
    DIG = "dig"
    MARK = "mark"
    TYPE = "type"
    HINT = "hint"
    ODDS = "odds"
    UNDO = "undo"
    REDO = "redo"
    PAUSE = "pause"
    NEW = "new"
    RETRY = "retry"
    CONTINUE = "continue"
    REVIEW = "review"
    SCORES = "scores"
    MORE = "more"
    FASTER = "faster"
    SLOWER = "slower"
    CLOSE = "close"
    HELP = "help"
    QUIT = "quit"


class Binding(NamedTuple):
    keys: tuple[str, ...]
    does: str


BINDINGS = {
    Command.UP: Binding(("up", "k"), "move up"),
    Command.DOWN: Binding(("down", "j"), "move down"),
    Command.LEFT: Binding(("left", "h"), "move left"),
    Command.RIGHT: Binding(("right", "l"), "move right"),
    Command.HOME: Binding(("home",), "go to the start of the row"),
    Command.END: Binding(("end",), "go to the end of the row"),
    Command.PAGE_UP: Binding(("page-up",), "go a page up"),
    Command.PAGE_DOWN: Binding(("page-down",), "go a page down"),
    Command.NEXT: Binding(("tab",), "go to the next covered cell beside a number"),
    Command.PREVIOUS: Binding(("shift-tab",), "go to the one before"),
    Command.DIG: Binding(("space", "enter", "d"), "dig; on an open number, chord"),
    Command.MARK: Binding(("m", "f"), "mark or unmark a trap"),
    Command.TYPE: Binding((":",), "type a move, such as 'dig 3 4' or 'resign'"),
    Command.HINT: Binding(("i",), "hint: first the clues light up, then comes the answer"),
    Command.ODDS: Binding(("o",), "show or hide the chance of a trap in each cell"),
    Command.UNDO: Binding(("u",), "undo"),
    Command.REDO: Binding(("y",), "redo"),
    Command.PAUSE: Binding(("p",), "pause, and hide the board"),
    Command.NEW: Binding(("n",), "new game: a size and logic, the daily or a lesson"),
    Command.RETRY: Binding(("r",), "retry this board"),
    Command.CONTINUE: Binding(("c",), "continue a saved game, or go to the next lesson"),
    Command.REVIEW: Binding(("v",), "review your digs, once the game is over"),
    Command.SCORES: Binding(("s",), "scores"),
    Command.MORE: Binding((">",), "show more of a long message"),
    Command.FASTER: Binding(("+", "="), "in a replay, play faster"),
    Command.SLOWER: Binding(("-",), "in a replay, play slower"),
    Command.CLOSE: Binding(("escape",), "close what is open"),
    Command.HELP: Binding(("?", "f1"), "help and rules"),
    Command.QUIT: Binding(("q",), "quit; the game is saved"),
}

_LABELS = {"escape": "Esc", "page-up": "PgUp", "page-down": "PgDn"}


def key_label(key: str) -> str:
    return key if len(key) == 1 else _LABELS.get(key, key.title())


class Keymap:
    def __init__(self, changes: Mapping[Command, Sequence[str]] | None = None) -> None:
        self.keys = {command: BINDINGS[command].keys for command in Command}
        self.keys |= {command: tuple(keys) for command, keys in (changes or {}).items()}
        self._commands: dict[str, Command] = {}
        for command, keys in self.keys.items():
            for key in keys:
                if (other := self._commands.setdefault(key, command)) is not command:
                    raise InputError(f"{key_label(key)} cannot mean both {other} and {command}")

    def command(self, key: str) -> Command | None:
        return self._commands.get(key.lower())  # so that Caps Lock makes no difference

    def label(self, command: Command) -> str:
        return key_label(self.keys[command][0])

    def hint(self, command: Command, word: str = "") -> tuple[str, str]:
        """An entry of the key bar."""
        return self.label(command), word or command.value

    def table(self) -> list[tuple[str, str]]:
        return [
            (", ".join(map(key_label, keys)), BINDINGS[command].does)
            for command, keys in self.keys.items()
        ]

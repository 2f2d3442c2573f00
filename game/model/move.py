"""The moves that a player can make, and the words for them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from game.model.grid import Cell
from game.model.words import TextEnum, cell_text


class Action(TextEnum):
    DIG = "dig"
    MARK = "mark"
    UNMARK = "unmark"
    CHORD = "chord"
    NOTE = "note"
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    UNDO = "undo"
    REDO = "redo"
    HINT = "hint"
    ODDS = "odds"
    HELP = "help"
    RESIGN = "resign"
    QUIT = "quit"


class Note(TextEnum):
    """A kind of pencil note. A letter ties the cells that have it into a group."""

    PLAIN = "plain"
    SAFE = "safe"
    A = "a"
    B = "b"
    C = "c"


class Usage(NamedTuple):
    arguments: str  # what may follow its word: CELL, COUNT or NOTHING
    does: str
    also: tuple[str, ...] = ()  # other words for it


CELL = "[R C]"  # a row and a column
COUNT = "[N]"  # how many steps
NOTHING = ""

USAGE = {
    Action.DIG: Usage(CELL, "dig a covered cell", ("d", "step", "open", "reveal")),
    Action.MARK: Usage(CELL, "mark a covered cell as a trap", ("m", "flag", "f")),
    Action.UNMARK: Usage(CELL, "take a mark away", ("unflag",)),
    Action.CHORD: Usage(CELL, "dig around a number whose traps are all marked"),
    Action.NOTE: Usage(CELL, "pencil a note on a cell, or take it off; add safe, a, b or c"),
    Action.UP: Usage(COUNT, "move the cursor up"),
    Action.DOWN: Usage(COUNT, "move the cursor down"),
    Action.LEFT: Usage(COUNT, "move the cursor left"),
    Action.RIGHT: Usage(COUNT, "move the cursor right"),
    Action.UNDO: Usage(NOTHING, "take back the last move that changed the board"),
    Action.REDO: Usage(NOTHING, "play an undone move again"),
    Action.HINT: Usage(NOTHING, "name the best next move, and say why"),
    Action.ODDS: Usage(NOTHING, "give the chance of a trap in the covered cells"),
    Action.HELP: Usage(NOTHING, "list the moves", ("?",)),
    Action.RESIGN: Usage(NOTHING, "give the game up"),
    Action.QUIT: Usage(NOTHING, "stop, and leave the game unfinished", ("q", "exit")),
}

# How one step changes the row and the column.
DIRECTIONS = {Action.UP: (-1, 0), Action.DOWN: (1, 0), Action.LEFT: (0, -1), Action.RIGHT: (0, 1)}
QUESTIONS = frozenset((Action.HINT, Action.ODDS, Action.HELP))  # these only ask for information
CELL_ACTIONS = frozenset(action for action in Action if USAGE[action].arguments == CELL)
ACTION_BY_WORD = {word: action for action in Action for word in (action.value, *USAGE[action].also)}


class Move(NamedTuple):
    """It prints as the text that parses back to it."""

    action: Action
    cell: Cell | None = None  # for one of the CELL_ACTIONS; None means the cursor's cell
    steps: int = 1  # for one of the DIRECTIONS
    note: Note = Note.PLAIN  # for Action.NOTE

    def __str__(self) -> str:
        text = str(self.action)
        if self.cell is not None:
            text += f" {cell_text(self.cell)}"
        if self.steps != 1:
            text += f" {self.steps}"
        if self.note is not Note.PLAIN:
            text += f" {self.note}"
        return text


def usage_table(usages: Mapping[Any, Usage]) -> list[tuple[str, str]]:
    """Return rows for a help page: how each move or command is typed, and what it does."""
    return [(f"{name} {usage.arguments}".strip(), usage.does) for name, usage in usages.items()]
